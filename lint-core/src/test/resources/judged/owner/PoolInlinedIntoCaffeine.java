// Caffeine never stops a scheduler that it is given, so one made inline outlives its owner's close.
import com.github.benmanes.caffeine.cache.*;
import java.time.Duration;
import java.util.concurrent.*;

class PoolInlinedIntoCaffeine implements AutoCloseable {
    private final Cache<String, String> sessions = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(5))
            .scheduler(Scheduler.forScheduledExecutorService(new ScheduledThreadPoolExecutor(1))) // expect: UnclosedPool
            .build();

    @Override public void close() {
        sessions.invalidateAll();
    }
}

class KeepsItsScheduler implements AutoCloseable {
    private final ScheduledExecutorService expiry = new ScheduledThreadPoolExecutor(1);
    private final Cache<String, String> sessions = Caffeine.newBuilder()
            .expireAfterAccess(Duration.ofMinutes(5))
            .scheduler(Scheduler.forScheduledExecutorService(expiry))
            .build();

    @Override public void close() {
        sessions.invalidateAll();
        expiry.shutdownNow();
    }
}
