package dev.safepool;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;

/**
 * Builds a {@link SafeScheduler}. It is reached from {@link SafePool#scheduler} through two steps that cannot be
 * skipped: the thread limit and the queue bound.
 */
@CheckReturnValue
public final class SchedulerBuilder extends PoolOptions<SchedulerBuilder> {
    /** The first step: how many threads. */
    @CheckReturnValue
    public static final class ThreadsStep {
        private final String name;

        ThreadsStep(String name) {
            this.name = Checks.name(name);
        }

        /** How many tasks can run at once. */
        public QueueStep threads(int count) {
            Checks.threads(count, count);
            return new QueueStep(name, count);
        }
    }

    /** The second step: how many tasks may be scheduled. */
    @CheckReturnValue
    public static final class QueueStep {
        private final String name;
        private final int threads;

        private QueueStep(String name, int threads) {
            this.name = name;
            this.threads = threads;
        }

        /** At most this many tasks wait. A periodic task counts for as long as it lives, even while it runs. */
        public SchedulerBuilder queueCapacity(int capacity) {
            if (capacity < 1) {
                throw Checks.invalid("queueCapacity", capacity, "use at least 1; every scheduled task needs a slot");
            }
            return new SchedulerBuilder(name, threads, Checks.capacity("queueCapacity", capacity));
        }
    }

    private final int capacity;
    private boolean keepPeriodicAlive;

    private SchedulerBuilder(String name, int threads, int capacity) {
        super(name, threads, threads);
        this.capacity = capacity;
    }

    /** Runs a periodic task again after it has failed. The failure is reported either way. */
    @CanIgnoreReturnValue
    public SchedulerBuilder keepPeriodicAlive() {
        return keepPeriodicAlive(true);
    }

    /** As {@link #keepPeriodicAlive()}, if {@code enabled}. */
    @CanIgnoreReturnValue
    public SchedulerBuilder keepPeriodicAlive(boolean enabled) {
        keepPeriodicAlive = enabled;
        return this;
    }

    /** Returns a new scheduler, which has no threads yet. */
    public SafeScheduler build() {
        return Watchdog.watch(new SafeScheduler(this, new TimerQueue(capacity), keepPeriodicAlive));
    }

    @Override
    SchedulerBuilder self() {
        return this;
    }
}
