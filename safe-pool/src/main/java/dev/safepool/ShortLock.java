package dev.safepool;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/**
 * A lock for sections of a few instructions, not reentrant. A thread that finds it taken stands back for a moment,
 * which lets the holder do many operations on a warm cache line, and sleeps only if the holder seems to have lost its
 * CPU.
 */
@SuppressWarnings("serial") // Never serialized.
class ShortLock extends AbstractQueuedSynchronizer implements Lock {
    private static final int RETRIES = 6;
    private static final long FIRST_PAUSE_NANOS = 200;
    private static final long LOOK_AGAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final AtomicIntegerFieldUpdater<ShortLock> HELD =
            AtomicIntegerFieldUpdater.newUpdater(ShortLock.class, "held");

    /** Not the superclass's state, which only queues the sleepers: see {@link #unlock}. */
    private volatile int held;

    @Override
    public void lock() {
        if (!HELD.compareAndSet(this, 0, 1)) {
            lockContended();
        }
    }

    private void lockContended() {
        for (int retry = 0; retry < RETRIES; retry++) {
            Spinner.pause(FIRST_PAUSE_NANOS << retry);
            if (tryLock()) {
                return;
            }
        }
        try {
            sleepUntilLocked();
        } catch (OutOfMemoryError noRoomToQueue) {
            // Callers rely on locking never to fail.
            while (!tryLock()) {
                Spinner.pause(FIRST_PAUSE_NANOS << RETRIES);
            }
        }
    }

    /** It looks again by the clock, since a holder whose stack overflows in {@link #unlock} wakes nobody. */
    private void sleepUntilLocked() {
        boolean interrupted = Thread.interrupted();
        try {
            for (boolean locked = false; !locked; ) {
                try {
                    locked = tryAcquireNanos(1, LOOK_AGAIN_NANOS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Whether the caller, who holds the lock, has taken it more than once. */
    boolean isReentered() {
        return false;
    }

    @Override
    public final void lockInterruptibly() throws InterruptedException {
        acquireInterruptibly(1);
    }

    @Override
    public final boolean tryLock() {
        return held == 0 && HELD.compareAndSet(this, 0, 1);
    }

    @Override
    public final boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
        return tryAcquireNanos(1, unit.toNanos(time));
    }

    /** It is free before any further call, so a caller that had the stack to lock it cannot overflow and keep it. */
    @Override
    public void unlock() {
        held = 0;
        release(1);
    }

    @Override
    public final Condition newCondition() {
        throw new UnsupportedOperationException("a short lock is never held across a wait");
    }

    @Override
    protected final boolean tryAcquire(int unused) {
        return tryLock();
    }

    @Override
    protected final boolean tryRelease(int unused) {
        return true;
    }
}
