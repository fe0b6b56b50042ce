// A Guice provider without a scope makes a new pool for each user, and the user's stop leaves it running.
import com.google.inject.*;
import com.google.inject.name.Named;
import java.util.concurrent.*;

class UnscopedProviderPoolPerUser extends AbstractModule {
    @Provides @Named("redial") ScheduledExecutorService redial() {
        return Executors.newScheduledThreadPool(1); // expect: UnclosedPool
    }

    @Provides @Singleton @Named("clock") ScheduledExecutorService clock() {
        return Executors.newScheduledThreadPool(1);
    }
}

class Feed {
    private final ScheduledExecutorService redial;
    private final ScheduledExecutorService clock;
    private Future<?> attempt;

    @Inject Feed(@Named("redial") ScheduledExecutorService redial, @Named("clock") ScheduledExecutorService clock) {
        this.redial = redial;
        this.clock = clock;
    }

    public void start(Runnable dial) {
        attempt = redial.schedule(dial, 5, TimeUnit.SECONDS);
        clock.execute(dial);
    }

    public void stop() {
        attempt.cancel(true);
    }
}
