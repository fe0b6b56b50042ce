package dev.safepool;

import org.jspecify.annotations.Nullable;

/** The lock of a queue that calls a comparator or {@code getDelay} while it is held, since they may call back. */
@SuppressWarnings("serial") // Never serialized.
final class ReentrantShortLock extends ShortLock {
    // Only a thread that wrote itself here can read itself here, so they need not be volatile.
    private @Nullable Thread owner;
    private int reentries;

    @Override
    public void lock() {
        if (owner == Thread.currentThread()) {
            reentries++;
        } else {
            super.lock();
            owner = Thread.currentThread();
        }
    }

    @Override
    public void unlock() {
        if (reentries > 0) {
            reentries--;
        } else {
            owner = null;
            super.unlock();
        }
    }

    @Override
    boolean isReentered() {
        return reentries > 0;
    }
}
