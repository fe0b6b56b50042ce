package dev.safepool;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The loop that one thread runs: take an entry and run it, until the worker retires. Nothing else ends it. */
final class Worker implements Runnable {
    final IdleWorkers.Slot slot;

    /** Whether its thread is the pool's own, because the user's factory has failed. It leaves when the queue is empty. */
    volatile boolean isStandIn;

    /** Whether it has an entry to run, and no thread could be started for it. */
    volatile boolean needsThread;

    /** Whether it took the pool past its core size. */
    boolean isFirstSurplus;

    /** How the present run was counted as failed, if it was. Only its own thread touches it. */
    FailureReporter.@Nullable Counted failureCounted;

    /** Set before the thread starts. */
    volatile @Nullable Thread thread;

    /** The thread that runs its present task, where each task has its own. */
    volatile @Nullable Thread taskThread;

    private final Workers workers;
    private final IdleWorkers idle;
    private final TaskRunner runner;

    /** Not volatile, which would cost a fence for each task: only statistics read it, and the next take publishes it. */
    private long completed;

    Worker(Workers workers, @Nullable Runnable firstEntry) {
        this.workers = workers;
        this.idle = workers.idle;
        this.runner = workers.runner;
        this.slot = new IdleWorkers.Slot(firstEntry);
    }

    /** The thread whose stack shows what this worker does. */
    @Nullable
    Thread workingThread() {
        Thread own = taskThread;
        return own != null ? own : thread;
    }

    long completed() {
        return completed;
    }

    @Override
    public void run() {
        if (Thread.currentThread() != thread) {
            return; // The factory started a thread itself, and the pool has refused it.
        }
        idle.onLoopBegun(this);
        boolean retired = false;
        for (boolean failed = false; ; failed = true) {
            try {
                if (failed) {
                    Thread.interrupted();
                    LockSupport.parkNanos(IdleWorkers.RECHECK_NANOS);
                }
                while (!retired) {
                    retired = !runNext();
                }
                idle.onLoopEnded(this);
                workers.afterRetirement();
                return;
            } catch (Throwable heapOrQueueFailure) {
                workers.log.failure(Fault.WORKER, heapOrQueueFailure);
            }
        }
    }

    /** A method of its own, so that an idle worker's stack does not keep its last task alive. */
    private boolean runNext() {
        Runnable entry = idle.nextEntry(this);
        if (entry == null) {
            return false;
        }
        // Cleared first, so that an interrupt from shutdownNow() is either seen in the state or still to come.
        Thread.interrupted();
        if (!workers.isSteady() && workers.isStopped()) {
            interrupt();
        }
        if (runner.run(entry, this)) {
            completed++;
        }
        return true;
    }

    void interrupt() {
        Thread target = thread;
        try {
            if (target != null) {
                target.interrupt();
            }
        } catch (Throwable failure) {
            workers.log.defer(Fault.INTERRUPT, failure);
        }
    }
}
