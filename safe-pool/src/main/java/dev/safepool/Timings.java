package dev.safepool;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tasks to time, and records their times. In each second it times the first 256, then one in two, one in four
 * and so on, each for a further 256 samples. So a quiet pool is timed exactly, and a burst pays for almost no clock reads.
 */
final class Timings {
    /** In place of the time at which a task was ready. */
    static final long UNKNOWN = Long.MIN_VALUE;

    private static final int SAMPLES_PER_STEP = 256;
    private static final int SPARSEST_MASK = (1 << 16) - 1;

    final History history;

    private final Stopwatch queueWait = new Stopwatch();

    /** Null unless every task is timed. */
    private final @Nullable Stopwatch runTime;

    // They race on purpose: whichever mask a thread reads, the weight that it gives matches the odds.
    private int mask;
    private int samples;

    Timings(boolean everyTask, long now) {
        history = new History(now);
        runTime = everyTask ? new Stopwatch() : null;
    }

    /** Returns how many tasks the next one stands for, or 0 if it is not to be timed. */
    int sample() {
        int odds = mask;
        if (odds != 0 && (ThreadLocalRandom.current().nextInt() & odds) != 0) {
            return 0;
        }
        if (runTime == null && ++samples >= SAMPLES_PER_STEP) {
            samples = 0;
            mask = Math.min(2 * odds + 1, SPARSEST_MASK);
        }
        return odds + 1;
    }

    /** Called by the watchdog about once a second. */
    void restartSampling() {
        samples = 0;
        mask = 0;
    }

    /** Returns the time, for {@link #finished}. Neither throws. */
    long started(long readyAt, int weight) {
        long now = System.nanoTime();
        try {
            if (readyAt != UNKNOWN) {
                history.recordQueueWait(now - readyAt, weight, now);
                queueWait.record(now - readyAt, weight);
            }
        } catch (Throwable heapIsFull) {
            // The task matters more than its figures.
        }
        return now;
    }

    void finished(long startedAt, int weight) {
        try {
            long now = System.nanoTime();
            long nanos = now - startedAt;
            history.recordRunTime(nanos, weight, now);
            if (runTime != null) {
                runTime.record(nanos, weight);
            }
        } catch (Throwable heapIsFull) {
            // As above.
        }
    }

    PoolStats.Timing totalQueueWait() {
        return queueWait.snapshot();
    }

    PoolStats.@Nullable Timing totalRunTime() {
        return runTime == null ? null : runTime.snapshot();
    }
}
