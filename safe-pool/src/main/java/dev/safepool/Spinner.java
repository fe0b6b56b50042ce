package dev.safepool;

import java.util.function.BooleanSupplier;

/**
 * Watches a condition for a few microseconds before its caller goes to sleep, for as long as that pays. A miss doubles
 * the number of waits that skip the spin, so a trickle of tasks costs almost no CPU.
 *
 * <p>The counters race on purpose: they only steer a guess.
 */
final class Spinner {
    private static final boolean MULTICORE = Runtime.getRuntime().availableProcessors() > 1;

    private static final long SPIN_NANOS = 20_000;
    private static final int MAX_PENALTY = 255;

    private final long lookEveryNanos;
    private final long looks;
    private int penalty;
    private int waitsToSkip;

    private Spinner(long lookEveryNanos, boolean enabled) {
        this.lookEveryNanos = lookEveryNanos;
        this.looks = enabled ? SPIN_NANOS / lookEveryNanos : 0;
    }

    /** Looking more often would keep taking the cache line from a thread that writes it for each element of a burst. */
    static Spinner forQueue() {
        return new Spinner(1_000, MULTICORE);
    }

    /** A result is written once, so looking often costs its writer little. */
    static Spinner forResult() {
        return new Spinner(250, MULTICORE);
    }

    static Spinner disabled() {
        return new Spinner(SPIN_NANOS, false);
    }

    /** Returns whether the condition was seen to hold. */
    boolean spinUntil(BooleanSupplier condition) {
        if (looks == 0) {
            return false;
        }
        if (waitsToSkip > 0) {
            waitsToSkip--;
            return false;
        }
        for (int look = 0; look < looks; look++) {
            pause(lookEveryNanos);
            if (condition.getAsBoolean()) {
                if (penalty != 0) {
                    penalty /= 2;
                }
                return true;
            }
        }
        penalty = Math.min(2 * penalty + 1, MAX_PENALTY);
        waitsToSkip = penalty;
        return false;
    }

    /** Burns time without touching shared memory. The count ends the pause where the clock is coarse. */
    static void pause(long nanos) {
        long end = System.nanoTime() + nanos;
        long readsLeft = nanos / 10;
        while (readsLeft > 0 && System.nanoTime() - end < 0) {
            readsLeft--;
        }
    }
}
