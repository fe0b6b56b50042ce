package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;

/** Spring's executors and annotations. */
final class SpringModel implements LibraryModel {
    private static final String SPRING = "org.springframework.";
    private static final String TASK = SPRING + "core.task.";
    private static final String CONCURRENT = SPRING + "scheduling.concurrent.";
    private static final String ASYNC_EXECUTOR = TASK + "AsyncTaskExecutor";
    private static final String SIMPLE = TASK + "SimpleAsyncTaskExecutor";
    private static final String POOL = CONCURRENT + "ThreadPoolTaskExecutor";
    private static final String SCHEDULER = CONCURRENT + "ThreadPoolTaskScheduler";
    private static final String TASK_SCHEDULER = SPRING + "scheduling.TaskScheduler";

    @Override
    public void describe(Facts facts) {
        executors(facts);
        // Helpers such as Hutool's SpringUtil repeat these.
        facts.type(MethodPattern.ANYONE).does("getBean createBean", ContainerRole.LOOKS_UP_BY_CLASS);
        facts.type(SPRING + "context.annotation.Bean").is(AnnotationRole.BEAN);
        facts.types(SPRING + "beans.factory.annotation.", "Value Autowired").is(AnnotationRole.INJECTS);
        facts.type(SPRING + "boot.context.properties.ConfigurationProperties").is(AnnotationRole.BINDS_PROPERTIES);
        facts.type(SPRING + "jdbc.core.JdbcTemplate").does("query* update batchUpdate execute", EffectRole.BLOCKS);
        facts.type(SPRING + "web.client.RestTemplate").does("getFor* postFor* exchange", EffectRole.BLOCKS);
    }

    private static void executors(Facts facts) {
        facts.type(TASK + "TaskExecutor").extend(Types.EXECUTOR);
        facts.type(ASYNC_EXECUTOR)
                .extend(TASK + "TaskExecutor")
                .does("submit submitListenable submitCompletable", TaskRole.SUBMITS);
        facts.type(TASK + "AsyncListenableTaskExecutor").extend(ASYNC_EXECUTOR);
        facts.type(TASK_SCHEDULER).extend();
        facts.type(CONCURRENT + "CustomizableThreadFactory").extend(Types.THREAD_FACTORY);
        facts.type(POOL)
                .extend(ASYNC_EXECUTOR)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_POOL)
                .returns("getThreadPoolExecutor", Types.THREAD_POOL)
                .does("getThreadPoolExecutor", PoolRole.UNWRAPS)
                .does("setCorePoolSize/1", PoolRole.SETS_CORE)
                .does("getCorePoolSize getMaxPoolSize", PoolRole.READS_SIZE)
                .does("createQueue", PoolRole.MAKES_QUEUE)
                .sets("setMaxPoolSize/1", Setting.MAX)
                .sets("setQueueCapacity/1", Setting.CAPACITY)
                .sets("setKeepAliveSeconds/1", Setting.KEEP_ALIVE)
                .sets("setAllowCoreThreadTimeOut/1", Setting.CORE_TIMEOUT);
        facts.type(SIMPLE)
                .extend(ASYNC_EXECUTOR)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SIMPLE, Setting.NAME)
                .constant("UNBOUNDED_CONCURRENCY", -1)
                .sets("setConcurrencyLimit/1", Setting.MAX);
        facts.type(SCHEDULER)
                .extend(ASYNC_EXECUTOR, TASK_SCHEDULER)
                .makesPool(CONSTRUCTOR, PoolKind.SPRING_SCHEDULER)
                .returns("getScheduledExecutor", Types.SCHEDULED_SERVICE)
                .returns("getScheduledThreadPoolExecutor", Types.SCHEDULED_POOL)
                .does("getScheduledExecutor getScheduledThreadPoolExecutor", PoolRole.UNWRAPS)
                .sets("setPoolSize/1", Setting.THREADS);
        facts.type(POOL, SIMPLE, SCHEDULER)
                .does("shutdown destroy close", PoolRole.SHUTS_DOWN)
                .does("setVirtualThreads", PoolRole.USES_VIRTUAL_THREADS)
                .does(
                        "initialize afterPropertiesSet setQueueCapacity setThreadNamePrefix setRejectedExecutionHandler",
                        PoolRole.SETS_UP)
                .sets("setThreadNamePrefix/1 setBeanName/1", Setting.NAME);
    }
}
