package dev.safepool;

import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A queue that stores elements. It builds the waiting methods on a subclass's {@code offer} and {@code poll}, which
 * signal {@link #consumers} and {@link #producers} when they succeed. A waiter whose stack overflows as it leaves
 * keeps its result, and tells the others without a further call.
 */
abstract class BufferQueue<E> extends BoundedQueue<E> {
    final Waiters consumers = new Waiters(() -> !isEmpty());
    final Waiters producers = new Waiters(() -> remainingCapacity() > 0);

    private volatile int capacity;

    BufferQueue(int capacity) {
        this.capacity = capacity;
    }

    @Override
    final int capacity() {
        return capacity;
    }

    @Override
    final void setCapacity(int capacity) {
        this.capacity = capacity;
        producers.signal();
    }

    @Override
    public int remainingCapacity() {
        return Math.max(0, capacity - size());
    }

    /** Producers are woken oldest first, and one that was woken in vain keeps its turn. */
    @Override
    final boolean offerBy(E element, long deadline, BooleanSupplier giveUp, Parker parker) throws InterruptedException {
        producers.enter();
        try {
            for (boolean waited = false; !giveUp.getAsBoolean(); waited = true) {
                if (offer(element)) {
                    return true;
                }
                if (!producers.await(deadline, waited, giveUp, parker)) {
                    break;
                }
            }
            return false;
        } finally {
            try {
                producers.leave();
            } catch (StackOverflowError e) {
                producers.leaveFailed = true;
                producers.alertInDoubt = true;
            }
        }
    }

    /** Consumers are woken newest first, so that those a pool does not need reach their time-out. */
    @Override
    @Nullable
    E pollBy(Taker<? super E> taker, long deadline) throws InterruptedException {
        consumers.enter();
        try {
            E element = null;
            while (element == null && !taker.getAsBoolean() && consumers.await(deadline, true, taker, JUST_PARK)) {
                element = pollFor(taker);
            }
            return element;
        } finally {
            try {
                consumers.leave();
            } catch (StackOverflowError e) {
                consumers.leaveFailed = true;
                consumers.alertInDoubt = true;
            }
        }
    }

    @Override
    final void wakeProducers() {
        producers.signalAll();
    }
}
