package dev.safepool;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;

/** Counts durations in buckets that are an eighth of a doubling wide, so a percentile is within about 6%. */
final class Histogram {
    private static final int STEP_BITS = 3;
    private static final int STEPS = 1 << STEP_BITS;

    /** About 20 hours. Anything longer shares the last bucket. */
    private static final long LONGEST_NANOS = (1L << 46) - 1;

    private static final int BUCKETS = bucketOf(LONGEST_NANOS) + 1;

    private final AtomicLongArray counts = new AtomicLongArray(BUCKETS);
    private final AtomicLong maxNanos = new AtomicLong();

    /** @param weight how many tasks this one stands for */
    void record(long nanos, int weight) {
        for (long max = maxNanos.get(); nanos > max && !maxNanos.compareAndSet(max, nanos); ) {
            max = maxNanos.get();
        }
        counts.addAndGet(bucketOf(Math.max(0, Math.min(nanos, LONGEST_NANOS))), weight);
    }

    static RecentStats.Percentiles summarize(List<Histogram> parts) {
        long[] counts = new long[BUCKETS];
        long total = 0;
        long max = 0;
        double sum = 0;
        for (Histogram part : parts) {
            for (int bucket = 0; bucket < BUCKETS; bucket++) {
                long count = part.counts.get(bucket);
                counts[bucket] += count;
                total += count;
                sum += (double) count * middleOf(bucket);
            }
            max = Math.max(max, part.maxNanos.get());
        }
        return new RecentStats.Percentiles(
                total,
                Duration.ofNanos(total == 0 ? 0 : Math.min(max, Math.round(sum / total))),
                percentile(counts, total * 0.5, max),
                percentile(counts, total * 0.9, max),
                percentile(counts, total * 0.99, max),
                Duration.ofNanos(max));
    }

    private static Duration percentile(long[] counts, double rank, long max) {
        int bucket = 0;
        for (long seen = counts[0]; seen < rank; seen += counts[bucket]) {
            bucket++;
        }
        return Duration.ofNanos(Math.min(max, middleOf(bucket)));
    }

    private static int bucketOf(long nanos) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(nanos) - STEP_BITS);
        return shift * STEPS + (int) (nanos >>> shift);
    }

    private static long middleOf(int bucket) {
        int shift = Math.max(0, bucket / STEPS - 1);
        return ((long) (bucket - shift * STEPS) << shift) + (1L << shift) / 2;
    }
}
