package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;
import static dev.safepool.lint.library.SpringTypes.BOOT_TASK;
import static dev.safepool.lint.library.SpringTypes.CONCURRENT;
import static dev.safepool.lint.library.SpringTypes.POOL;
import static dev.safepool.lint.library.SpringTypes.SCHEDULER;
import static dev.safepool.lint.library.SpringTypes.SIMPLE;
import static dev.safepool.lint.library.SpringTypes.SPRING;
import static dev.safepool.lint.library.SpringTypes.TASK;
import static dev.safepool.lint.library.SpringTypes.TASK_EXECUTOR;
import static dev.safepool.lint.library.SpringTypes.TASK_SCHEDULER;

/** Spring's executors and annotations. */
final class SpringModel implements LibraryModel {
    private static final String ASYNC_EXECUTOR = TASK + "AsyncTaskExecutor";

    @Override
    public void describe(Facts facts) {
        interfaces(facts);
        executors(facts);
        otherMakers(facts);
        builders(facts);
        contexts(facts);
        // Helpers such as Hutool's SpringUtil repeat these.
        facts.type(MethodPattern.ANYONE).does("getBean createBean", ContainerRole.LOOKS_UP_BY_CLASS);
        facts.type(SPRING + "context.annotation.Bean").is(AnnotationRole.BEAN);
        facts.type(SPRING + "context.annotation.Primary").is(AnnotationRole.PRIMARY);
        facts.type(SPRING + "beans.factory.annotation.Qualifier").is(AnnotationRole.QUALIFIES);
        facts.type(SPRING + "scheduling.annotation.Async").is(AnnotationRole.RUNS_ELSEWHERE);
        facts.types(SPRING + "beans.factory.annotation.", "Value Autowired").is(AnnotationRole.INJECTS);
        facts.type(SPRING + "boot.context.properties.ConfigurationProperties").is(AnnotationRole.BINDS_PROPERTIES);
    }

    private static void contexts(Facts facts) {
        facts.type(SPRING + "security.core.context.SecurityContextHolder")
                .is(TypeRole.CONTEXT_HOLDER)
                .does("getContext/0", ThreadRole.READS_CONTEXT)
                .does("setContext/1 setAuthentication/1", ThreadRole.SETS_CONTEXT);
        facts.type(SPRING + "web.context.request.RequestContextHolder")
                .is(TypeRole.CONTEXT_HOLDER)
                .does("getRequestAttributes/0 currentRequestAttributes/0", ThreadRole.READS_CONTEXT)
                .does("setRequestAttributes", ThreadRole.SETS_CONTEXT);
        facts.type(
                        SPRING + "transaction.annotation.Transactional",
                        "javax.transaction.Transactional",
                        "jakarta.transaction.Transactional")
                .is(AnnotationRole.TRANSACTIONAL);
        facts.type(POOL).does("setTaskDecorator/1", PoolRole.DECORATES_TASKS);
    }

    private static void interfaces(Facts facts) {
        facts.type(TASK_EXECUTOR).extend(Types.EXECUTOR);
        facts.type(ASYNC_EXECUTOR)
                .extend(TASK_EXECUTOR)
                .does("submit submitListenable submitCompletable", TaskRole.SUBMITS);
        facts.types(
                        SPRING,
                        "core.task.AsyncListenableTaskExecutor scheduling.SchedulingTaskExecutor"
                                + " core.task.VirtualThreadTaskExecutor core.task.support.TaskExecutorAdapter"
                                + " security.task.DelegatingSecurityContextAsyncTaskExecutor")
                .extend(ASYNC_EXECUTOR);
        facts.type(TASK + "SyncTaskExecutor").extend(TASK_EXECUTOR);
        facts.type(TASK_SCHEDULER).extend();
        facts.types(SPRING + "scheduling.support.", "CronTrigger PeriodicTrigger")
                .extend(SpringTypes.TRIGGER);
        facts.type(SpringTypes.SIMPLE_SCHEDULER, CONCURRENT + "ConcurrentTaskScheduler")
                .extend(ASYNC_EXECUTOR, TASK_SCHEDULER);
        facts.type(CONCURRENT + "CustomizableThreadFactory").extend(Types.THREAD_FACTORY);
        facts.type(SpringTypes.ASYNC_CONFIGURER).does("getAsyncExecutor/0", PoolRole.SUPPLIES_EXECUTOR);
        facts.type(SpringTypes.ASYNC_CONFIGURER + "Support").extend(SpringTypes.ASYNC_CONFIGURER);
        facts.type(SpringTypes.SCHEDULING_CONFIGURER);
    }

    private static void executors(Facts facts) {
        facts.type(POOL)
                .extend(ASYNC_EXECUTOR)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_POOL)
                .returns("getThreadPoolExecutor", Types.THREAD_POOL)
                .does("getThreadPoolExecutor", PoolRole.UNWRAPS)
                .does("setCorePoolSize/1", PoolRole.SETS_CORE)
                .does("getCorePoolSize getMaxPoolSize", PoolRole.READS_SIZE)
                .does("createQueue initializeExecutor", PoolRole.MAKES_QUEUE)
                .sets("setMaxPoolSize/1", Setting.MAX)
                .sets("setQueueCapacity/1", Setting.CAPACITY)
                .sets("setKeepAliveSeconds/1", Setting.KEEP_ALIVE)
                .sets("setAllowCoreThreadTimeOut/1", Setting.CORE_TIMEOUT);
        facts.type(SIMPLE)
                .extend(ASYNC_EXECUTOR)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SIMPLE, Setting.NAME)
                .constant("UNBOUNDED_CONCURRENCY", -1)
                .constant("NO_CONCURRENCY", 0)
                .sets("setConcurrencyLimit/1", Setting.MAX);
        facts.type(SCHEDULER)
                .extend(ASYNC_EXECUTOR, TASK_SCHEDULER)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SCHEDULER)
                .returns("getScheduledExecutor", Types.SCHEDULED_SERVICE)
                .returns("getScheduledThreadPoolExecutor", Types.SCHEDULED_POOL)
                .does("getScheduledExecutor getScheduledThreadPoolExecutor", PoolRole.UNWRAPS)
                .does("createExecutor/3", PoolRole.MAKES_QUEUE)
                .sets("setPoolSize/1", Setting.THREADS);
        facts.type(POOL, SCHEDULER).does("initialize/0 afterPropertiesSet/0", PoolRole.INITIALIZES);
        facts.type(POOL, SIMPLE, SCHEDULER)
                .does("shutdown destroy close", PoolRole.SHUTS_DOWN)
                .does(
                        "initialize afterPropertiesSet setQueueCapacity setThreadNamePrefix setRejectedExecutionHandler",
                        PoolRole.SETS_UP)
                .sets("setVirtualThreads/1", Setting.VIRTUAL)
                .sets("setThreadNamePrefix/1 setBeanName/1", Setting.NAME);
    }

    private static void otherMakers(Facts facts) {
        facts.type(SpringTypes.POOL_FACTORY).extend().makesPool(CONSTRUCTOR, PoolKind.SPRING_POOL);
        facts.type(SpringTypes.SCHEDULER_FACTORY).extend().makesPool(CONSTRUCTOR, PoolKind.SPRING_SCHEDULER);
        facts.type(SpringTypes.ADAPTER)
                .extend(ASYNC_EXECUTOR)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SINGLE)
                .does("new/1 setConcurrentExecutor/1", PoolRole.REPLACES_POOL);
        facts.type(SpringTypes.REDIS_LISTENERS)
                .is(TypeRole.NAMES_ITS_THREADS, TypeRole.RECEIVES_MESSAGES)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SIMPLE)
                .does("setTaskExecutor/1", PoolRole.REPLACES_POOL);
    }

    private static void builders(Facts facts) {
        builder(facts, "ThreadPoolTaskExecutorBuilder", POOL, PoolKind.SPRING_POOL);
        builder(facts, "TaskExecutorBuilder", POOL, PoolKind.SPRING_POOL);
        builder(facts, "ThreadPoolTaskSchedulerBuilder", SCHEDULER, PoolKind.SPRING_SCHEDULER);
        builder(facts, "TaskSchedulerBuilder", SCHEDULER, PoolKind.SPRING_SCHEDULER);
        builder(facts, "SimpleAsyncTaskExecutorBuilder", SIMPLE, PoolKind.SPRING_SIMPLE);
    }

    private static void builder(Facts facts, String name, String product, PoolKind kind) {
        facts.type(BOOT_TASK + name)
                .extend()
                .is(TypeRole.POOL_BUILDER)
                .makesPool("build", kind)
                .returns("*", BOOT_TASK + name)
                .returns("build configure", product)
                .does("customizers additionalCustomizers", PoolRole.CONFIGURES)
                .sets("corePoolSize/1", Setting.CORE)
                .sets("maxPoolSize/1 concurrencyLimit/1", Setting.MAX)
                .sets("poolSize/1", Setting.THREADS)
                .sets("virtualThreads/1", Setting.VIRTUAL)
                .sets("threadNamePrefix/1", Setting.NAME);
    }
}
