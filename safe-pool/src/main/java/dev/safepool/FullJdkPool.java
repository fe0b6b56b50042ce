package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets an {@link Overload} policy serve as the rejection handler of a JDK pool. */
final class FullJdkPool implements FullPool {
    /** A JDK pool does not wake producers when it shuts down, so they look up this often. */
    private static final long WAIT_NANOS = MILLISECONDS.toNanos(10);

    private final ThreadPoolExecutor pool;
    private final PoolLog log;

    FullJdkPool(ThreadPoolExecutor pool, PoolLog log) {
        this.pool = pool;
        this.log = log;
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public boolean admitWithin(Runnable task, long nanos) throws InterruptedException {
        long deadline = Deadline.after(nanos);
        for (long left = nanos; left > 0 && !pool.isShutdown(); left = Deadline.nanosLeft(deadline)) {
            if (pool.getQueue().offer(task, Math.min(left, WAIT_NANOS), NANOSECONDS)) {
                return keep(task);
            }
            if (pool.getPoolSize() == 0 && pool.getLargestPoolSize() > 0) {
                pool.execute(task); // Its workers have expired, and only execute() starts another.
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean admit(Runnable task) {
        return !pool.isShutdown() && pool.getQueue().offer(task) && keep(task);
    }

    /** The task went into the queue behind the pool's back, so the pool may have no worker left for it. */
    private boolean keep(Runnable task) {
        if (pool.isShutdown()) {
            return !pool.remove(task);
        }
        if (pool.getPoolSize() == 0 && pool.remove(task)) {
            pool.execute(task);
        }
        return true;
    }

    @Override
    public @Nullable Runnable oldest() {
        return pool.getQueue().peek();
    }

    @Override
    public boolean withdrawOldest(Runnable task) {
        return pool.remove(task);
    }

    @Override
    public boolean canDrop(Runnable task) {
        return !(task instanceof Future);
    }

    @Override
    public void drop(Runnable task, Consumer<? super Runnable> onDrop) {
        try {
            onDrop.accept(task);
        } catch (Throwable failure) {
            log.failure(Fault.ON_DROP, failure);
        }
    }

    @Override
    public void runInCaller(Runnable task) {
        task.run();
    }

    @Override
    public RejectedExecutionException refusal(String detail) {
        RejectedExecutionException refusal = pool.isShutdown()
                ? new RejectedExecutionException("The pool is shut down: " + pool)
                : new PoolFullException("The pool is full" + detail + ": " + pool);
        log.refusal(refusal);
        return refusal;
    }

    @Override
    public String toString() {
        return pool.toString();
    }
}
