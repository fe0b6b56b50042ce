package dev.safepool;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.Immutable;

/**
 * A thread count and a queue capacity with which a pool takes the load of the last minute, its bursts and its refused
 * tasks included. Work that only computes gets no more threads than there are cores. During a stall they are the present
 * sizes. It changes nothing, and knows nothing of other minutes, or of the limits of what the tasks call.
 *
 * @see PoolStats#advice()
 */
@Immutable
@CheckReturnValue
public final class SizingAdvice {
    private final int threads;
    private final int queueCapacity;
    private final String reasoning;

    SizingAdvice(int threads, int queueCapacity, String reasoning) {
        this.threads = threads;
        this.queueCapacity = queueCapacity;
        this.reasoning = reasoning;
    }

    /** The number of threads. */
    public int threads() {
        return threads;
    }

    /** The queue's capacity. */
    public int queueCapacity() {
        return queueCapacity;
    }

    /** How both follow from the figures, in a few sentences. */
    public String reasoning() {
        return reasoning;
    }

    @Override
    public String toString() {
        return "threads " + threads + ", queue capacity " + queueCapacity + ". " + reasoning;
    }
}
