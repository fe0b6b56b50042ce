package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.errorprone.annotations.CheckReturnValue;
import com.google.errorprone.annotations.Immutable;

/**
 * A thread count and a queue capacity that would suit the load of the last minute. It changes nothing, and knows nothing
 * of other minutes, or of the limits of what the tasks call.
 *
 * @see PoolStats#advice()
 */
@Immutable
@CheckReturnValue
public final class SizingAdvice {
    /** Above this share of busy time, waits grow steeply with any unevenness in the load. */
    private static final int BUSY_PERCENT = 75;

    private static final long SHORTEST_PAUSE_NANOS = SECONDS.toNanos(1);

    private final int threads;
    private final int queueCapacity;
    private final String reasoning;

    private SizingAdvice(int threads, int queueCapacity, String reasoning) {
        this.threads = threads;
        this.queueCapacity = queueCapacity;
        this.reasoning = reasoning;
    }

    static SizingAdvice from(PoolStats stats) {
        RecentStats recent = stats.recent();
        String window = Reports.time(recent.window().toNanos());
        if (recent.runTime().count() == 0) {
            return new SizingAdvice(
                    stats.maximumPoolSize(),
                    stats.queueCapacity(),
                    "No task has finished in the last " + window + ", so there is nothing to size by: these are the"
                            + " present settings.");
        }
        double rate = recent.submittedPerSecond();
        long meanNanos = recent.runTime().mean().toNanos();
        double busy = rate * meanNanos / 1e9;
        int threads = atLeastOne(busy * 100 / BUSY_PERCENT);
        StringBuilder why = new StringBuilder("In the last " + window + ", " + Reports.number(rate)
                + " tasks a second came and ran for " + Reports.time(meanNanos) + " on average, which is work for "
                + Reports.number(busy) + " threads. " + Reports.count(threads, "thread") + " would be at most "
                + BUSY_PERCENT + "% busy.");
        int cores = Runtime.getRuntime().availableProcessors();
        if (threads > cores) {
            why.append(" More than the " + cores
                    + " cores help only if the tasks wait, and what they wait for can take it.");
        }

        long pauseNanos = Math.max(SHORTEST_PAUSE_NANOS, recent.runTime().p99().toNanos());
        int capacity = atLeastOne(rate * pauseNanos / 1e9);
        // A queue that grew because the threads could not keep up says nothing of the bursts.
        boolean peakWasNeeded = stats.holdsTimers() || busy <= stats.maximumPoolSize();
        if (peakWasNeeded && 2.0 * recent.peakQueueSize() > capacity) {
            capacity = atLeastOne(2.0 * recent.peakQueueSize());
            why.append(" A capacity of " + capacity + " is twice the most that waited at once.");
        } else {
            why.append(" A capacity of " + capacity + " holds what comes while they all pause for "
                    + Reports.time(pauseNanos) + ".");
        }
        return new SizingAdvice(threads, capacity, why.toString());
    }

    private static int atLeastOne(double amount) {
        return (int) Math.max(1, Math.min(Math.ceil(amount), Integer.MAX_VALUE - 1));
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
