package dev.safepool.spring;

import dev.safepool.SafeScheduler;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Shows a {@link SafeScheduler} as the JDK's class, which Spring and its users expect. The inherited pool stays unused. */
final class SchedulerAdapter extends ScheduledThreadPoolExecutor {
    private final SafeScheduler scheduler;
    private final Jobs jobs;

    SchedulerAdapter(SafeScheduler scheduler, Jobs jobs) {
        super(1);
        this.scheduler = scheduler;
        this.jobs = jobs;
    }

    /** Spring's runnable for a cron expression or any other trigger is its own future, and schedules itself after each run. */
    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        Supplier<ScheduledFuture<?>> schedule = () -> scheduler.schedule(ScheduledJob.named(task), delay, unit);
        return task instanceof ScheduledFuture
                ? jobs.admitRun((ScheduledFuture<?>) task, scheduler, schedule)
                : jobs.admit(schedule);
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        return jobs.admit(() -> scheduler.schedule(task, delay, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long initialDelay, long period, TimeUnit unit) {
        return jobs.admitPeriodic(
                () -> scheduler.scheduleAtFixedRate(ScheduledJob.named(task), initialDelay, period, unit));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long initialDelay, long delay, TimeUnit unit) {
        return jobs.admitPeriodic(
                () -> scheduler.scheduleWithFixedDelay(ScheduledJob.named(task), initialDelay, delay, unit));
    }

    // The JDK's execute and submit call schedule.

    @Override
    public void shutdown() {
        scheduler.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return scheduler.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return scheduler.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return scheduler.isTerminating();
    }

    @Override
    public boolean isTerminated() {
        return scheduler.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return scheduler.awaitTermination(timeout, unit);
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return scheduler.getQueue();
    }

    @Override
    public boolean remove(Runnable task) {
        return scheduler.remove(task);
    }

    @Override
    public void purge() {
        scheduler.purge();
    }

    @Override
    public void setCorePoolSize(int size) {
        scheduler.setCorePoolSize(size);
    }

    @Override
    public int getCorePoolSize() {
        return scheduler.getCorePoolSize();
    }

    @Override
    public int getMaximumPoolSize() {
        return scheduler.getMaximumPoolSize();
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        scheduler.setKeepAliveTime(time, unit);
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return scheduler.getKeepAliveTime(unit);
    }

    @Override
    public void allowCoreThreadTimeOut(boolean allowed) {
        scheduler.allowCoreThreadTimeOut(allowed);
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return scheduler.allowsCoreThreadTimeOut();
    }

    @Override
    public void setThreadFactory(ThreadFactory factory) {
        scheduler.setThreadFactory(factory);
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return scheduler.getThreadFactory();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        scheduler.setRejectedExecutionHandler(handler);
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return scheduler.getRejectedExecutionHandler();
    }

    @Override
    public boolean prestartCoreThread() {
        return scheduler.prestartCoreThread();
    }

    @Override
    public int prestartAllCoreThreads() {
        return scheduler.prestartAllCoreThreads();
    }

    @Override
    public int getPoolSize() {
        return scheduler.getPoolSize();
    }

    @Override
    public int getActiveCount() {
        return scheduler.getActiveCount();
    }

    @Override
    public int getLargestPoolSize() {
        return scheduler.getLargestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return scheduler.getTaskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return scheduler.getCompletedTaskCount();
    }

    @Override
    public String toString() {
        return scheduler.toString();
    }

    @Override
    public boolean getRemoveOnCancelPolicy() {
        return true;
    }
}
