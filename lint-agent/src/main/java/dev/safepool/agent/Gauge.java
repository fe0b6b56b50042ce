package dev.safepool.agent;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one family of pools, and never through a method that a subclass of the pool may have overridden. */
interface Gauge {
    static Gauge of(Object pool) {
        for (Class<?> type = pool.getClass(); type != null; type = type.getSuperclass()) {
            switch (type.getName()) {
                case "dev.safepool.SafeScheduler":
                    return new SafePoolGauge(true);
                case "dev.safepool.SafePool":
                    return new SafePoolGauge(false);
                case "java.util.concurrent.ScheduledThreadPoolExecutor":
                    return new JdkGauge(true);
                case "java.util.concurrent.ThreadPoolExecutor":
                    return new JdkGauge(false);
                default:
            }
        }
        return new ForkJoinGauge();
    }

    /** The recording's word for this family. */
    String kind();

    /**
     * Null if the pool cannot be read just now.
     *
     * @param onOwnThread whether the agent's thread is the one that a queue of the application's could hold up
     */
    @Nullable
    Reading read(Object pool, boolean onOwnThread);

    /** False where the JDK's code that reports events is not the code that runs the tasks. */
    default boolean reliesOnEvents() {
        return false;
    }

    default boolean countsTasks() {
        return true;
    }

    /** Raises the peak to the present backlog, and returns how many more tasks may arrive before it can be passed. */
    default int notePeak(Object pool, Place place) {
        return Integer.MAX_VALUE;
    }

    default List<Thread> workers(Object pool) {
        return Collections.emptyList();
    }
}
