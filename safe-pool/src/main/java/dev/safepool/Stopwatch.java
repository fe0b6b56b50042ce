package dev.safepool;

import java.time.Duration;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;

/** Sums up durations that many threads record. */
final class Stopwatch {
    private final LongAdder count = new LongAdder();
    private final LongAccumulator maxNanos = new LongAccumulator(Math::max, 0);

    /** A long would overflow: ten thousand waiting tasks gather 292 years in eleven days. */
    private final DoubleAdder totalNanos = new DoubleAdder();

    /** @param weight how many tasks this one stands for */
    void record(long nanos, int weight) {
        maxNanos.accumulate(nanos);
        totalNanos.add((double) Math.max(0, nanos) * weight);
        count.add(weight);
    }

    PoolStats.Timing snapshot() {
        long recorded = count.sum();
        double total = totalNanos.sum();
        // The remainder is exact, and the seconds follow from it, so rounding never makes the total step back.
        double nanos = total % 1e9;
        return new PoolStats.Timing(
                recorded,
                Duration.ofSeconds(Math.round((total - nanos) / 1e9), (long) nanos),
                Duration.ofNanos(maxNanos.get()));
    }
}
