package dev.safepool;

import com.google.errorprone.annotations.Immutable;

/** The counts and sizes of one moment, from which the recent figures and the advice follow. */
@Immutable
final class Reading {
    /** Those of a pool that has just been built. */
    static final Reading ZERO = new Reading(0, 0, 0, 0, 0, 0, 0, 0);

    final long completed;
    final long failed;
    final long rejected;
    final long dropped;
    final int running;

    /** The queued tasks that are due. */
    final int waiting;

    final int queueSize;
    final int peakQueueSize;

    Reading(
            long completed,
            long failed,
            long rejected,
            long dropped,
            int running,
            int waiting,
            int queueSize,
            int peakQueueSize) {
        this.completed = completed;
        this.failed = failed;
        this.rejected = rejected;
        this.dropped = dropped;
        this.running = running;
        this.waiting = waiting;
        this.queueSize = queueSize;
        this.peakQueueSize = peakQueueSize;
    }

    long refused() {
        return rejected + dropped;
    }

    /** Derived from where the tasks went, so that submitting counts nothing. */
    long submitted() {
        return completed + refused() + running + waiting;
    }
}
