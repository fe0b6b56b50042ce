package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the {@link Watchdog} does for one pool: it looks for a stall or a backlog, and keeps the recent figures. */
final class PoolMonitor {
    static final long LONGEST_PERIOD_NANOS = SECONDS.toNanos(1);

    private static final long SHORTEST_PERIOD_NANOS = MILLISECONDS.toNanos(10);
    private static final int LOOKS_PER_STALL = 8;
    private static final int BACKLOG_PERCENT = 80;
    private static final long BACKLOG_NANOS = SECONDS.toNanos(10);

    /** A condition that is reported once, when it has held at every look for long enough. */
    private static final class Episode {
        boolean holds;
        boolean reported;
        long since;

        boolean isDue(boolean holdsNow, long now, long patience) {
            if (holdsNow && !holds) {
                since = now;
            }
            holds = holdsNow;
            return holds && !reported && now - since >= patience;
        }
    }

    /** How often it wants to look. */
    final long periodNanos;

    final Stalls stalls;

    volatile Watchdog.@Nullable Registration registration;

    private final Engine engine;
    private final History history;
    private final long stallAfterNanos;

    // Touched only by the thread that looks.
    private final Episode stall = new Episode();
    private final Episode backlog = new Episode();
    private long lastCompleted;
    private long samplingRestartedAt = System.nanoTime();

    PoolMonitor(Engine engine, long stallAfterNanos) {
        this.engine = engine;
        this.history = engine.timings.history;
        this.stalls = new Stalls(engine.workers::completedCount, this::tasksWait);
        this.stallAfterNanos = stallAfterNanos;
        this.periodNanos =
                Math.max(SHORTEST_PERIOD_NANOS, Math.min(stallAfterNanos / LOOKS_PER_STALL, LONGEST_PERIOD_NANOS));
    }

    PoolStats stats() {
        return new PoolStats(engine, this);
    }

    /** It never throws. */
    void look(long now) {
        try {
            engine.workers.repair();
            engine.log.flushIfDue();
            if (now - samplingRestartedAt >= LONGEST_PERIOD_NANOS) {
                samplingRestartedAt = now;
                engine.timings.restartSampling();
            }
            PoolStats stats = new PoolStats(engine, null);
            history.advance(stats, now);
            lookForStall(stats, now);
            lookForBacklog(stats, now);
        } catch (OutOfMemoryError e) {
            // The next look may find room.
        } catch (Throwable failure) {
            engine.log.failure(Fault.WATCHDOG, failure);
        }
    }

    private boolean tasksWait() {
        // A submitter that waits for a slot among timers is held up by the clock, and not by the workers.
        return engine.queue.hasDueEntry() || (engine.blocked.get() > 0 && !engine.queue.isDelaying());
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
                    + Reports.time(now - stall.since) + "." + System.lineSeparator() + stats
                    + (blocked == 0 ? "" : ", and " + Reports.count(blocked, "submitter") + " waiting for room")
                    + Reports.stacks(engine.workers.allThreads());
            stalls.begin(new PoolStats.Stall(Instant.now().minusNanos(now - stall.since), report), lastCompleted);
            stall.reported = true;
            engine.log.report(report);
            engine.runner.report(listener -> listener.stalled(stats(), report));
        }
    }

    private void lookForBacklog(PoolStats stats, long now) {
        boolean nearlyFull = stats.queueSize() * 100L > stats.queueCapacity() * (long) BACKLOG_PERCENT;
        backlog.reported &= nearlyFull;
        if (backlog.isDue(nearlyFull, now, BACKLOG_NANOS)) {
            PoolStats full = stats();
            String report = engine.log.subject() + " has a backlog: its queue has been over " + BACKLOG_PERCENT
                    + "% full for " + Reports.time(now - backlog.since) + "." + System.lineSeparator() + full
                    + System.lineSeparator() + "Advice: " + full.advice()
                    + System.lineSeparator() + "Waiting:" + Reports.commonestKinds(engine.queue.snapshot());
            backlog.reported = true;
            engine.log.report(report);
            engine.runner.report(listener -> listener.backlogged(full, report));
        }
    }

    void stop() {
        Watchdog.Registration own = registration;
        if (own != null) {
            Watchdog.forget(own);
        }
    }
}
