package dev.safepool.lint.library;

import java.util.List;

/** The names of the library types that the analysis reasons about. */
public final class Types {
    static final String CONCURRENT = "java.util.concurrent.";

    public static final String OBJECT = "java.lang.Object";
    public static final String STRING = "java.lang.String";
    public static final String THREAD = "java.lang.Thread";
    public static final String RUNNABLE = "java.lang.Runnable";
    public static final String THROWABLE = "java.lang.Throwable";
    public static final String EXCEPTION = "java.lang.Exception";
    public static final String RUNTIME_EXCEPTION = "java.lang.RuntimeException";
    public static final String INTERRUPTED = "java.lang.InterruptedException";
    public static final String THREAD_LOCAL = "java.lang.ThreadLocal";
    public static final String ERROR = "java.lang.Error";
    public static final String ITERABLE = "java.lang.Iterable";
    public static final String ENUM = "java.lang.Enum";
    public static final String OWNED_LOCK = "java.util.concurrent.locks.ReentrantLock";
    public static final String AUTO_CLOSEABLE = "java.lang.AutoCloseable";
    public static final String OPTIONAL = "java.util.Optional";
    public static final String COLLECTION = "java.util.Collection";
    public static final String TIMER = "java.util.Timer";
    public static final String STREAM = "java.util.stream.BaseStream";
    public static final String EXECUTOR = CONCURRENT + "Executor";
    public static final String EXECUTORS = CONCURRENT + "Executors";
    public static final String EXECUTOR_SERVICE = CONCURRENT + "ExecutorService";
    public static final String SCHEDULED_SERVICE = CONCURRENT + "ScheduledExecutorService";
    public static final String THREAD_POOL = CONCURRENT + "ThreadPoolExecutor";
    public static final String SCHEDULED_POOL = CONCURRENT + "ScheduledThreadPoolExecutor";
    public static final String FORK_JOIN_POOL = CONCURRENT + "ForkJoinPool";
    public static final String THREAD_FACTORY = CONCURRENT + "ThreadFactory";
    public static final String REJECTION_HANDLER = CONCURRENT + "RejectedExecutionHandler";
    public static final String REJECTION = CONCURRENT + "RejectedExecutionException";
    public static final String BLOCKING_QUEUE = CONCURRENT + "BlockingQueue";
    public static final String CALLABLE = CONCURRENT + "Callable";
    public static final String FUTURE = CONCURRENT + "Future";
    public static final String COMPLETION_STAGE = CONCURRENT + "CompletionStage";
    public static final String COMPLETABLE_FUTURE = CONCURRENT + "CompletableFuture";
    public static final String COMPLETION_SERVICE = CONCURRENT + "CompletionService";
    public static final String SEMAPHORE = CONCURRENT + "Semaphore";
    public static final String LATCH = CONCURRENT + "CountDownLatch";
    public static final String TIME_UNIT = CONCURRENT + "TimeUnit";

    public static final String SAFE_POOL = "dev.safepool.SafePool";
    public static final String SAFE_SCHEDULER = "dev.safepool.SafeScheduler";
    public static final String SAFE_POOLS = "dev.safepool.SafePools";
    public static final String BOUNDED_QUEUES = "dev.safepool.BoundedQueues";
    public static final String OVERLOAD = "dev.safepool.Overload";
    public static final String NAMED_THREAD_FACTORY = "dev.safepool.NamedThreadFactory";

    /** The JDK's types that a variable for a pool can have. */
    public static final List<String> POOLS =
            List.of(EXECUTOR, EXECUTOR_SERVICE, SCHEDULED_SERVICE, THREAD_POOL, SCHEDULED_POOL, FORK_JOIN_POOL);

    private Types() {}

    public static String simpleName(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    /** The name that a type had before a build shaded its library into another package. */
    public static String unshaded(String type) {
        for (String library :
                List.of(".com.google.common.", ".io.netty.", ".org.apache.commons.lang3.", ".org.apache.zookeeper.")) {
            int at = type.indexOf(library);
            if (at >= 0) {
                return type.substring(at + 1);
            }
        }
        return type;
    }
}
