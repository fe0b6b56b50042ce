package dev.safepool.spring;

import static dev.safepool.spring.Settings.BOOT_CORE_SIZE;
import static dev.safepool.spring.Settings.EXECUTION;
import static dev.safepool.spring.Settings.SCHEDULING;
import static dev.safepool.spring.Settings.orElse;
import static java.util.Objects.requireNonNull;

import dev.safepool.SafePool;
import dev.safepool.spring.SafePoolProperties.WhenFull;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Makes the pools from the application's properties. {@link PoolBeans} names its factory methods. */
final class PoolFactory {
    static final String BEAN_NAME = "safePoolFactory";

    private static final Log log = LogFactory.getLog(PoolFactory.class);

    private final ApplicationContext context;
    private final PoolLifecycle lifecycle;
    private final Settings settings;
    private final TaskDecorator callerContext;

    PoolFactory(ApplicationContext context, PoolLifecycle lifecycle) {
        this.context = context;
        this.lifecycle = lifecycle;
        this.settings = new Settings(context.getEnvironment());
        this.callerContext = CallerContext.carrier(settings.own().isPropagateContext());
    }

    ThreadPoolTaskExecutor executor() {
        SimpleAsyncSettings simple = simpleSettings(BootBuilder.EXECUTOR);
        SafeTaskExecutor executor = new SafeTaskExecutor(
                new PoolRecipe(
                        PoolBeans.EXECUTOR,
                        EXECUTION + "pool",
                        settings.own().getExecution(),
                        simple != null && simple.blocks() ? WhenFull.BLOCK : WhenFull.REJECT),
                () -> manage(PoolBeans.EXECUTOR, EXECUTION, grace(EXECUTION, simple)));
        executor.setTaskDecorator(TaskDecorators.all(context));
        BootBuilder.EXECUTOR.configure(context, executor);
        if (simple != null) {
            simple.applyTo(executor);
            executor.keepThreadPerTask(simple.threads());
            if (!simple.concurrencyLimit().isPresent()
                    && executor.getCorePoolSize() == BOOT_CORE_SIZE
                    && executor.getMaxPoolSize() == BOOT_CORE_SIZE) {
                log.warn("Only " + BOOT_CORE_SIZE + " tasks run at once, although their threads are virtual. Set "
                        + EXECUTION + "simple.concurrency-limit to allow more.");
            }
        } else if (GuestBeans.isGuest(context.getAutowireCapableBeanFactory(), PoolBeans.EXECUTOR)
                || AsyncRouting.mayLackExecutor(context)) {
            CustomizableThreadFactory workers = new CustomizableThreadFactory(executor.getThreadNamePrefix());
            workers.setDaemon(executor.isDaemon());
            executor.keepThreadPerTask(workers);
        }
        return executor;
    }

    ThreadPoolTaskScheduler scheduler() {
        SimpleAsyncSettings simple = simpleSettings(BootBuilder.SCHEDULER);
        SafeTaskScheduler scheduler = new SafeTaskScheduler(
                settings.own().getScheduling(),
                () -> manage(PoolBeans.SCHEDULER, SCHEDULING, grace(SCHEDULING, simple)));
        scheduler.setTaskDecorator(TaskDecorators.all(context));
        BootBuilder.SCHEDULER.configure(context, scheduler);
        if (simple != null) {
            simple.applyTo(scheduler);
        }
        return scheduler;
    }

    SafePool pool(String name) {
        SafePoolProperties.Pool given = settings.pool(name);
        Sizes sizes = settings.sizes(name);
        String prefix = orElse(given.getThreadNamePrefix(), name + "-");
        ThreadFactory threads = settings.virtual ? VirtualThreads.named(prefix) : new CustomizableThreadFactory(prefix);
        ManagedPool managed =
                manage(name, EXECUTION, orElse(given.getAwaitTerminationPeriod(), settings.grace(EXECUTION)));
        return new PoolRecipe(name, Settings.propertiesOf(name), given, WhenFull.REJECT)
                .build(
                        requireNonNull(sizes.core),
                        orElse(sizes.max, Integer.MAX_VALUE),
                        orElse(sizes.queueCapacity, Integer.MAX_VALUE),
                        builder -> managed.build(
                                builder.keepAlive(given.getKeepAlive())
                                        .allowCoreTimeout(given.isAllowCoreThreadTimeout()),
                                threads,
                                TaskDecorators.all(context)));
    }

    private @Nullable SimpleAsyncSettings simpleSettings(BootBuilder builder) {
        return settings.virtual ? new SimpleAsyncSettings(builder, context) : null;
    }

    private Duration grace(String prefix, @Nullable SimpleAsyncSettings simple) {
        return simple != null && simple.cancelsOnClose() ? Duration.ZERO : settings.grace(prefix);
    }

    private ManagedPool manage(String name, String prefix, Duration grace) {
        boolean cancelsAll = settings.virtual && settings.isOn(prefix + "simple.cancel-remaining-tasks-on-close");
        return new ManagedPool(
                name, cancelsAll ? Duration.ZERO : grace, settings.backlog(prefix), lifecycle, callerContext);
    }
}
