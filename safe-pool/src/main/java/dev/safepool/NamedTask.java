package dev.safepool;

/**
 * Gives a task the name under which a pool's log counts it, in place of its class. A {@code Runnable} or {@code Callable}
 * may implement it, and so may the wrapper that the outermost {@link PoolOptions#decorate decorator} returns. The task's
 * own name comes first.
 */
public interface NamedTask {
    /**
     * The kind of work, such as {@code Mailer.send}, and not one task's data. It is asked only for a report, on any
     * thread, and must not block. If it throws or returns null, the task counts as unnamed.
     */
    String taskName();
}
