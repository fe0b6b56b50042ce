package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;

/** Works out one {@link SizingAdvice}: first the threads, and then the queue that so many threads need. */
final class Advisor {
    /** Above this share of busy time, waits grow steeply with any unevenness in the load. */
    private static final int BUSY_PERCENT = 75;

    /** From this share on, work counts as only computing. Some looks always catch a worker between two tasks. */
    private static final double ONLY_COMPUTING = 0.85;

    // A present size that is enough, and at most this many times the need, stays. Or the advice would follow the noise.
    private static final double THREADS_TOLERATED = 1.5;
    private static final double CAPACITY_TOLERATED = 2;

    /** A task that has run for less is not told from the others, however quick they are. */
    private static final long LONG_RUN_NANOS = SECONDS.toNanos(1) / 2;

    private final Reading now;
    private final RecentStats recent;
    private final Demand demand;
    private final int presentThreads;
    private final int presentCapacity;
    private final boolean holdsTimers;
    private final int cores;
    private final StringBuilder why = new StringBuilder();

    Advisor(Reading now, RecentStats recent, int threads, int capacity, boolean holdsTimers, int cores) {
        this.now = now;
        this.recent = recent;
        this.demand = recent.demand();
        this.presentThreads = threads;
        this.presentCapacity = capacity;
        this.holdsTimers = holdsTimers;
        this.cores = cores;
    }

    SizingAdvice advise(boolean stalled) {
        if (stalled) {
            return unchanged("The pool is stalled, and no size will help until its tasks finish");
        }
        if (recent.runTime().count() == 0) {
            return unchanged("No task has finished in the last " + window() + ", so there is nothing to size by");
        }
        // The run times are those of tasks that finished, and say nothing of these.
        long usualNanos = Math.max(LONG_RUN_NANOS, 2 * recent.runTime().p99().toNanos());
        int held = Math.min(now.running, demand.runningLongerThan(usualNanos));
        if (held > 0 && held == now.running && now.waiting > 0 && demand.finishedNoneSinceLatestLook()) {
            return unchanged("Tasks wait, and every running one has taken far longer than usual. That looks like a"
                    + " stall, in which no size will help");
        }
        double rate = demand.sustainedRate();
        long meanNanos = Math.max(1, recent.runTime().mean().toNanos());
        int threads = withinCores(threadsWanted(rate, meanNanos, held));
        double tasksPerSecond = Math.max(0, threads - held) * 1e9 / meanNanos;
        int capacity = capacity(rate, tasksPerSecond);
        if (tasksPerSecond < recent.submittedPerSecond()) {
            why.append(" If tasks keep coming at this rate, any queue will fill in the end.");
        }
        return new SizingAdvice(threads, capacity, why.toString());
    }

    private SizingAdvice unchanged(String reason) {
        return new SizingAdvice(presentThreads, presentCapacity, reason + ": these are the present settings.");
    }

    private int threadsWanted(double rate, long meanNanos, int held) {
        double busy = rate * meanNanos / 1e9;
        int threads = atLeastOne(busy * 100 / BUSY_PERCENT);
        why.append("In the last " + window() + ", up to " + Reports.number(rate) + " tasks a second came and ran for "
                + Reports.time(meanNanos) + " on average, which is work for " + Reports.number(busy) + " threads. "
                + Reports.count(threads, "thread") + " would be at most " + BUSY_PERCENT + "% busy.");
        if (held > 0) {
            threads = atLeastOne((double) threads + held);
            why.append(" Tasks that run far longer than the rest hold " + held + " more.");
        }
        if (presentCapacity == 0) {
            int forBursts = atLeastOne(presentThreads + 2.0 * demand.mostRefusedAtOnce());
            if (forBursts > threads) {
                why.append(" Nothing waits in a hand-off, so its bursts may take " + forBursts + ".");
                return forBursts;
            }
        }
        if (now.running > threads) {
            threads = now.running;
            why.append(" But " + threads + " are running tasks now.");
        }
        if (presentThreads > threads && presentThreads <= Math.ceil(threads * THREADS_TOLERATED)) {
            why.append(" The present " + presentThreads + " are near enough.");
            return presentThreads;
        }
        return threads;
    }

    /** It adds threads only for waiting that was seen, and takes threads away only for computing that was seen. */
    private int withinCores(int wanted) {
        double share = demand.mostComputingShare();
        boolean onlyComputes = demand.leastComputingShare() >= ONLY_COMPUTING;
        int useful = share >= ONLY_COMPUTING ? cores : atLeastOne(Math.floor(cores / share));
        int limit = onlyComputes ? cores : Math.max(presentThreads, useful);
        if (wanted > limit) {
            why.append(
                            onlyComputes
                                    ? " The tasks only compute"
                                    : " So far the tasks are known to wait for only " + Math.round(100 * (1 - share))
                                            + "% of their time")
                    .append(", so nothing shows that more than " + Reports.count(limit, "thread") + " would help on "
                            + Reports.count(cores, "core") + ".");
        } else if (wanted > Math.max(cores, presentThreads)) {
            why.append(" More threads help only if what the tasks wait for can take them.");
        }
        return Math.min(wanted, limit);
    }

    private int capacity(double rate, double tasksPerSecond) {
        // A timer holds its slot however many threads there are.
        double timers = holdsTimers ? recent.peakQueueSize() + demand.refused() : 0;
        // Twice, because a look may have cut a burst in two.
        int capacity = atLeastOne(2 * Math.max(timers, demand.deepestQueueAt(tasksPerSecond)));
        String reason = "is twice the most that could have waited at once, refused tasks included";
        long pauseNanos = recent.runTime().p99().toNanos();
        if (rate * pauseNanos / 1e9 > capacity) {
            capacity = atLeastOne(rate * pauseNanos / 1e9);
            reason = "holds what comes while the threads all pause for " + Reports.time(pauseNanos);
        }
        if (now.queueSize > capacity) {
            capacity = now.queueSize;
            reason = "holds what waits now";
        }
        why.append(" A capacity of " + capacity + " " + reason + ".");
        if (presentCapacity > capacity && presentCapacity <= capacity * CAPACITY_TOLERATED) {
            why.append(" The present " + presentCapacity + " is near enough.");
            return presentCapacity;
        }
        return capacity;
    }

    private String window() {
        return Reports.time(recent.window().toNanos());
    }

    private static int atLeastOne(double amount) {
        return (int) Math.max(1, Math.min(Math.ceil(amount), Integer.MAX_VALUE - 1));
    }
}
