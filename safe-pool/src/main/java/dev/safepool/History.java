package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool's last minute, in slices. Workers add times to the newest, and the watchdog starts a new one now and then. After
 * a time without looks, whoever comes first fills the gap with empty slices.
 */
final class History {
    private static final long SLICE_NANOS = SECONDS.toNanos(10);
    private static final long WINDOW_NANOS = SECONDS.toNanos(60);
    private static final long GAP_NANOS = SLICE_NANOS + SLICE_NANOS / 2;

    private static final class Slice {
        final long start;
        final Reading before;

        // Made when first needed, so that an idle pool holds none.
        volatile @Nullable Histogram queueWait;
        volatile @Nullable Histogram runTime;

        // The history's monitor guards these.
        final List<Demand.Interval> intervals = new ArrayList<>();
        int deepestQueue;

        Slice(long start, Reading before) {
            this.start = start;
            this.before = before;
        }
    }

    /** Oldest first. It is replaced under this object's monitor. */
    private volatile Slice[] slices;

    @GuardedBy("this")
    private long lookedAt;

    @GuardedBy("this")
    private Reading lastReading = Reading.ZERO;

    @GuardedBy("this")
    private Activity lastActivity = Activity.NONE;

    History(long now) {
        slices = new Slice[] {new Slice(now, Reading.ZERO)};
        lookedAt = now;
    }

    void recordQueueWait(long nanos, int weight, long now) {
        Slice slice = sliceAt(now);
        Histogram histogram = slice.queueWait;
        (histogram != null ? histogram : createQueueWait(slice)).record(nanos, weight);
    }

    void recordRunTime(long nanos, int weight, long now) {
        Slice slice = sliceAt(now);
        Histogram histogram = slice.runTime;
        (histogram != null ? histogram : createRunTime(slice)).record(nanos, weight);
    }

    private synchronized Histogram createQueueWait(Slice slice) {
        Histogram histogram = slice.queueWait == null ? new Histogram() : slice.queueWait;
        slice.queueWait = histogram;
        return histogram;
    }

    private synchronized Histogram createRunTime(Slice slice) {
        Histogram histogram = slice.runTime == null ? new Histogram() : slice.runTime;
        slice.runTime = histogram;
        return histogram;
    }

    /** Called by the watchdog about once a second. */
    synchronized void advance(Reading reading, Activity activity, long now) {
        Slice newest = sliceAt(now);
        newest.deepestQueue = Math.max(newest.deepestQueue, reading.queueSize);
        newest.intervals.add(new Demand.Interval(lookedAt, now, lastReading, reading, activity.withoutAges()));
        lookedAt = now;
        lastReading = reading;
        lastActivity = activity;
        if (now - newest.start >= SLICE_NANOS) {
            startSlice(now);
        }
    }

    RecentStats upTo(Reading reading, long now) {
        List<Histogram> waits = new ArrayList<>();
        List<Histogram> runs = new ArrayList<>();
        List<Demand.Interval> intervals = new ArrayList<>();
        int deepest = reading.queueSize;
        Slice oldest;
        Demand demand;
        synchronized (this) {
            fillGap(now);
            oldest = slices[0];
            for (Slice slice : slices) {
                addIfPresent(waits, slice.queueWait);
                addIfPresent(runs, slice.runTime);
                intervals.addAll(slice.intervals);
                deepest = Math.max(deepest, slice.deepestQueue);
            }
            // A look may have come between the caller's reading of the clock and this.
            long end = now - lookedAt > 0 ? now : lookedAt;
            intervals.add(new Demand.Interval(lookedAt, end, lastReading, reading, Activity.NONE));
            demand = new Demand(intervals, lastActivity);
        }
        // The watchdog's looks miss a brief peak, but one that set a record shows.
        if (reading.peakQueueSize > oldest.before.peakQueueSize) {
            deepest = reading.peakQueueSize;
        }
        return new RecentStats(
                now - oldest.start,
                oldest.before,
                reading,
                deepest,
                Histogram.summarize(waits),
                Histogram.summarize(runs),
                demand);
    }

    private Slice sliceAt(long now) {
        if (now - newest().start >= GAP_NANOS) {
            fillGap(now);
        }
        return newest();
    }

    private synchronized void fillGap(long now) {
        if (now - newest().start >= WINDOW_NANOS + SLICE_NANOS) {
            slices = new Slice[] {new Slice(now - WINDOW_NANOS + SLICE_NANOS, lastReading)};
        }
        while (now - newest().start >= GAP_NANOS) {
            startSlice(newest().start + SLICE_NANOS);
        }
    }

    @GuardedBy("this")
    private void startSlice(long start) {
        Slice[] old = slices;
        // The newest is always kept, so that the figures never rest on a moment.
        int first = 0;
        while (first < old.length - 1 && start + SLICE_NANOS / 2 - old[first].start > WINDOW_NANOS) {
            first++;
        }
        Slice[] next = Arrays.copyOfRange(old, first, old.length + 1);
        next[next.length - 1] = new Slice(start, lastReading);
        slices = next;
    }

    private Slice newest() {
        Slice[] all = slices;
        return all[all.length - 1];
    }

    private static void addIfPresent(List<Histogram> histograms, @Nullable Histogram histogram) {
        if (histogram != null) {
            histograms.add(histogram);
        }
    }
}
