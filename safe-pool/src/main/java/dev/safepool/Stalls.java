package dev.safepool;

import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A pool's record of stalls. Only the watchdog begins one. Whoever first sees the pool move ends it, so that the end shows
 * at once and costs the workers nothing.
 */
final class Stalls {
    static final class Entry {
        /** Counts from 1. */
        final long number;

        final PoolStats.Stall stall;
        private final long completedBefore;
        private volatile boolean over;

        private Entry(long number, PoolStats.Stall stall, long completedBefore) {
            this.number = number;
            this.stall = stall;
            this.completedBefore = completedBefore;
        }
    }

    private final LongSupplier completed;
    private final BooleanSupplier tasksWait;
    private volatile @Nullable Entry latest;

    Stalls(LongSupplier completed, BooleanSupplier tasksWait) {
        this.completed = completed;
        this.tasksWait = tasksWait;
    }

    void begin(PoolStats.Stall stall, long completedBefore) {
        Entry previous = latest;
        latest = new Entry(previous == null ? 1 : previous.number + 1, stall, completedBefore);
    }

    @Nullable
    Entry latest() {
        return latest;
    }

    /** Once it is false for an entry, it stays so. */
    boolean lasts(@Nullable Entry entry) {
        if (entry == null || entry.over) {
            return false;
        }
        if (completed.getAsLong() > entry.completedBefore || !tasksWait.getAsBoolean()) {
            entry.over = true;
        }
        return !entry.over;
    }
}
