package dev.safepool;

import java.util.function.BooleanSupplier;

/** How a thread sleeps while it keeps its place in a queue's line. */
interface Parker {
    /**
     * Sleeps for at most this long. It is called with no lock held, and may return early or throw.
     *
     * @param isCalled whether the queue has ended the wait; any thread may ask
     */
    void park(Object blocker, long nanos, BooleanSupplier isCalled);
}
