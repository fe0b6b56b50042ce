package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.Immutable;
import dev.safepool.Activity.Doing;
import java.util.Collections;
import java.util.List;

/** What came to a pool in the last minute, second by second, and what its workers did with it. */
@Immutable
final class Demand {
    static final Demand NONE = new Demand(Collections.emptyList(), Activity.NONE);

    /** A load that lasts this long is met with threads, and a shorter one may wait in the queue. */
    static final long SUSTAINED_NANOS = SECONDS.toNanos(10);

    /** The time between two looks, usually a second. When in it the tasks came is not known. */
    @Immutable
    static final class Interval {
        final long start;
        final long end;
        final long submitted;
        final long refused;
        final long completed;

        /** At its end. */
        final Activity activity;

        Interval(long start, long end, Reading before, Reading after, Activity activity) {
            this.start = start;
            this.end = end;
            this.submitted = Math.max(0, after.submitted() - before.submitted()); // Cancelling lowers the count.
            this.refused = after.refused() - before.refused();
            this.completed = after.completed - before.completed;
            this.activity = activity;
        }
    }

    /** Oldest first. The last reaches from the latest look to the present. */
    @SuppressWarnings("Immutable") // Never changed, and never handed out.
    private final List<Interval> intervals;

    private final Activity latest;

    Demand(List<Interval> intervals, Activity latest) {
        this.intervals = intervals;
        this.latest = latest;
    }

    /** Tasks a second in the busiest ten seconds, or in the whole time if that is shorter. */
    double sustainedRate() {
        double highest = 0;
        for (int last = 0; last < intervals.size(); last++) {
            long shortest = Math.min(SUSTAINED_NANOS, present().end - intervals.get(0).start);
            long submitted = 0;
            long nanos = 0;
            for (int first = last; first >= 0 && nanos < SUSTAINED_NANOS; first--) {
                submitted += intervals.get(first).submitted;
                nanos = intervals.get(last).end - intervals.get(first).start;
            }
            highest = Math.max(highest, submitted * 1e9 / Math.max(1, Math.max(shortest, nanos)));
        }
        return highest;
    }

    /** The most tasks that would have waited in a pool of this speed, had each interval's come at once at its end. */
    double deepestQueueAt(double tasksPerSecond) {
        double waiting = 0;
        double deepest = 0;
        for (Interval interval : intervals) {
            double finished = tasksPerSecond * (interval.end - interval.start) / 1e9;
            waiting = Math.max(0, waiting - finished) + interval.submitted;
            deepest = Math.max(deepest, waiting);
        }
        return deepest;
    }

    long refused() {
        return intervals.stream().mapToLong(interval -> interval.refused).sum();
    }

    long mostRefusedAtOnce() {
        return intervals.stream().mapToLong(interval -> interval.refused).max().orElse(0);
    }

    int runningLongerThan(long nanos) {
        return latest.tasksOlderThan(nanos);
    }

    boolean finishedNoneSinceLatestLook() {
        return !intervals.isEmpty() && present().completed == 0;
    }

    /** The share of run time that may be computing. What was not seen to wait counts, so with few looks it is near 1. */
    double mostComputingShare() {
        double ofRunnable = 1 - examples(Doing.WAITING) / (examples() + 1.0);
        return (runnableSeen() * ofRunnable + 1) / (busySeen() + 1);
    }

    /** The share of run time that was seen to be computing. With few looks it is near 0. */
    double leastComputingShare() {
        double ofRunnable = examples(Doing.COMPUTING) / (examples() + 0.5);
        return runnableSeen() * ofRunnable / Math.max(1, busySeen());
    }

    private Interval present() {
        return intervals.get(intervals.size() - 1);
    }

    private long busySeen() {
        return intervals.stream().mapToLong(interval -> interval.activity.busy).sum();
    }

    private long runnableSeen() {
        return intervals.stream()
                .mapToLong(interval -> interval.activity.runnable)
                .sum();
    }

    private long examples() {
        return intervals.stream()
                .filter(interval -> interval.activity.example != null)
                .count();
    }

    private long examples(Doing doing) {
        return intervals.stream()
                .filter(interval -> interval.activity.example == doing)
                .count();
    }
}
