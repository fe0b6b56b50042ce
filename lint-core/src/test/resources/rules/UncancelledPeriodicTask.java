import java.util.concurrent.*;

class UncancelledPeriodicTask {
    static final ScheduledExecutorService TIMERS = Executors.newScheduledThreadPool(1);

    static ScheduledFuture<?> everyMinute(Runnable task) {
        return TIMERS.scheduleAtFixedRate(task, 1, 1, TimeUnit.MINUTES);
    }

    static class Session {
        private ScheduledFuture<?> kept;
        private ScheduledFuture<?> cancelled;

        void open(ScheduledExecutorService lent) {
            TIMERS.scheduleAtFixedRate(this::ping, 1, 1, TimeUnit.MINUTES); // expect: UncancelledPeriodicTask
            lent.scheduleAtFixedRate(this::ping, 1, 1, TimeUnit.MINUTES); // expect: UncancelledPeriodicTask
            kept = everyMinute(this::ping); // expect: UncancelledPeriodicTask
            cancelled = everyMinute(this::ping);
        }

        ScheduledFuture<?> forCaller() {
            return TIMERS.scheduleAtFixedRate(this::ping, 1, 1, TimeUnit.MINUTES);
        }

        void ping() {}

        void close() {
            cancelled.cancel(false);
        }
    }

    static class WithOwnScheduler {
        private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(1);

        void start() {
            timers.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.MINUTES);
        }

        void close() {
            timers.shutdown();
        }
    }

    static final class Singleton {
        static final Singleton INSTANCE = new Singleton();

        void start() {
            everyMinute(() -> {});
        }

        void close() {}
    }

    static class NeverEnds {
        void start() {
            everyMinute(() -> {});
        }
    }
}
