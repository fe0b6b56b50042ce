package dev.safepool;

import static java.util.Objects.requireNonNull;

import dev.safepool.PeriodicTask.Pace;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A scheduler whose queue is bounded, built by {@link SafePool#scheduler}.
 *
 * <p>A cancelled task frees its slot at once. A periodic task keeps its slot while it runs, so it is never refused its
 * next run. If it fails it is reported and ends, unless {@link SchedulerBuilder#keepPeriodicAlive()} is set.
 *
 * <p>As in the JDK, {@link #shutdown} cancels periodic tasks, and delayed ones still run when they are due.
 * {@link #close} waits only for those that are due within its grace.
 */
public final class SafeScheduler extends SafePool implements ScheduledExecutorService {
    final TimerQueue timers;
    final boolean keepsPeriodicAlive;

    SafeScheduler(SchedulerBuilder options, TimerQueue timers, boolean keepsPeriodicAlive) {
        super(options, timers, /* queueIsSupplied= */ false, /* growBeforeQueueing= */ false);
        this.timers = timers;
        this.keepsPeriodicAlive = keepsPeriodicAlive;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        return start(new ScheduledTask<@Nullable Void>(engine, task, null, unit.toNanos(delay)));
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return start(new ScheduledTask<>(engine, task, unit.toNanos(delay)));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return repeat(task, initialDelay, Pace.FIXED_RATE, period, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return repeat(task, initialDelay, Pace.FIXED_DELAY, delay, unit);
    }

    private ScheduledFuture<?> repeat(Runnable task, long initialDelay, Pace pace, long period, TimeUnit unit) {
        requireNonNull(task, "task");
        requireNonNull(unit, "unit");
        if (period <= 0) {
            throw Checks.invalid(pace == Pace.FIXED_RATE ? "period" : "delay", period, "use a time above zero");
        }
        return start(new PeriodicTask(this, task, unit.toNanos(initialDelay), pace, unit.toNanos(period)));
    }

    /** Sets the number of threads. The maximum follows, since a scheduler's size is its core size. */
    @Override
    public void setCorePoolSize(int core) {
        resize(core, Math.max(core, 1));
    }

    @Override
    <T> PoolFuture<T> newFuture(Runnable task, @Nullable T result) {
        return new ScheduledTask<>(engine, task, result, 0);
    }

    @Override
    <T> PoolFuture<T> newFuture(Callable<T> task) {
        return new ScheduledTask<>(engine, task, 0);
    }
}
