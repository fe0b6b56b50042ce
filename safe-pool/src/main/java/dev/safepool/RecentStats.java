package dev.safepool;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.Immutable;
import java.time.Duration;
import java.util.Collections;
import java.util.function.ToLongFunction;

/**
 * A pool's figures over the last minute. The rates count every task; under heavy load the times rest on a random sample.
 *
 * @see PoolStats#recent()
 */
@Immutable
@CheckReturnValue
public final class RecentStats {
    static final RecentStats NONE = new RecentStats();

    private final long windowNanos;
    private final long submitted;
    private final long completed;
    private final long failed;
    private final long rejected;
    private final long dropped;
    private final int peakQueueSize;
    private final Percentiles queueWait;
    private final Percentiles runTime;
    private final Demand demand;

    private RecentStats() {
        windowNanos = 1;
        submitted = completed = failed = rejected = dropped = peakQueueSize = 0;
        queueWait = runTime = Histogram.summarize(Collections.emptyList());
        demand = Demand.NONE;
    }

    RecentStats(
            long windowNanos,
            Reading before,
            Reading now,
            int peakQueueSize,
            Percentiles queueWait,
            Percentiles runTime,
            Demand demand) {
        this.windowNanos = Math.max(1, windowNanos);
        this.submitted = growth(before, now, Reading::submitted);
        this.completed = growth(before, now, reading -> reading.completed);
        this.failed = growth(before, now, reading -> reading.failed);
        this.rejected = growth(before, now, reading -> reading.rejected);
        this.dropped = growth(before, now, reading -> reading.dropped);
        this.peakQueueSize = peakQueueSize;
        this.queueWait = queueWait;
        this.runTime = runTime;
        this.demand = demand;
    }

    private static long growth(Reading before, Reading now, ToLongFunction<Reading> count) {
        return Math.max(0, count.applyAsLong(now) - count.applyAsLong(before));
    }

    Demand demand() {
        return demand;
    }

    /** The time that these figures cover: 50 to 60 seconds, or the pool's whole life if that is shorter. */
    public Duration window() {
        return Duration.ofNanos(windowNanos);
    }

    /** Tasks given to the pool, taken or not, less those cancelled while they waited. A delayed task counts once it is due. */
    public double submittedPerSecond() {
        return perSecond(submitted);
    }

    /** The rate of {@link PoolStats#completed()}. */
    public double completedPerSecond() {
        return perSecond(completed);
    }

    /** The rate of {@link PoolStats#failed()}. */
    public double failedPerSecond() {
        return perSecond(failed);
    }

    /** The rate of {@link PoolStats#rejected()}. */
    public double rejectedPerSecond() {
        return perSecond(rejected);
    }

    /** The rate of {@link PoolStats#dropped()}. */
    public double droppedPerSecond() {
        return perSecond(dropped);
    }

    /** The most tasks that were seen to wait at once. */
    public int peakQueueSize() {
        return peakQueueSize;
    }

    /**
     * How long tasks waited for a thread once they were due. In a queue that was given to the builder, a task of {@code
     * execute} is measured only with {@link PoolOptions#recordTimes}, as nothing else may stand there in its place.
     */
    public Percentiles queueWait() {
        return queueWait;
    }

    /** How long the tasks that finished had run. */
    public Percentiles runTime() {
        return runTime;
    }

    private double perSecond(long count) {
        return count * 1e9 / windowNanos;
    }

    @Override
    public String toString() {
        return "in the last " + Reports.time(windowNanos) + ", tasks a second: submitted "
                + Reports.number(submittedPerSecond()) + ", completed " + Reports.number(completedPerSecond())
                + ", failed " + Reports.number(failedPerSecond()) + ", rejected " + Reports.number(rejectedPerSecond())
                + ", dropped " + Reports.number(droppedPerSecond()) + "; wait: " + queueWait + "; run: " + runTime;
    }

    /** A spread of durations, each within about 6%. All are zero if none was measured. */
    @Immutable
    public static final class Percentiles {
        private final long count;
        private final Duration mean;
        private final Duration p50;
        private final Duration p90;
        private final Duration p99;
        private final Duration max;

        Percentiles(long count, Duration mean, Duration p50, Duration p90, Duration p99, Duration max) {
            this.count = count;
            this.mean = mean;
            this.p50 = p50;
            this.p90 = p90;
            this.p99 = p99;
            this.max = max;
        }

        /** How many tasks they stand for. */
        public long count() {
            return count;
        }

        /** Their mean. */
        public Duration mean() {
            return mean;
        }

        /** Their median. */
        public Duration p50() {
            return p50;
        }

        /** The time that nine in ten did not exceed. */
        public Duration p90() {
            return p90;
        }

        /** The time that 99 in 100 did not exceed. */
        public Duration p99() {
            return p99;
        }

        /** The longest that was measured. */
        public Duration max() {
            return max;
        }

        @Override
        public String toString() {
            return count == 0
                    ? "none measured"
                    : "p50 " + Reports.time(p50.toNanos()) + ", p90 " + Reports.time(p90.toNanos()) + ", p99 "
                            + Reports.time(p99.toNanos()) + ", max " + Reports.time(max.toNanos());
        }
    }
}
