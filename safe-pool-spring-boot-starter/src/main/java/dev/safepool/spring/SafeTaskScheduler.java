package dev.safepool.spring;

import dev.safepool.SafePool;
import dev.safepool.SafeScheduler;
import dev.safepool.SchedulerBuilder;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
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
                    .stallAfter(properties.getStallAfter())
                    .decorate(task -> TaskDecorators.apply(decorator, task));
            PoolRecipe.keepCustomHandler(builder, handler);
            return management.get().build(builder, threads);
        } catch (IllegalArgumentException refusal) {
            throw PoolPropertyException.refused(
                    PoolBeans.SCHEDULER, "safe-pool.scheduling.* or spring.task.scheduling.pool.size", refusal);
        }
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
