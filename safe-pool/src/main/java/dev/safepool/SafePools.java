package dev.safepool;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.List;

/**
 * Bounded, named equals of the four {@link java.util.concurrent.Executors} factories. Each rejects a task when it is
 * full; for another policy, use {@link SafePool#builder}.
 */
@CheckReturnValue
public final class SafePools {
    private SafePools() {}

    /**
     * Returns the pools and schedulers that have not terminated, oldest first. Being listed keeps no pool alive, though
     * the returned list does.
     */
    public static List<SafePool> all() {
        return Watchdog.pools();
    }

    /**
     * For a framework that catches a task's exception itself: counts the task that this thread is running as a pool's worker
     * as {@link PoolStats#failed() failed}. The run counts once, even if its failure reaches the pool too. It logs nothing
     * and calls no {@code onFailure}. On a thread that is no worker it does nothing.
     */
    public static void countFailure() {
        // The rare failure searches, so that no task pays for a thread-local.
        for (SafePool pool : all()) {
            if (pool.engine.failures.countInAdvance()) {
                return;
            }
        }
    }

    /** In place of {@code newFixedThreadPool}. */
    public static SafePool fixed(String name, int threads, int queueCapacity) {
        return SafePool.builder(name)
                .threads(threads)
                .queueCapacity(queueCapacity)
                .build();
    }

    /** In place of {@code newSingleThreadExecutor}: tasks run one at a time, in order. */
    public static SafePool single(String name, int queueCapacity) {
        return fixed(name, 1, queueCapacity);
    }

    /** In place of {@code newCachedThreadPool}: no task waits, and a thread exits after 60 idle seconds. */
    public static SafePool cached(String name, int maxThreads) {
        return SafePool.builder(name).threads(0, maxThreads).handOff().build();
    }

    /** In place of {@code newScheduledThreadPool}. */
    public static SafeScheduler scheduled(String name, int threads, int queueCapacity) {
        return SafePool.scheduler(name)
                .threads(threads)
                .queueCapacity(queueCapacity)
                .build();
    }
}
