package dev.safepool.spring;

import dev.safepool.PoolListener;
import dev.safepool.SafeScheduler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * A scheduler's recurring jobs: it keeps their places in a full queue, holds them while the context is stopped, and ends
 * them when it closes.
 */
final class Jobs implements PoolListener {
    private static final int LIFTED = Integer.MAX_VALUE - 1;

    /** Weak, since the queue or a worker holds each job for as long as it lives. */
    private final Set<ScheduledFuture<?>> recurring = Collections.newSetFromMap(new WeakHashMap<>());

    /** Its write lock keeps newcomers out while the bound is lifted. */
    private final ReadWriteLock admission = new ReentrantReadWriteLock();

    private boolean paused;
    private int held;

    <F> F admit(Supplier<F> schedule) {
        return holding(admission.readLock(), schedule);
    }

    ScheduledFuture<?> admitPeriodic(Supplier<ScheduledFuture<?>> schedule) {
        ScheduledFuture<?> job = admit(schedule);
        remember(job);
        return job;
    }

    /**
     * A cron job leaves the queue while it runs, and one refusal of its next run would end it for good. So that run may pass
     * the bound, by at most one task for each thread.
     */
    ScheduledFuture<?> admitRun(
            ScheduledFuture<?> job, SafeScheduler scheduler, Supplier<ScheduledFuture<?>> schedule) {
        if (!isKnown(job)) {
            ScheduledFuture<?> firstRun = admit(schedule);
            remember(job);
            return firstRun;
        }
        return holding(admission.writeLock(), () -> {
            if (scheduler.getQueue().remainingCapacity() > 0) {
                return schedule.get();
            }
            int capacity = scheduler.stats().queueCapacity();
            scheduler.setQueueCapacity(LIFTED);
            try {
                return schedule.get();
            } finally {
                if (scheduler.stats().queueCapacity() == LIFTED) { // Or it was resized meanwhile.
                    scheduler.setQueueCapacity(capacity);
                }
            }
        });
    }

    private static <F> F holding(Lock lock, Supplier<F> action) {
        lock.lock();
        try {
            return action.get();
        } finally {
            lock.unlock();
        }
    }

    private synchronized boolean isKnown(ScheduledFuture<?> job) {
        return recurring.contains(job);
    }

    private synchronized void remember(ScheduledFuture<?> job) {
        recurring.add(job);
    }

    private synchronized List<ScheduledFuture<?>> snapshot() {
        return new ArrayList<>(recurring);
    }

    /** A run that has begun goes on. */
    void cancelRecurring() {
        snapshot().forEach(job -> job.cancel(false));
    }

    synchronized void setPaused(boolean paused) {
        this.paused = paused;
        notifyAll();
    }

    synchronized boolean isPaused() {
        return paused;
    }

    /** How many workers are waiting for the pause to end. */
    synchronized int held() {
        return held;
    }

    @Override
    public synchronized void before(Thread worker, Runnable task) {
        held++;
        try {
            while (paused) {
                wait();
            }
        } catch (InterruptedException e) {
            worker.interrupt();
        } finally {
            held--;
        }
    }
}
