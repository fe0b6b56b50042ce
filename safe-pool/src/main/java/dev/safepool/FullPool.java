package dev.safepool;

import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What an {@link Overload} policy can do with the pool that had no room for an entry. */
interface FullPool {
    boolean isShutdown();

    /** Tries again to have the entry accepted, waiting at most this long for room. */
    boolean admitWithin(Runnable entry, long nanos) throws InterruptedException;

    /** Tries again to have the entry accepted, without waiting. */
    boolean admit(Runnable entry);

    @Nullable
    Runnable oldest();

    /** Returns whether this call took the entry, which {@link #oldest} gave, out of the queue. */
    boolean withdrawOldest(Runnable entry);

    /** Whether dropping the entry would leave nobody waiting for it. */
    boolean canDrop(Runnable entry);

    void drop(Runnable entry, Consumer<? super Runnable> onDrop);

    void runInCaller(Runnable entry);

    /**
     * Logs a refusal, and returns the exception to throw.
     *
     * @param detail what to add to "the pool is full"
     */
    RejectedExecutionException refusal(String detail);
}
