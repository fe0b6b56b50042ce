package dev.safepool.agent;

import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** Reads a fork/join pool, which counts no tasks. A subclass may have overridden the getters, so it is only listed. */
final class ForkJoinGauge implements Gauge {
    @Override
    public String kind() {
        return "fork-join";
    }

    @Override
    public boolean countsTasks() {
        return false;
    }

    @Override
    public @Nullable Reading read(Object watched, boolean onOwnThread) {
        if (watched.getClass() != ForkJoinPool.class) {
            return null;
        }
        ForkJoinPool pool = (ForkJoinPool) watched;
        Reading reading = new Reading();
        reading.core = pool.getParallelism();
        reading.max = reading.core;
        reading.isShutDown = pool.isShutdown();
        reading.threads = pool.getPoolSize();
        reading.peakThreads = reading.threads;
        reading.waiting =
                (int) Math.min(Integer.MAX_VALUE, pool.getQueuedSubmissionCount() + pool.getQueuedTaskCount());
        return reading;
    }
}
