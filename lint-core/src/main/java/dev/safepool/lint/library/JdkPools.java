package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;
import static dev.safepool.lint.library.Setting.CORE;
import static dev.safepool.lint.library.Setting.CORE_TIMEOUT;
import static dev.safepool.lint.library.Setting.FACTORY;
import static dev.safepool.lint.library.Setting.FACTORY_OR_HANDLER;
import static dev.safepool.lint.library.Setting.HANDLER;
import static dev.safepool.lint.library.Setting.KEEP_ALIVE;
import static dev.safepool.lint.library.Setting.MAX;
import static dev.safepool.lint.library.Setting.QUEUE;
import static dev.safepool.lint.library.Setting.THREADS;
import static dev.safepool.lint.library.Setting.TIME_UNIT;
import static dev.safepool.lint.library.Types.CONCURRENT;

/** The JDK's pools, queues, futures and threads. */
final class JdkPools implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        creation(facts);
        control(facts);
        tasks(facts);
        queues(facts);
        threads(facts);
    }

    private static void creation(Facts facts) {
        facts.type(Types.EXECUTORS)
                .makesPool("newFixedThreadPool", PoolKind.FIXED, THREADS, FACTORY)
                .makesPool("newSingleThreadExecutor", PoolKind.SINGLE, FACTORY)
                .makesPool("newCachedThreadPool", PoolKind.CACHED, FACTORY)
                .makesPool("newScheduledThreadPool", PoolKind.SCHEDULER, THREADS, FACTORY)
                .makesPool("newSingleThreadScheduledExecutor", PoolKind.SINGLE_SCHEDULER, FACTORY)
                .makesPool("newWorkStealingPool", PoolKind.WORK_STEALING, THREADS)
                .makesPool("newVirtualThreadPerTaskExecutor", PoolKind.THREAD_PER_TASK)
                .makesPool("newThreadPerTaskExecutor", PoolKind.THREAD_PER_TASK, FACTORY)
                .does(
                        "unconfigurableExecutorService unconfigurableScheduledExecutorService callable",
                        ContainerRole.STANDS_FOR_ARGUMENT);
        facts.type(Types.THREAD_POOL)
                .makesPool(
                        CONSTRUCTOR,
                        PoolKind.PLAIN,
                        CORE,
                        MAX,
                        KEEP_ALIVE,
                        TIME_UNIT,
                        QUEUE,
                        FACTORY_OR_HANDLER,
                        HANDLER);
        facts.type(Types.SCHEDULED_POOL)
                .makesPool(CONSTRUCTOR, PoolKind.SCHEDULER, THREADS, FACTORY_OR_HANDLER, HANDLER);
        facts.type(Types.FORK_JOIN_POOL)
                .makesPool(CONSTRUCTOR, PoolKind.FORK_JOIN, THREADS)
                .does("commonPool", PoolRole.COMMON_POOL);
        facts.type(Types.COMPLETION_SERVICE).does(CONSTRUCTOR, PoolRole.WRAPS, PoolRole.BORROWS);
    }

    private static void control(Facts facts) {
        facts.type(Types.EXECUTOR_SERVICE)
                .does("shutdown shutdownNow close", PoolRole.SHUTS_DOWN)
                .does("awaitTermination", PoolRole.AWAITS_TERMINATION)
                .does("isTerminated", PoolRole.TESTS_TERMINATION)
                .does("isShutdown", PoolRole.TESTS_SHUTDOWN)
                .does("newTaskFor", PoolRole.WRAPS_TASK);
        facts.type(Types.EXECUTOR).does("setRejectedExecutionHandler", PoolRole.SETS_HANDLER);
        facts.type(Types.THREAD_POOL)
                .sets("setCorePoolSize/1", CORE)
                .sets("setMaximumPoolSize/1", MAX)
                .sets("setKeepAliveTime/2", KEEP_ALIVE)
                .sets("allowCoreThreadTimeOut/1", CORE_TIMEOUT)
                .sets("setThreadFactory/1", FACTORY)
                .sets("setRejectedExecutionHandler/1", HANDLER)
                .does("setCorePoolSize/1", PoolRole.SETS_CORE)
                .does("getCorePoolSize getMaximumPoolSize", PoolRole.READS_SIZE)
                .does("getQueue", PoolRole.READS_QUEUE)
                .does("purge remove", PoolRole.REMOVES_CANCELLED)
                .does("afterExecute", PoolRole.FOLLOWS_TASK);
        facts.type(Types.SCHEDULED_POOL)
                .does("setRemoveOnCancelPolicy", PoolRole.REMOVES_CANCELLED)
                .does("*RemoveOnCancelPolicy *TasksAfterShutdownPolicy", PoolRole.ONLY_ON_JDK_SCHEDULER);
        facts.type(Types.REJECTION_HANDLER).does("rejectedExecution/2", PoolRole.HANDLES_REJECTION, TaskRole.FUNCTION);
        facts.type(Types.THREAD_POOL + ".AbortPolicy").is(TypeRole.ABORTS);
        facts.type(Types.THREAD_POOL + ".CallerRunsPolicy").is(TypeRole.RUNS_IN_CALLER);
        facts.type(Types.THREAD_POOL + ".DiscardPolicy").is(TypeRole.DISCARDS);
        facts.type(Types.THREAD_POOL + ".DiscardOldestPolicy").is(TypeRole.DISCARDS_OLDEST);
    }

    private static void tasks(Facts facts) {
        facts.type(Types.EXECUTOR).does("execute", TaskRole.EXECUTES).is(TypeRole.VOID_FUNCTION);
        facts.type(Types.EXECUTOR_SERVICE)
                .does("submit", TaskRole.SUBMITS)
                .does("invokeAll invokeAny", TaskRole.SUBMITS_BATCH);
        facts.type(Types.COMPLETION_SERVICE)
                .does("submit", TaskRole.SUBMITS_FOR_LATER)
                .does("take", TaskRole.TAKES_COMPLETED);
        facts.type(Types.SCHEDULED_SERVICE)
                .does("schedule", TaskRole.SCHEDULES_ONCE)
                .does("scheduleAtFixedRate scheduleWithFixedDelay", TaskRole.SCHEDULES_PERIODIC);

        String twoStages = "thenCombineAsync thenAcceptBothAsync runAfterBothAsync applyToEitherAsync acceptEitherAsync"
                + " runAfterEitherAsync";
        facts.type(Types.COMPLETION_STAGE)
                .does(twoStages, TaskRole.JOINS_STAGES)
                .does(
                        "runAsync supplyAsync completeAsync thenApplyAsync thenAcceptAsync thenRunAsync thenComposeAsync"
                                + " handleAsync whenCompleteAsync exceptionallyAsync exceptionallyComposeAsync "
                                + twoStages,
                        TaskRole.STARTS_STAGE,
                        TaskRole.DEPENDS_ON_FUTURE,
                        PoolRole.BORROWS)
                .does(
                        "thenApply thenAccept thenRun thenCompose thenCombine thenAcceptBoth runAfterBoth handle whenComplete"
                                + " applyToEither acceptEither runAfterEither exceptionally exceptionallyCompose allOf anyOf toCompletableFuture",
                        TaskRole.DEPENDS_ON_FUTURE);
        facts.type(Types.FUTURE)
                .does("get join", TaskRole.WAITS, TaskRole.AWAITS_SIGNAL)
                .does("orTimeout completeOnTimeout isDone", TaskRole.LIMITS_WAIT)
                .does("complete set", TaskRole.SIGNALS)
                .does("cancel", TaskRole.CANCELS)
                .does("addListener", PoolRole.BORROWS);
        facts.type(Types.LATCH).does("await", TaskRole.AWAITS_SIGNAL).does("countDown", TaskRole.SIGNALS);

        facts.type(Types.RUNNABLE)
                .does("run/0", TaskRole.FUNCTION, TaskRole.RUNS)
                .is(TypeRole.VOID_FUNCTION);
        facts.type(Types.CALLABLE).does("call/0", TaskRole.FUNCTION, TaskRole.RUNS, TaskRole.RETURNS_OR_THROWS);
        facts.type("*Supplier").does("get/0", TaskRole.FUNCTION, TaskRole.SUPPLIES);
        facts.type(MethodPattern.ANY_LIBRARY)
                .does("run call apply accept test getAsInt getAsLong applyAsInt", TaskRole.FUNCTION);
        facts.types("java.util.function.", "Consumer BiConsumer").is(TypeRole.VOID_FUNCTION);
    }

    private static void queues(Facts facts) {
        for (QueueApi queue : QueueApi.values()) {
            facts.type(queue.type()).makesQueue(CONSTRUCTOR, queue);
        }
        facts.type("java.util.Queue")
                .does("offer offerFirst offerLast", ContainerRole.OFFERS)
                .does(
                        "poll pollFirst pollLast take remove clear drainTo remainingCapacity size",
                        ContainerRole.MAKES_ROOM)
                .does(
                        "size isEmpty clear peek contains remove drainTo toString toArray iterator stream forEach",
                        ContainerRole.IGNORES_BOUND);
        facts.type(Types.BLOCKING_QUEUE)
                .does("put", ContainerRole.PUTS)
                .does("remainingCapacity", ContainerRole.TELLS_ROOM);
    }

    private static void threads(Facts facts) {
        facts.type(Types.THREAD)
                .does("start", ThreadRole.STARTS)
                .does("setName", ThreadRole.SETS_NAME)
                .does("getName", ThreadRole.READS_NAME)
                .does("ofPlatform", ThreadRole.STARTS_BUILDER, ThreadRole.PLATFORM_BUILDER)
                .does("ofVirtual", ThreadRole.STARTS_BUILDER, ThreadRole.VIRTUAL_BUILDER)
                .does(CONSTRUCTOR, ContainerRole.CONSUMES);
        facts.type(Types.THREAD + ".Builder")
                .does("name", ThreadRole.NAMES_THREADS)
                .does("factory", ThreadRole.BUILDS_FACTORY);
        facts.type(CONCURRENT + "ThreadFactory").does("newThread/1", ThreadRole.MAKES_THREAD, TaskRole.FUNCTION);
        facts.type(Types.EXECUTORS)
                .does("defaultThreadFactory", ThreadRole.JDK_FACTORY)
                .does("defaultThreadFactory privilegedThreadFactory", ThreadRole.DEFAULT_FACTORY);
    }
}
