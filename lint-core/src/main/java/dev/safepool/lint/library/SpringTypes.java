package dev.safepool.lint.library;

/** The names of Spring's types that the analysis reasons about. */
public final class SpringTypes {
    static final String SPRING = "org.springframework.";
    static final String TASK = SPRING + "core.task.";
    static final String CONCURRENT = SPRING + "scheduling.concurrent.";
    static final String BOOT_TASK = SPRING + "boot.task.";

    public static final String TASK_EXECUTOR = TASK + "TaskExecutor";
    public static final String DECORATOR = "org.springframework.core.task.TaskDecorator";
    public static final String TRIGGER = "org.springframework.scheduling.Trigger";
    public static final String TASK_SCHEDULER = SPRING + "scheduling.TaskScheduler";
    public static final String POOL = CONCURRENT + "ThreadPoolTaskExecutor";
    public static final String SCHEDULER = CONCURRENT + "ThreadPoolTaskScheduler";
    public static final String SIMPLE = TASK + "SimpleAsyncTaskExecutor";
    public static final String SIMPLE_SCHEDULER = CONCURRENT + "SimpleAsyncTaskScheduler";
    public static final String POOL_FACTORY = CONCURRENT + "ThreadPoolExecutorFactoryBean";
    public static final String SCHEDULER_FACTORY = CONCURRENT + "ScheduledExecutorFactoryBean";
    public static final String ADAPTER = CONCURRENT + "ConcurrentTaskExecutor";
    public static final String REDIS_LISTENERS = SPRING + "data.redis.listener.RedisMessageListenerContainer";
    public static final String ASYNC_CONFIGURER = SPRING + "scheduling.annotation.AsyncConfigurer";
    public static final String SCHEDULING_CONFIGURER = SPRING + "scheduling.annotation.SchedulingConfigurer";

    /** The coordinates of safe-pool's starter, without a version. */
    public static final String STARTER = "dev.safepool:safe-pool-spring-boot-starter";

    private SpringTypes() {}
}
