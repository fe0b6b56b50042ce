package dev.safepool;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A task that goes back into its queue slot after each run, until it is cancelled, fails or its pool shuts down. */
final class PeriodicTask extends ScheduledTask<@Nullable Void> {
    enum Pace {
        FIXED_RATE,
        FIXED_DELAY
    }

    private final TimerQueue queue;
    private final Pace pace;
    private final long periodNanos;
    private final boolean survivesFailure;
    private volatile long nextDueAt = super.dueAt();
    private boolean heldFailureWasReported;

    /** Whether it is out of the queue and still has its slot. The queue's lock guards it. */
    boolean reservesSlot;

    PeriodicTask(SafeScheduler scheduler, Runnable task, long delayNanos, Pace pace, long periodNanos) {
        super(scheduler.engine, task, null, delayNanos);
        this.queue = scheduler.timers;
        this.pace = pace;
        this.periodNanos = clamp(periodNanos);
        this.survivesFailure = scheduler.keepsPeriodicAlive;
    }

    @Override
    public boolean isPeriodic() {
        return true;
    }

    @Override
    long dueAt() {
        return nextDueAt;
    }

    @Override
    void runTask() {
        if (engine.workers.isRunning()) {
            boolean unused = runAndReset();
        } else {
            abandon();
        }
    }

    /** Work that is another's future holds the same failure after every run. */
    @Override
    void reportFailureHeldBy(Object work) {
        if (!heldFailureWasReported) {
            super.reportFailureHeldBy(work);
            heldFailureWasReported = failure != null;
        }
    }

    /** Putting the task back only now keeps one run's decoration and listener from overlapping the next. */
    @Override
    void afterTurn(@Nullable Throwable escaped) {
        nextDueAt = (pace == Pace.FIXED_RATE ? dueAt() : System.nanoTime()) + periodNanos;
        for (boolean heapWasFull = false; engine.workers.isRunning(); heapWasFull = true) {
            try {
                if (heapWasFull) {
                    Thread.interrupted();
                    LockSupport.parkNanos(IdleWorkers.RECHECK_NANOS);
                }
                queue.putBack(this);
                break;
            } catch (OutOfMemoryError e) {
                // The slot is still its own.
            }
        }
        // A shutdown that began meanwhile may have swept the queue already. If it took the task, it deals with it.
        if (!engine.workers.isRunning() && queue.release(this)) {
            abandon();
        }
    }

    @Override
    protected void setException(Throwable thrown) {
        Object work = source();
        Envelope wrapping = envelope; // Completing the future drops both.
        if (!survivesFailure) {
            completeExceptionally(thrown);
        }
        if (!noteFailure(thrown)) {
            return;
        }
        if (isCancelled()) {
            engine.failures.report(this, thrown, Fault.SUBMITTED_TASK);
        } else if (survivesFailure) {
            engine.failures.report(this, thrown, Fault.PERIODIC_RUN);
        } else {
            engine.failures.reportDeath(this, work, wrapping, thrown);
        }
    }

    void giveUpSlot() {
        queue.release(this);
    }

    @Override
    protected void done() {
        queued = false;
        boolean hadSlot = queue.release(this);
        super.done();
        if (hadSlot) {
            engine.workers.tryTerminate();
        }
    }
}
