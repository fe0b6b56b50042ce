package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool's last minute, in slices. Workers add times to the newest, and the watchdog starts a new one now and then. */
final class History {
    private static final long SLICE_NANOS = SECONDS.toNanos(10);
    private static final long WINDOW_NANOS = SECONDS.toNanos(60);

    private static final class Slice {
        final long start;

        /** The pool's figures then, or null if it was new. */
        final @Nullable PoolStats before;

        // Made when first needed, so that an idle pool holds none.
        volatile @Nullable Histogram queueWait;
        volatile @Nullable Histogram runTime;

        volatile int deepestQueue;

        Slice(long start, @Nullable PoolStats before) {
            this.start = start;
            this.before = before;
        }
    }

    /** Oldest first. Only the watchdog replaces it. */
    private volatile Slice[] slices;

    History(long now) {
        slices = new Slice[] {new Slice(now, null)};
    }

    void recordQueueWait(long nanos, int weight) {
        Slice slice = newest();
        Histogram histogram = slice.queueWait;
        (histogram != null ? histogram : createQueueWait(slice)).record(nanos, weight);
    }

    void recordRunTime(long nanos, int weight) {
        Slice slice = newest();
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

    /** Called by the watchdog with each look that it takes. */
    void advance(PoolStats stats, long now) {
        Slice newest = newest();
        newest.deepestQueue = Math.max(newest.deepestQueue, stats.queueSize());
        if (now - newest.start >= SLICE_NANOS) {
            Slice[] old = slices;
            // The newest is always kept, so that the figures never rest on a moment.
            int first = 0;
            while (first < old.length - 1 && now + SLICE_NANOS / 2 - old[first].start > WINDOW_NANOS) {
                first++;
            }
            Slice[] next = Arrays.copyOfRange(old, first, old.length + 1);
            next[next.length - 1] = new Slice(now, stats);
            slices = next;
        }
    }

    /** It reads only the counts and sizes of {@code stats}. */
    RecentStats upTo(PoolStats stats, long now) {
        Slice[] window = slices;
        PoolStats before = window[0].before;
        List<Histogram> waits = new ArrayList<>();
        List<Histogram> runs = new ArrayList<>();
        // The watchdog's looks miss a brief peak, but one that set a record shows.
        boolean setRecord = before == null || stats.peakQueueSize() > before.peakQueueSize();
        int deepest = setRecord ? stats.peakQueueSize() : stats.queueSize();
        for (Slice slice : window) {
            addIfPresent(waits, slice.queueWait);
            addIfPresent(runs, slice.runTime);
            deepest = Math.max(deepest, slice.deepestQueue);
        }
        return new RecentStats(
                now - window[0].start, before, stats, deepest, Histogram.summarize(waits), Histogram.summarize(runs));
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
