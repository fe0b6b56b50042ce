package dev.safepool;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import org.jspecify.annotations.Nullable;

/**
 * The future of an {@link ExecutorCompletionService}. The service asks the pool for a future, and then executes a wrapper
 * that runs it and delivers it. The pool queues the future instead, so that it can be cancelled, ordered and handed back
 * like any other. When it is done it runs the wrapper, to which only the delivery is left.
 */
final class CompletionFuture<V> extends PoolFuture<V> {
    private static final @Nullable Class<?> WRAPPER_CLASS = wrapperClass();

    /** The future that this thread has been given, and is about to execute in its wrapper. */
    private static final ThreadLocal<@Nullable CompletionFuture<?>> AWAITING_WRAPPER = new ThreadLocal<>();

    private volatile @Nullable Runnable wrapper;

    CompletionFuture(Engine engine, Callable<V> task) {
        super(engine, task);
        awaitWrapper();
    }

    CompletionFuture(Engine engine, Runnable task, @Nullable V result) {
        super(engine, task, result);
        awaitWrapper();
    }

    private void awaitWrapper() {
        engine.queue.expectFutures();
        AWAITING_WRAPPER.set(this);
    }

    /** Returns the future inside, if the task is a completion service's wrapper around one, and else the task. */
    static Runnable unwrap(Runnable task) {
        if (task.getClass() != WRAPPER_CLASS) {
            return task;
        }
        CompletionFuture<?> future = AWAITING_WRAPPER.get();
        AWAITING_WRAPPER.remove();
        if (future == null) {
            return task; // The service has made its own future, as it was given an executor around this pool.
        }
        future.wrapper = task;
        return future;
    }

    /** The service's user expects a result for each task that was not refused. */
    @Override
    boolean mayBeDropped() {
        return false;
    }

    @Override
    protected void done() {
        super.done();
        Runnable delivery = wrapper;
        wrapper = null;
        try {
            if (delivery != null) {
                delivery.run();
            }
        } catch (Throwable failure) {
            engine.log.failure(Fault.OTHER_FUTURE, failure);
        }
    }

    /** Private, but the service's only nested class from Java 8 on. */
    private static @Nullable Class<?> wrapperClass() {
        try {
            return Class.forName(ExecutorCompletionService.class.getName() + "$QueueingFuture");
        } catch (ClassNotFoundException e) {
            return null;
        }
    }
}
