package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import dev.safepool.SafePool;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Makes the pools from the application's properties. {@link PoolBeans} names its factory methods. */
final class PoolFactory {
    static final String BEAN_NAME = "safePoolFactory";

    private static final Log log = LogFactory.getLog(PoolFactory.class);
    private static final String EXECUTION = "spring.task.execution.";
    private static final String SCHEDULING = "spring.task.scheduling.";
    private static final int BOOT_CORE_SIZE = 8;

    /** Boot starts a virtual thread for each run of a job, so jobs that block must not come to share one. */
    private static final int VIRTUAL_SCHEDULER_THREADS = 256;

    private final ApplicationContext context;
    private final SafePoolProperties properties;
    private final PoolLifecycle lifecycle;
    private final Binder binder;
    private final boolean virtual;

    PoolFactory(ApplicationContext context, SafePoolProperties properties, PoolLifecycle lifecycle) {
        this.context = context;
        this.properties = properties;
        this.lifecycle = lifecycle;
        this.binder = Binder.get(context.getEnvironment());
        this.virtual = VirtualThreads.AVAILABLE && isOn("spring.threads.virtual.enabled");
    }

    static String propertiesOf(String pool) {
        return SafePoolProperties.PREFIX + ".pools." + pool;
    }

    ThreadPoolTaskExecutor executor() {
        Integer limit = concurrencyLimit(EXECUTION);
        // At its concurrency limit, Boot's executor of virtual threads makes the submitter wait unless told otherwise.
        boolean blocks = limit != null && !isOn(EXECUTION + "simple.reject-tasks-when-limit-reached");
        SafeTaskExecutor executor = new SafeTaskExecutor(
                new PoolRecipe(
                        PoolBeans.EXECUTOR,
                        EXECUTION + "pool",
                        properties.getExecution(),
                        blocks ? SafePoolProperties.WhenFull.BLOCK : SafePoolProperties.WhenFull.REJECT),
                () -> manage(PoolBeans.EXECUTOR, EXECUTION, null));
        executor.setTaskDecorator(TaskDecorators.all(context));
        BootBuilder.EXECUTOR.configure(context, executor);
        if (limit != null) {
            executor.setMaxPoolSize(limit);
            executor.setCorePoolSize(limit);
        }
        if (virtual) {
            executor.setThreadFactory(VirtualThreads.named(executor.getThreadNamePrefix()));
            if (limit == null
                    && executor.getCorePoolSize() == BOOT_CORE_SIZE
                    && executor.getMaxPoolSize() == BOOT_CORE_SIZE) {
                log.warn("Only " + BOOT_CORE_SIZE + " tasks run at once, although their threads are virtual. Set "
                        + EXECUTION + "simple.concurrency-limit to allow more.");
            }
        }
        return executor;
    }

    ThreadPoolTaskScheduler scheduler() {
        SafeTaskScheduler scheduler =
                new SafeTaskScheduler(properties.getScheduling(), () -> manage(PoolBeans.SCHEDULER, SCHEDULING, null));
        scheduler.setTaskDecorator(TaskDecorators.all(context));
        BootBuilder.SCHEDULER.configure(context, scheduler);
        if (virtual) {
            Integer limit = concurrencyLimit(SCHEDULING);
            scheduler.setPoolSize(limit != null ? limit : VIRTUAL_SCHEDULER_THREADS);
            scheduler.setThreadFactory(VirtualThreads.named(scheduler.getThreadNamePrefix()));
        }
        return scheduler;
    }

    SafePool pool(String name) {
        SafePoolProperties.Pool given = requireNonNull(properties.getPools().get(name));
        int max = orElse(given.getMaxSize(), Integer.MAX_VALUE);
        String prefix = orElse(given.getThreadNamePrefix(), name + "-");
        ThreadFactory threads = virtual ? VirtualThreads.named(prefix) : new CustomizableThreadFactory(prefix);
        TaskDecorator decorator = TaskDecorators.all(context);
        ManagedPool managed = manage(name, EXECUTION, given.getAwaitTerminationPeriod());
        return new PoolRecipe(name, propertiesOf(name), given, SafePoolProperties.WhenFull.REJECT)
                .build(
                        orElse(given.getCoreSize(), Math.min(BOOT_CORE_SIZE, max)),
                        max,
                        orElse(given.getQueueCapacity(), Integer.MAX_VALUE),
                        builder -> managed.build(
                                builder.keepAlive(given.getKeepAlive())
                                        .allowCoreTimeout(given.isAllowCoreThreadTimeout())
                                        .decorate(decorator::decorate),
                                threads));
    }

    private ManagedPool manage(String name, String prefix, @Nullable Duration ownGrace) {
        Duration grace = ownGrace != null
                ? ownGrace
                : binder.bind(prefix + "shutdown.await-termination-period", Duration.class)
                        .orElseGet(() -> binder.bind("spring.lifecycle.timeout-per-shutdown-phase", Duration.class)
                                .orElse(Duration.ofSeconds(30)));
        ManagedPool.Backlog backlog = binder.bind(prefix + "shutdown.await-termination", Boolean.class)
                .map(awaits -> awaits ? ManagedPool.Backlog.RUN_WITH_TIMERS : ManagedPool.Backlog.CANCEL)
                .orElse(ManagedPool.Backlog.RUN);
        boolean cancelsAll = virtual && isOn(prefix + "simple.cancel-remaining-tasks-on-close");
        return new ManagedPool(name, cancelsAll ? Duration.ZERO : grace, backlog, lifecycle);
    }

    /** As in Boot, it counts only for virtual threads, and a negative one is none. */
    private @Nullable Integer concurrencyLimit(String prefix) {
        int limit = virtual
                ? binder.bind(prefix + "simple.concurrency-limit", Integer.class)
                        .orElse(-1)
                : -1;
        return limit < 0 ? null : limit;
    }

    private boolean isOn(String property) {
        return binder.bind(property, Boolean.class).orElse(false);
    }

    private static <T> T orElse(@Nullable T given, T absent) {
        return given != null ? given : absent;
    }
}
