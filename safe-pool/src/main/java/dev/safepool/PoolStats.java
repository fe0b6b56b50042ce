package dev.safepool;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.Immutable;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A pool's figures at one moment. Taking them does not stop the pool, so under load they may be a few tasks apart.
 *
 * @see SafePool#stats()
 */
@Immutable
@CheckReturnValue
public final class PoolStats {
    private final String name;
    private final String state;
    private final int poolSize;
    private final int peakPoolSize;
    private final int corePoolSize;
    private final int maximumPoolSize;
    private final int activeCount;
    private final int queueSize;
    private final int peakQueueSize;
    private final int queueCapacity;
    private final long completed;
    private final long failed;
    private final long rejected;
    private final long dropped;
    private final Timing totalQueueWait;
    private final @Nullable Timing runTime;
    private final boolean holdsTimers;
    private final boolean stalled;
    private final long stalls;
    private final @Nullable Stall lastStall;
    private final Reading reading;
    private final RecentStats recent;

    /** @param monitor null for a snapshot that is only printed, which spares a refusal the cost of the percentiles */
    PoolStats(Engine engine, @Nullable PoolMonitor monitor) {
        Workers workers = engine.workers;
        Limits limits = workers.limits();
        name = engine.name;
        state = workers.state().label;
        // Threads come and go between these reads, and the figures must still agree with each other.
        poolSize = workers.allThreads().size();
        peakPoolSize = Math.max(poolSize, workers.peakSize());
        corePoolSize = limits.core;
        maximumPoolSize = limits.max;
        activeCount = Math.min(poolSize, workers.idle.busyCount());
        queueSize = engine.queue.size();
        peakQueueSize = Math.max(queueSize, engine.queue.peakSize());
        queueCapacity = engine.queue.capacity();
        holdsTimers = engine.queue.isDelaying();
        completed = workers.completedCount();
        failed = engine.failures.count();
        rejected = engine.rejected.get();
        dropped = engine.dropped.get();
        totalQueueWait = engine.timings.totalQueueWait();
        runTime = engine.timings.totalRunTime();
        Stalls.Entry latest = monitor == null ? null : monitor.stalls.latest();
        stalled = monitor != null && monitor.stalls.lasts(latest);
        stalls = latest == null ? 0 : latest.number;
        lastStall = latest == null ? null : latest.stall;
        reading = monitor == null ? Reading.ZERO : monitor.read(this);
        recent = monitor == null ? RecentStats.NONE : engine.timings.history.upTo(reading, System.nanoTime());
    }

    /** The pool's name. */
    public String name() {
        return name;
    }

    /** Threads that the pool has. */
    public int poolSize() {
        return poolSize;
    }

    /** The most threads that it has had at once. */
    public int peakPoolSize() {
        return peakPoolSize;
    }

    /** Threads that it starts before it queues a task. */
    public int corePoolSize() {
        return corePoolSize;
    }

    /** The most threads that it may have. */
    public int maximumPoolSize() {
        return maximumPoolSize;
    }

    /** Threads that are running tasks. */
    public int activeCount() {
        return activeCount;
    }

    /** Tasks that wait in the queue. */
    public int queueSize() {
        return queueSize;
    }

    /** The most tasks that have waited at once. */
    public int peakQueueSize() {
        return peakQueueSize;
    }

    /** The most tasks that may wait. */
    public int queueCapacity() {
        return queueCapacity;
    }

    /** Runs that workers have finished, including those that failed. */
    public long completed() {
        return completed;
    }

    /** Runs that ended with an exception, or that {@link SafePools#countFailure} counted. */
    public long failed() {
        return failed;
    }

    /** Tasks that the pool did not take: refused with an exception, run by the caller, or given to a handler of yours. */
    public long rejected() {
        return rejected;
    }

    /** Tasks that a discarding policy threw away. */
    public long dropped() {
        return dropped;
    }

    /** How long tasks waited for a thread once they were due. Empty without {@link PoolOptions#recordTimes}. */
    public Optional<Timing> queueWait() {
        return runTime == null ? Optional.empty() : Optional.of(totalQueueWait);
    }

    /**
     * As {@link #queueWait()}, for every pool. Its count and total never fall. Without {@link PoolOptions#recordTimes} they
     * are estimated from the sample of {@link RecentStats#queueWait()}.
     */
    public Timing totalQueueWait() {
        return totalQueueWait;
    }

    /** How long tasks ran. Empty without {@link PoolOptions#recordTimes}. */
    public Optional<Timing> runTime() {
        return Optional.ofNullable(runTime);
    }

    /** True from the report of a {@link PoolOptions#stallAfter stall} until a task finishes, or none waits any more. */
    public boolean isStalled() {
        return stalled;
    }

    /** How many stalls have been reported. */
    public long stalls() {
        return stalls;
    }

    /** The latest stall, whether or not it is over. */
    public Optional<Stall> lastStall() {
        return Optional.ofNullable(lastStall);
    }

    /** Rates, and percentiles of wait and run time, over the last minute. */
    public RecentStats recent() {
        return recent;
    }

    /** The threads and capacity that would suit the load of the last minute, and why. */
    public SizingAdvice advice() {
        int cores = Runtime.getRuntime().availableProcessors();
        return new Advisor(reading, recent, maximumPoolSize, queueCapacity, holdsTimers, cores).advise(stalled);
    }

    String state() {
        return state;
    }

    @Override
    public String toString() {
        return Reports.printable(name) + "[" + state + ", threads " + poolSize + "/" + maximumPoolSize + ", active "
                + activeCount
                + ", queued " + queueSize + "/" + queueCapacity + ", completed " + completed + ", failed " + failed
                + ", rejected " + rejected + ", dropped " + dropped + "]";
    }

    /** A time in which tasks waited and none finished. */
    @Immutable
    public static final class Stall {
        private final Instant began;
        private final String report;

        Stall(Instant began, String report) {
            this.began = began;
            this.report = report;
        }

        /** When the pool was first seen not to move, which is {@link PoolOptions#stallAfter} before the report. */
        public Instant began() {
            return began;
        }

        /** What was logged, with the workers' stacks. */
        public String report() {
            return report;
        }

        @Override
        public String toString() {
            return began + " " + report;
        }
    }

    /** Durations measured since the pool was built. */
    @Immutable
    public static final class Timing {
        private final long count;
        private final Duration total;
        private final Duration max;

        Timing(long count, Duration total, Duration max) {
            this.count = count;
            this.total = total;
            this.max = max;
        }

        /** How many were measured. */
        public long count() {
            return count;
        }

        /** Their sum. */
        public Duration total() {
            return total;
        }

        /** Their mean, or zero if there are none. */
        public Duration mean() {
            return count == 0 ? Duration.ZERO : total.dividedBy(count);
        }

        /** The longest of them, or zero if there are none. */
        public Duration max() {
            return max;
        }

        @Override
        public String toString() {
            return "count " + count + ", mean " + mean() + ", max " + max;
        }
    }
}
