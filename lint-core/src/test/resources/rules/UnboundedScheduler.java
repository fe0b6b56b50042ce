import java.util.*;
import java.util.concurrent.*;

class UnboundedScheduler {
    private final ScheduledExecutorService ticks = Executors.newSingleThreadScheduledExecutor(); // expect: UnboundedScheduler(note)
    private final ScheduledExecutorService mixed = Executors.newScheduledThreadPool(2); // expect: UnboundedScheduler(warning)
    final ScheduledExecutorService subclass = new Clock(); // expect: UnboundedScheduler(warning)
    final ScheduledExecutorService implicit = new WallClock(); // expect: UnboundedScheduler(warning)

    static class Clock extends ScheduledThreadPoolExecutor {
        Clock() {
            super(1);
        }
    }

    static class WallClock extends Clock {}

    void start(Runnable job) {
        ticks.scheduleAtFixedRate(job, 1, 1, TimeUnit.SECONDS);
        mixed.scheduleWithFixedDelay(job, 1, 1, TimeUnit.SECONDS);
            }

    void later(Runnable job) {
        mixed.schedule(job, 1, TimeUnit.SECONDS);
    }
}
