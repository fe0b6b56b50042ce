package dev.safepool.agent;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Tells from a pool's readings how long tasks wait, whether it is stalled, and whether its backlog grows. No task is touched. */
final class Trend {
    private static final long STALL_MILLIS = 10_000;
    private static final int RISES_IN_A_ROW = 4;
    private static final long MILLIS_PER_RISE = 1_000;

    /** A smaller backlog rises a few times in a row by chance. */
    private static final int LEAST_GROWING_BACKLOG = 100;

    /** Marks thin out as the oldest ages, so a wait is known to within this part of itself. */
    private static final int PRECISION = 64;

    /** The rates of a backlog that keeps rising, in tasks a second. */
    static final class Growth {
        final double arriving;
        final double completing;
        final int threads;

        Growth(double arriving, double completing, int threads) {
            this.arriving = arriving;
            this.completing = completing;
            this.threads = threads;
        }
    }

    private static final class Mark {
        final long millis;
        final long arrivals;
        final Reading reading;

        Mark(long millis, long arrivals, Reading reading) {
            this.millis = millis;
            this.arrivals = arrivals;
            this.reading = reading;
        }

        /** In any order of service, since too few have arrived to make up the later backlog, and too few have started. */
        boolean stillWaitsAt(Mark later) {
            long started = later.reading.completed + later.reading.busy - reading.completed - reading.busy;
            return later.reading.waiting > later.arrivals - arrivals && reading.waiting > started;
        }
    }

    private final Deque<Mark> waits = new ArrayDeque<>(0);
    private final Deque<Mark> rises = new ArrayDeque<>(0);
    private long nowMillis;
    private long completed;
    private long movedMillis;
    private boolean stallIsKnown;

    void add(long millis, long arrivals, Reading reading) {
        Mark now = new Mark(millis, arrivals, reading);
        if (reading.waiting == 0 || reading.completed != completed || waits.isEmpty()) {
            movedMillis = millis;
            stallIsKnown = false;
        }
        nowMillis = millis;
        completed = reading.completed;
        while (!waits.isEmpty() && !waits.getFirst().stillWaitsAt(now)) {
            waits.removeFirst();
        }
        if (reading.waiting > 0
                && (waits.isEmpty() || millis - waits.getLast().millis >= oldestWaitMillis() / PRECISION)) {
            waits.addLast(now);
        }
        if (reading.waiting == 0) {
            rises.clear();
        } else if (rises.isEmpty() || millis - rises.getLast().millis >= MILLIS_PER_RISE) {
            if (!rises.isEmpty() && reading.waiting <= rises.getLast().reading.waiting) {
                rises.clear();
            } else if (rises.size() > RISES_IN_A_ROW) {
                rises.removeFirst();
            }
            rises.addLast(now);
        }
    }

    /** Some task has waited at least this long. */
    long oldestWaitMillis() {
        return waits.isEmpty() ? 0 : nowMillis - waits.getFirst().millis;
    }

    /** True once for each time in which tasks wait and none ends. */
    boolean beginsStall() {
        boolean begins = !stallIsKnown && nowMillis - movedMillis >= STALL_MILLIS;
        stallIsKnown |= begins;
        return begins;
    }

    @Nullable
    Growth growth() {
        if (rises.size() <= RISES_IN_A_ROW || rises.getLast().reading.waiting < LEAST_GROWING_BACKLOG) {
            return null;
        }
        Reading first = rises.getFirst().reading;
        Reading last = rises.getLast().reading;
        double seconds = (rises.getLast().millis - rises.getFirst().millis) / 1000.0;
        long done = last.completed - first.completed;
        return new Growth((done + last.waiting - first.waiting) / seconds, done / seconds, last.threads);
    }
}
