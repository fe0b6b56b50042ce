package dev.safepool;

import org.jspecify.annotations.Nullable;

/**
 * Hears of a pool's work, in place of the hooks that a {@code ThreadPoolExecutor} subclass overrides. The task is the
 * undecorated one: for {@code submit}, the future. What a listener throws is logged, and changes nothing else.
 */
public interface PoolListener {
    /** Called on the worker's thread, before it runs the task. */
    default void before(Thread worker, Runnable task) {}

    /**
     * Called on the worker's thread, after it ran the task.
     *
     * @param failure what the task threw, even if a future caught it; null if it threw nothing
     */
    default void after(Runnable task, @Nullable Throwable failure) {}

    /**
     * Called once for each stall: tasks wait, and none has finished for {@link PoolOptions#stallAfter}. This pool's reports
     * come in order on a thread of their own, so a call that blocks delays only the later calls, and never the log.
     *
     * @param report what was logged, with the workers' stacks
     */
    default void stalled(PoolStats stats, String report) {}

    /**
     * Called once for each backlog: tasks that are due have filled more than 80% of the queue for ten seconds. It is
     * called on the same thread as {@link #stalled}.
     *
     * @param report what was logged, with the commonest kinds of waiting task
     */
    default void backlogged(PoolStats stats, String report) {}

    /** Called once, when the pool is shut down and has no work left, before {@code awaitTermination} returns. */
    default void terminated() {}
}
