package dev.safepool;

import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Lets Java agents see a task. Agents that carry context to a worker (OpenTelemetry, Alibaba's TTL) instrument {@link
 * ThreadPoolExecutor#execute}, where they tag the task or wrap it. A JDK pool that is shut down runs that code and
 * gives the result straight to its rejection handler.
 */
final class AgentContext {
    private static final ThreadLocal<@Nullable Runnable> WRAPPER = new ThreadLocal<>();
    private static final ThreadPoolExecutor GATE = closedPool((task, pool) -> receive(task));

    private AgentContext() {}

    /** Returns what to run so that the future has the caller's context: unless an agent wraps it, the future itself. */
    static Runnable capture(PoolFuture<?> future) {
        future.seenUnwrapped = false;
        GATE.execute(future);
        return future.seenUnwrapped ? future : takeWrapper(future);
    }

    /** As {@link #capture(PoolFuture)}, for any task. */
    static Runnable capture(Runnable task) {
        GATE.execute(task);
        return takeWrapper(task);
    }

    /** Whether an agent wraps tasks whatever their context, as TTL's does. */
    @SuppressWarnings("ReferenceEquality")
    static boolean wrapsEveryTask() {
        Runnable probe = () -> {};
        return capture(probe) != probe;
    }

    private static void receive(Runnable task) {
        if (task instanceof PoolFuture) {
            ((PoolFuture<?>) task).seenUnwrapped = true;
        } else {
            WRAPPER.set(task);
        }
    }

    private static Runnable takeWrapper(Runnable task) {
        Runnable wrapper = WRAPPER.get();
        WRAPPER.set(null);
        return wrapper == null ? task : wrapper;
    }

    private static ThreadPoolExecutor closedPool(RejectedExecutionHandler handler) {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), task -> null, handler);
        // With no thread to be had it rejects every task anyway, but more slowly.
        boolean unused = closeIfAllowed(pool::shutdown);
        return pool;
    }

    /** Returns false if a security manager forbids it. */
    static boolean closeIfAllowed(Runnable shutdown) {
        try {
            shutdown.run();
            return true;
        } catch (SecurityException mayNotModifyThreads) {
            return false;
        }
    }
}
