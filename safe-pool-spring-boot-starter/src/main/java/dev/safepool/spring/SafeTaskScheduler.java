package dev.safepool.spring;

import dev.safepool.SafePool;
import dev.safepool.SafeScheduler;
import dev.safepool.SchedulerBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** The bean {@code taskScheduler}. It is of Boot's type, but a {@link SafeScheduler} runs its jobs. */
@SuppressWarnings("serial")
public class SafeTaskScheduler extends ThreadPoolTaskScheduler {
    private final SafePoolProperties.Scheduling properties;
    private final Supplier<ManagedPool> management;
    private volatile @Nullable TaskDecorator decorator;

    SafeTaskScheduler(SafePoolProperties.Scheduling properties, Supplier<ManagedPool> management) {
        this.properties = properties;
        this.management = management;
    }

    @Override
    protected ScheduledExecutorService createExecutor(
            int size, ThreadFactory threads, RejectedExecutionHandler handler) {
        try {
            SchedulerBuilder builder = SafePool.scheduler(PoolBeans.SCHEDULER)
                    .threads(size)
                    .queueCapacity(properties.getQueueCapacity())
                    .stallAfter(properties.getStallAfter());
            PoolRecipe.keepCustomHandler(builder, handler);
            return management.get().build(builder, threads, task -> TaskDecorators.apply(decorator, task));
        } catch (IllegalArgumentException refusal) {
            throw PoolPropertyException.refused(
                    PoolBeans.SCHEDULER, "safe-pool.scheduling.* or spring.task.scheduling.pool.size", refusal);
        }
    }

    // Spring 5 leads all calls to the methods with a Date or a long, and Spring 6 to the others.

    @Override
    public @Nullable ScheduledFuture<?> schedule(Runnable job, Trigger trigger) {
        return super.schedule(ScheduledJob.counted(job), trigger);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable job, Instant start) {
        return super.schedule(ScheduledJob.counted(job), start);
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable job, Date start) {
        return super.schedule(ScheduledJob.counted(job), start);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable job, Instant start, Duration period) {
        return super.scheduleAtFixedRate(ScheduledJob.counted(job), start, period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable job, Duration period) {
        return super.scheduleAtFixedRate(ScheduledJob.counted(job), period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable job, Date start, long period) {
        return super.scheduleAtFixedRate(ScheduledJob.counted(job), start, period);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable job, long period) {
        return super.scheduleAtFixedRate(ScheduledJob.counted(job), period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable job, Instant start, Duration delay) {
        return super.scheduleWithFixedDelay(ScheduledJob.counted(job), start, delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable job, Duration delay) {
        return super.scheduleWithFixedDelay(ScheduledJob.counted(job), delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable job, Date start, long delay) {
        return super.scheduleWithFixedDelay(ScheduledJob.counted(job), start, delay);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable job, long delay) {
        return super.scheduleWithFixedDelay(ScheduledJob.counted(job), delay);
    }

    /** Overrides a method of Spring 6.2. */
    public void setTaskDecorator(TaskDecorator decorator) {
        this.decorator = decorator;
    }

    /** Overrides a method of Spring 6.1, which would refuse timers to the tasks that are still being drained. */
    protected void initiateEarlyShutdown() {}

    /** Leaves the scheduler to {@link PoolLifecycle}, as Spring would interrupt its jobs. */
    @Override
    public void destroy() {}
}
