package dev.safepool;

import java.util.function.BooleanSupplier;

/**
 * A consumer that may be served by another thread while it waits. A queue asks it, under the queue's lock, just before
 * an element leaves, so it never gets two. As a {@link BooleanSupplier} it tells whether it has been served.
 */
interface Taker<E> extends BooleanSupplier {
    /** An ordinary consumer, which only serves itself. */
    Taker<Object> PLAIN = new Taker<Object>() {
        @Override
        public boolean tryTake(Object element) {
            return true;
        }

        @Override
        public boolean getAsBoolean() {
            return false;
        }
    };

    /** Returns false if it has been served already. Must not block or throw. */
    boolean tryTake(E element);
}
