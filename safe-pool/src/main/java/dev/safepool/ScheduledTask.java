package dev.safepool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A future with a time at which it is due. It runs once; {@link PeriodicTask} repeats. */
class ScheduledTask<V> extends PoolFuture<V> implements RunnableScheduledFuture<V> {
    private long firstDueAt;

    ScheduledTask(Engine engine, Callable<V> task, long delayNanos) {
        super(engine, task);
        firstDueAt = System.nanoTime() + clamp(delayNanos);
    }

    ScheduledTask(Engine engine, Runnable task, @Nullable V result, long delayNanos) {
        super(engine, task, result);
        firstDueAt = System.nanoTime() + clamp(delayNanos);
    }

    static long clamp(long delayNanos) {
        return Math.max(0, Math.min(delayNanos, DelayedQueue.LONGEST_DELAY));
    }

    /** In {@link System#nanoTime} terms. Changes only while the task is out of the queue. */
    long dueAt() {
        return firstDueAt;
    }

    @Override
    public boolean isPeriodic() {
        return false;
    }

    @Override
    public final long getDelay(TimeUnit unit) {
        return unit.convert(dueAt() - System.nanoTime(), NANOSECONDS);
    }

    @Override
    public final int compareTo(Delayed other) {
        if (other instanceof ScheduledTask) {
            return Long.signum(dueAt() - ((ScheduledTask<?>) other).dueAt());
        }
        return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
    }
}
