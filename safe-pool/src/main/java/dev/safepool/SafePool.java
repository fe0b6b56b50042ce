package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A thread pool that always has a name, a thread limit and a queue bound.
 *
 * <pre>{@code
 * SafePool orders = SafePool.builder("orders")
 *     .threads(4, 16)
 *     .queueCapacity(1_000)
 *     .whenFull(Overload.block(Duration.ofSeconds(30)))
 *     .build();
 * }</pre>
 *
 * <p>It is a {@link ThreadPoolExecutor} with an engine of its own. It grows as the JDK's does, and adds these promises:
 *
 * <ul>
 *   <li>Every task is run, rejected, cancelled or handed back, exactly once.
 *   <li>No waiter hangs on a task that an {@link Overload} policy, or one of the JDK's four handlers, has dropped.
 *   <li>When all workers wait for this pool's own futures or queue space, it adds a thread. At the maximum, the last to
 *       wait gets a {@link PoolDeadlockException}.
 *   <li>No failure goes unseen: see {@link PoolOptions#onFailure}.
 *   <li>A cancelled task frees its queue slot at once.
 *   <li>A stall or a backlog is logged with its cause: see {@link PoolOptions#stallAfter}.
 * </ul>
 *
 * <p>It cannot be subclassed: a {@link PoolListener} replaces the JDK's hooks.
 */
public class SafePool extends ThreadPoolExecutor implements AutoCloseable {
    final Engine engine;

    private final BlockingQueue<Runnable> shownQueue;
    private final boolean bypassesInherited;
    private final Object capacityChange = new Object();

    /*
     * The JDK pool that this class inherits is shut down at birth, and never has a thread. It has one
     * use: agents that carry context to a worker instrument its execute(), so tasks pass through
     * there, and its rejection handler feeds them to the engine. Where a security manager forbids
     * the shutdown, tasks go around it, and agents see them in AgentContext.
     */
    SafePool(
            PoolOptions<?> options,
            BlockingQueue<Runnable> queue,
            boolean queueIsSupplied,
            boolean growBeforeQueueing) {
        // threadpool-lint:ignore UnnamedThreads it is shut down or never used, so it makes no thread
        super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>(), Thread::new, SafePool::feed);
        boolean inheritedIsClosed = AgentContext.closeIfAllowed(super::shutdown);
        engine = new Engine(this, options, queue, queueIsSupplied, growBeforeQueueing);
        shownQueue = engine.runner.usesEnvelopes() ? new QueueView(engine) : queue;
        bypassesInherited = !inheritedIsClosed || engine.runner.seesThroughAgents();
    }

    private static void feed(Runnable task, ThreadPoolExecutor self) {
        Engine engine = ((SafePool) self).engine;
        engine.execute(engine.runner.prepare(task, task));
    }

    /** Starts to build a pool whose threads are called {@code name-1}, {@code name-2} and so on. */
    @CheckReturnValue
    public static PoolBuilder.ThreadsStep builder(String name) {
        return new PoolBuilder.ThreadsStep(name);
    }

    /** Starts to build a scheduler whose threads are called {@code name-1}, {@code name-2} and so on. */
    @CheckReturnValue
    public static SchedulerBuilder.ThreadsStep scheduler(String name) {
        return new SchedulerBuilder.ThreadsStep(name);
    }

    // Submitting

    @Override
    public void execute(Runnable task) {
        boolean mayBeOwn = engine.queue.expectsFutures();
        Runnable inner = mayBeOwn ? CompletionFuture.unwrap(task) : task;
        if (mayBeOwn && engine.owns(inner)) {
            PoolFuture<?> future = start((PoolFuture<?>) inner);
            if (future.waits != null) {
                engine.workers.deadlocks.judgeAgain();
            }
        } else if (bypassesInherited) {
            engine.execute(engine.runner.prepare(inner));
        } else {
            super.execute(inner);
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        return start(newFuture(task, null));
    }

    @Override
    public <T> Future<T> submit(Runnable task, T result) {
        return start(newFuture(task, result));
    }

    @Override
    public <T> Future<T> submit(Callable<T> task) {
        return start(newFuture(task));
    }

    <T> PoolFuture<T> newFuture(Runnable task, @Nullable T result) {
        return new PoolFuture<>(engine, task, result);
    }

    <T> PoolFuture<T> newFuture(Callable<T> task) {
        return new PoolFuture<>(engine, task);
    }

    @CanIgnoreReturnValue
    final <F extends PoolFuture<?>> F start(F future) {
        engine.runner.prepareFuture(future);
        engine.execute(future);
        return future;
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks) throws InterruptedException {
        return new Invocation<T>(engine, tasks, Deadline.NONE).all();
    }

    @Override
    public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException {
        return new Invocation<T>(engine, tasks, unit.toNanos(timeout)).all();
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks) throws InterruptedException, ExecutionException {
        try {
            return new Invocation<T>(engine, tasks, Deadline.NONE).any();
        } catch (TimeoutException e) {
            throw new AssertionError("there was no time-out", e);
        }
    }

    @Override
    public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return new Invocation<T>(engine, tasks, unit.toNanos(timeout)).any();
    }

    // Only the JDK's completion service calls these two.

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable task, @Nullable T result) {
        return new CompletionFuture<>(engine, task, result);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return new CompletionFuture<>(engine, task);
    }

    // Shutting down

    @Override
    public void shutdown() {
        engine.shutdown.begin();
    }

    /**
     * Interrupts the running tasks, and returns those that never ran. Each can still be run, but for a periodic task, which
     * is cancelled.
     */
    @Override
    public List<Runnable> shutdownNow() {
        return engine.shutdown.now();
    }

    /**
     * Shuts down, and gives the accepted tasks this long to finish. If they do not, or the caller is interrupted, it
     * interrupts those that are running and cancels this pool's futures that never ran. It does not wait for the
     * interrupted tasks to end. An interrupt of the caller stays set.
     *
     * @return every task that never ran, of which those given to {@code execute} can still be run; empty if the pool drained in time
     */
    @CanIgnoreReturnValue
    public List<Runnable> shutdownGracefully(Duration timeout) {
        return engine.shutdown.gracefully(Deadline.toNanos(requireNonNull(timeout, "timeout")));
    }

    /**
     * Shuts down, and waits until the running and queued tasks have finished.
     *
     * <ul>
     *   <li>Delayed tasks that are due after the {@link PoolOptions#shutdownGrace grace} are cancelled, and logged.
     *   <li>A wait that outlasts the grace logs the workers' stacks. While the JVM exits, it then stops the pool and
     *       returns.
     *   <li>An interrupt stops the pool too, and stays set. The interrupted tasks get the grace to end.
     *   <li>Stopping interrupts the running tasks, cancels the futures of those that never ran, and logs their number.
     *   <li>Called by one of the pool's own tasks, it does not wait.
     * </ul>
     */
    @Override
    public void close() {
        engine.shutdown.close();
    }

    @Override
    public boolean isShutdown() {
        return engine.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return isShutdown() && !isTerminated();
    }

    @Override
    public boolean isTerminated() {
        return engine.workers.state() == RunState.TERMINATED;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return engine.workers.awaitTermination(unit.toNanos(timeout));
    }

    // Settings

    /**
     * Sets both thread limits in one step, so that their order cannot be wrong. Threads above the new maximum exit when
     * their task ends, and those above the new core size after the keep-alive time.
     *
     * @throws IllegalArgumentException unless {@code 0 <= core <= max} and {@code 0 < max < Integer.MAX_VALUE}
     */
    public void resize(int core, int max) {
        changeThreads(limits -> limits.withThreads(core, max));
    }

    private void changeThreads(UnaryOperator<Limits> change) {
        Limits[] oldAndNew = new Limits[2]; // Noted under the lock, so that racing changes each log their own.
        engine.workers.changeLimits(limits -> {
            oldAndNew[0] = limits;
            oldAndNew[1] = change.apply(limits);
            return oldAndNew[1];
        });
        engine.workers.catchUp();
        Limits old = oldAndNew[0];
        Limits now = oldAndNew[1];
        if (old.core != now.core || old.max != now.max) {
            engine.log.inform("threads changed from core " + old.core + ", max " + old.max + " to core " + now.core
                    + ", max " + now.max);
        }
    }

    /**
     * Changes how many tasks may wait. Tasks above a lowered capacity stay, and still run.
     *
     * @throws IllegalArgumentException unless {@code 0 < capacity < Integer.MAX_VALUE}
     * @throws UnsupportedOperationException if the queue is a hand-off, or not one of this library's
     */
    public void setQueueCapacity(int capacity) {
        int old;
        synchronized (capacityChange) {
            old = engine.queue.isOurs() ? engine.queue.capacity() : 0; // Any other refuses the change.
            engine.queue.setCapacity(capacity);
        }
        if (old != capacity) {
            engine.log.inform("queue capacity changed from " + old + " to " + capacity);
        }
    }

    @Override
    public void setCorePoolSize(int core) {
        changeThreads(limits -> limits.withThreads(core, limits.max));
    }

    @Override
    public int getCorePoolSize() {
        return engine.workers.limits().core;
    }

    @Override
    public void setMaximumPoolSize(int max) {
        changeThreads(limits -> limits.withThreads(limits.core, max));
    }

    @Override
    public int getMaximumPoolSize() {
        return engine.workers.limits().max;
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        long nanos = Limits.keepAliveNanos(time, unit);
        engine.workers.changeLimits(limits -> limits.withKeepAlive(nanos));
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(engine.workers.limits().keepAliveNanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void allowCoreThreadTimeOut(boolean allowed) {
        engine.workers.changeLimits(limits -> limits.withCoreTimeout(allowed));
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return engine.workers.limits().coreTimesOut;
    }

    @Override
    public void setThreadFactory(ThreadFactory factory) {
        engine.workers.threads.factory = requireNonNull(factory, "threadFactory");
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return engine.workers.threads.factory;
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        engine.handler = requireNonNull(handler, "handler");
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return engine.handler;
    }

    @Override
    @CanIgnoreReturnValue
    public boolean prestartCoreThread() {
        return engine.workers.add(null, Workers.CORE);
    }

    @Override
    @CanIgnoreReturnValue
    public int prestartAllCoreThreads() {
        int started = 0;
        while (prestartCoreThread()) {
            started++;
        }
        return started;
    }

    // The queue

    /**
     * Returns the waiting tasks, undecorated. A queue that was given to the builder is returned itself, unless tasks are
     * decorated or timed.
     */
    @Override
    public BlockingQueue<Runnable> getQueue() {
        return shownQueue;
    }

    @Override
    public boolean remove(Runnable task) {
        boolean removed = shownQueue.remove(task);
        engine.workers.tryTerminate();
        return removed;
    }

    /** Removes cancelled futures that others made. This pool's own leave the queue as they are cancelled. */
    @Override
    public void purge() {
        shownQueue.removeIf(task -> task instanceof Future && ((Future<?>) task).isCancelled());
        engine.workers.tryTerminate();
    }

    // Figures

    /** Returns the pool's sizes, peaks and counts as they are now, and its figures of the last minute. */
    @CheckReturnValue
    public PoolStats stats() {
        return engine.monitor.stats();
    }

    @Override
    public int getPoolSize() {
        return engine.workers.allThreads().size();
    }

    @Override
    public int getActiveCount() {
        return engine.workers.idle.busyCount();
    }

    @Override
    public int getLargestPoolSize() {
        return engine.workers.peakSize();
    }

    @Override
    public long getTaskCount() {
        return getCompletedTaskCount() + getActiveCount() + shownQueue.size();
    }

    @Override
    public long getCompletedTaskCount() {
        return engine.workers.completedCount();
    }

    @Override
    public String toString() {
        return engine.toString();
    }

    // The JDK's hooks. The engine calls the listener instead.

    @Override
    protected final void beforeExecute(Thread worker, Runnable task) {}

    @Override
    protected final void afterExecute(Runnable task, Throwable failure) {}

    @Override
    protected final void terminated() {}

    /** Java 8's would shut the pool down. Being empty, this one also spares the pool finalization. */
    @Override
    @SuppressWarnings({"Finalize", "deprecation", "removal"})
    protected final void finalize() {}
}
