package dev.safepool;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A future that reports its failure, leaves the queue when cancelled, and tells its pool when a worker waits for it. */
class PoolFuture<V> extends FutureTask<V> {
    @SuppressWarnings("rawtypes") // A class literal has no type arguments.
    private static final AtomicReferenceFieldUpdater<PoolFuture, @Nullable Thread> RUNNER =
            AtomicReferenceFieldUpdater.newUpdater(PoolFuture.class, Thread.class, "runner");

    /** The JDK's adapter has final fields, which cost a memory barrier for each future on ARM. */
    private static final class RunnableCall<V> implements Callable<V> {
        private Runnable task;
        private @Nullable V result;

        RunnableCall(Runnable task, @Nullable V result) {
            this.task = requireNonNull(task);
            this.result = result;
        }

        @Override
        @SuppressWarnings("NullAway") // It is null only where V allows that.
        public V call() {
            task.run();
            return result;
        }

        @Override
        public String toString() {
            return task.toString();
        }
    }

    /** Never changes. It is not final because that costs a memory barrier for each future on ARM. */
    Engine engine;

    // Where this future lies in its pool's queue, if that is one of ours. The queue checks that it is still there.
    @Nullable
    Object place;

    int placeIndex;

    /** Whether this future may be in the queue. False saves a search of a user's queue when it is cancelled. */
    boolean queued;

    /** How {@link AgentContext} learns that no agent wrapped this future, without the cost of a thread-local. */
    boolean seenUnwrapped;

    /** Set before the future is queued, and dropped when it is done. */
    @Nullable
    Envelope envelope;

    /** The worker to tell just before waiters wake, if any. Touched only by the thread that runs the future. */
    @Nullable
    Worker finisher;

    /** What the latest run threw. Touched only by the thread that runs the future. */
    @Nullable
    Throwable failure;

    /** The workers that wait for it. The deadlock detector's lock guards the list. */
    volatile @Nullable List<DeadlockDetector.Wait> waits;

    private @Nullable Object source;
    private volatile @Nullable Thread runner;

    PoolFuture(Engine engine, Callable<V> task) {
        super(task);
        this.engine = engine;
        this.source = task;
    }

    PoolFuture(Engine engine, Runnable task, @Nullable V result) {
        super(new RunnableCall<>(task, result));
        this.engine = engine;
        this.source = task;
    }

    /** The task that was submitted, or this future once it is done. */
    final Object source() {
        Object task = source;
        return task == null ? this : task;
    }

    /** Not so if the work is someone else's future. */
    boolean mayBeDropped() {
        return !(source instanceof Future);
    }

    /** Whether only a worker of this pool can complete it. One that has left the pool is in somebody else's hands. */
    boolean needsWorker() {
        Thread thread = runner;
        return (thread == null ? engine.queue.holds(this) : engine.workers.isWorker(thread)) && !isDone();
    }

    /** When the call that submits it must return. */
    long callersDeadline() {
        return Deadline.NONE;
    }

    /** Called if that deadline passed before there was room. */
    void timeOut() {
        abandon();
    }

    /** Cancels a future that the pool will never run, and with it any future of another's that is its work. */
    final void abandon() {
        Object work = source;
        queued = false;
        if (cancel(false) && work instanceof Future) {
            engine.failures.cancelOther((Future<?>) work);
        }
    }

    @Override
    public final void run() {
        if (!RUNNER.compareAndSet(this, null, Thread.currentThread())) {
            return;
        }
        try {
            Object work = source;
            runTask();
            if (failure == null && work != null) {
                reportFailureHeldBy(work);
            }
        } finally {
            runner = null;
        }
    }

    void runTask() {
        super.run();
    }

    void reportFailureHeldBy(Object work) {
        failure = engine.failures.reportIfHeld(this, work);
    }

    /**
     * Called by the worker that took this future from the queue, when it has finished with it.
     *
     * @param escaped what a wrapper around the future threw
     */
    void afterTurn(@Nullable Throwable escaped) {
        if (isDone() || runner != null) {
            return;
        }
        if (escaped == null) {
            abandon(); // A decorator has skipped it.
        } else {
            completeExceptionally(escaped);
        }
    }

    @Override
    protected void set(V result) {
        Worker worker = finisher;
        if (worker != null) {
            engine.workers.idle.enterEarly(worker, source());
        }
        super.set(result);
    }

    @Override
    protected void setException(Throwable thrown) {
        super.setException(thrown);
        if (noteFailure(thrown)) {
            engine.failures.report(this, thrown, Fault.SUBMITTED_TASK);
        }
    }

    final void completeExceptionally(Throwable thrown) {
        super.setException(thrown);
    }

    /** Returns whether it is one to report. */
    final boolean noteFailure(Throwable thrown) {
        failure = thrown;
        return !(isCancelled() && FailureReporter.isInterruption(thrown));
    }

    @Override
    protected void done() {
        if (waits != null) {
            engine.workers.deadlocks.release(this);
        }
        if (queued && isCancelled()) {
            try {
                boolean unused = engine.withdraw(this);
            } catch (RuntimeException | Error queueFailure) {
                engine.log.failure(Fault.QUEUE, queueFailure);
            }
        }
        source = null;
        envelope = null;
    }

    @Override
    public final V get() throws InterruptedException, ExecutionException {
        if (!isDone()
                && !engine.resultSpinner.spinUntil(this::isDone)
                && engine.workers.isWorker(Thread.currentThread())) {
            engine.workers.deadlocks.awaitResult(this);
        }
        return super.get();
    }
}
