package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import org.jspecify.annotations.Nullable;

/** What the {@link Watchdog} does for one pool: it looks for a stall or a backlog, and keeps the recent figures. */
final class PoolMonitor {
    static final long LONGEST_PERIOD_NANOS = SECONDS.toNanos(1);

    private static final long SHORTEST_PERIOD_NANOS = MILLISECONDS.toNanos(10);
    private static final double MOST_TAKEN_OFF_PAUSE = 0.2;

    /** Just under the shortest pause of a second, and a multiple of no usual period of work. */
    private static final long RECORD_EVERY_NANOS = MILLISECONDS.toNanos(787);

    private static final int LOOKS_PER_STALL = 8;
    private static final int BACKLOG_PERCENT = 80;
    private static final long BACKLOG_NANOS = SECONDS.toNanos(10);

    /** A condition that is reported once, when it has held at every look for long enough. */
    private final class Episode {
        boolean holds;
        boolean reported;
        long since;

        /** Without the time in which the process stood still. */
        long lastedNanos;

        boolean isDue(boolean holdsNow, long now, long patience) {
            if (holdsNow && !holds) {
                since = now;
                lastedNanos = 0;
            } else {
                // A look that comes far too late was held up, and most likely the workers with it.
                lastedNanos += Math.min(now - lookedAt, 2 * periodNanos);
            }
            holds = holdsNow;
            return holds && !reported && lastedNanos >= patience;
        }
    }

    /** How often it wants to look. */
    final long periodNanos;

    final Stalls stalls;
    final ReportCourier courier;

    volatile Watchdog.@Nullable Registration registration;

    private final Engine engine;
    private final History history;
    private final long stallAfterNanos;

    /** As of the latest look, since counting them means going through the queue. */
    private volatile int dueTimers;

    // Touched only by the thread that looks.
    private final WorkerProbe probe;
    private final Episode stall = new Episode();
    private final Episode backlog = new Episode();
    private long lastCompleted;
    private long lookedAt = System.nanoTime();
    private long recordedAt = lookedAt;

    PoolMonitor(Engine engine, long stallAfterNanos) {
        this.engine = engine;
        this.history = engine.timings.history;
        this.probe = new WorkerProbe(engine.workers);
        this.stalls = new Stalls(engine.workers::completedCount, this::tasksWait);
        this.courier = new ReportCourier(engine);
        this.stallAfterNanos = stallAfterNanos;
        this.periodNanos =
                Math.max(SHORTEST_PERIOD_NANOS, Math.min(stallAfterNanos / LOOKS_PER_STALL, LONGEST_PERIOD_NANOS));
    }

    /** Takes a little off a pause by chance. Looks in step with regular work would always see the same part of it. */
    static long uneven(long pauseNanos, Random random) {
        return pauseNanos - (long) (pauseNanos * MOST_TAKEN_OFF_PAUSE * random.nextDouble());
    }

    PoolStats stats() {
        return new PoolStats(engine, this);
    }

    Reading read(PoolStats stats) {
        return new Reading(
                stats.completed(),
                stats.failed(),
                stats.rejected(),
                stats.dropped(),
                stats.activeCount(),
                waiting(stats),
                stats.queueSize(),
                stats.peakQueueSize());
    }

    /** It never throws. */
    void look(long now) {
        try {
            engine.workers.repair();
            engine.log.flushIfDue();
            PoolStats stats = new PoolStats(engine, null);
            if (now - recordedAt >= RECORD_EVERY_NANOS) {
                record(stats, now);
            }
            lookForStall(stats, now);
            lookForBacklog(stats, now);
            courier.dispatch();
        } catch (OutOfMemoryError e) {
            // The next look may find room.
        } catch (Throwable failure) {
            engine.log.failure(Fault.WATCHDOG, failure);
        }
        lookedAt = now;
    }

    /** Whether nothing can happen to the pool before it starts a thread. */
    boolean isAtRest() {
        return engine.workers.size() == 0 && engine.blocked.get() == 0 && engine.queue.isEmpty();
    }

    /** Brings the figures and the log up to date, since the next look may be long in coming. It never throws. */
    void settle(long now) {
        try {
            record(new PoolStats(engine, null), now);
        } catch (Throwable heapIsFullOrLoaderIsClosed) {
            // Only figures are lost.
        }
        engine.log.flush();
    }

    private void record(PoolStats stats, long now) {
        recordedAt = now;
        engine.timings.restartSampling();
        if (holdsTimers()) {
            dueTimers = engine.queue.hasDueEntry() ? dueEntries().size() : 0;
        }
        history.advance(read(stats), probe.probe(now), now);
    }

    /** Whether a queued task may be there just because it is not due. */
    private boolean holdsTimers() {
        return engine.queue.isDelaying() || engine.queue.entries instanceof DelayQueue;
    }

    private int waiting(PoolStats stats) {
        return holdsTimers() ? Math.min(dueTimers, stats.queueSize()) : stats.queueSize();
    }

    private List<Runnable> dueEntries() {
        List<Runnable> entries = new ArrayList<>(engine.queue.snapshot());
        if (holdsTimers()) {
            entries.removeIf(entry -> !isDue(entry));
        }
        return entries;
    }

    private static boolean isDue(Runnable entry) {
        Object task = Tasks.unwrap(entry);
        Object timer = task instanceof Delayed ? task : Tasks.source(task);
        try {
            return !(timer instanceof Delayed) || ((Delayed) timer).getDelay(NANOSECONDS) <= 0;
        } catch (Throwable usersFailure) {
            return true; // As the queue has it, which also logs the failure.
        }
    }

    private boolean tasksWait() {
        // A submitter that waits for a slot among timers is held up by the clock, and not by the workers.
        return engine.queue.hasDueEntry() || (engine.blocked.get() > 0 && !holdsTimers());
    }

    private void lookForStall(PoolStats stats, long now) {
        boolean moved = stats.completed() != lastCompleted;
        lastCompleted = stats.completed();
        if (!moved) {
            engine.workers.idle.wakeIfOverlooked();
        }
        if (stall.reported ? !stalls.lasts(stalls.latest()) : moved) {
            stall.holds = false;
            stall.reported = false;
        }
        if (stall.isDue(tasksWait(), now, stallAfterNanos)) {
            int blocked = engine.blocked.get();
            String report = engine.log.subject() + " is stalled: tasks are waiting, and none has finished for "
                    + Reports.time(stall.lastedNanos) + "." + System.lineSeparator() + stats
                    + (blocked == 0 ? "" : ", and " + Reports.count(blocked, "submitter") + " waiting for room")
                    + Reports.stacks(engine.workers.workingThreads());
            stalls.begin(new PoolStats.Stall(Instant.now().minusNanos(now - stall.since), report), lastCompleted);
            stall.reported = true;
            engine.log.report(report);
            PoolStats full = stats();
            courier.post(listener -> listener.stalled(full, report));
        }
    }

    private void lookForBacklog(PoolStats stats, long now) {
        boolean nearlyFull = waiting(stats) * 100L > stats.queueCapacity() * (long) BACKLOG_PERCENT;
        backlog.reported &= nearlyFull;
        if (backlog.isDue(nearlyFull, now, BACKLOG_NANOS)) {
            PoolStats full = stats();
            String report = engine.log.subject() + " has a backlog: its queue has been over " + BACKLOG_PERCENT
                    + "% full for " + Reports.time(backlog.lastedNanos) + "." + System.lineSeparator() + full
                    + System.lineSeparator() + "Advice: " + full.advice()
                    + System.lineSeparator() + "Waiting:" + Reports.commonestKinds(dueEntries());
            backlog.reported = true;
            engine.log.report(report);
            courier.post(listener -> listener.backlogged(full, report));
        }
    }

    void stop() {
        Watchdog.Registration own = registration;
        if (own != null) {
            Watchdog.forget(own);
        }
    }
}
