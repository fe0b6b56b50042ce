package dev.safepool;

import org.jspecify.annotations.Nullable;

/**
 * Looks inside what a pool queues. An <i>entry</i> is what lies in the queue: a task, or an {@link Envelope} around it.
 * A <i>task</i> is what the user sees: the argument of {@code execute}, or the future that {@code submit} returned.
 */
final class Tasks {
    private Tasks() {}

    static Runnable unwrap(Runnable entry) {
        return entry instanceof Envelope ? ((Envelope) entry).task : entry;
    }

    static @Nullable Envelope envelopeOf(Runnable entry) {
        if (entry instanceof Envelope) {
            return (Envelope) entry;
        }
        return entry instanceof PoolFuture ? ((PoolFuture<?>) entry).envelope : null;
    }

    /** The {@code Runnable} or {@code Callable} that the user wrote. */
    static Object source(Object entry) {
        Object task = entry instanceof Envelope ? ((Envelope) entry).task : entry;
        return task instanceof PoolFuture ? ((PoolFuture<?>) task).source() : task;
    }
}
