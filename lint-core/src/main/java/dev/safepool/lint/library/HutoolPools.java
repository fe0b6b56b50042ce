package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;
import static dev.safepool.lint.library.Setting.CAPACITY;
import static dev.safepool.lint.library.Setting.CORE;
import static dev.safepool.lint.library.Setting.HANDLER;
import static dev.safepool.lint.library.Setting.MAX;
import static dev.safepool.lint.library.Setting.NAME;
import static dev.safepool.lint.library.Setting.OTHER;
import static dev.safepool.lint.library.Setting.QUEUE;
import static dev.safepool.lint.library.Setting.THREADS;

import dev.safepool.lint.library.LibraryPool.Size;
import dev.safepool.lint.library.LibraryPool.Terms;

/** Hutool's pools. They are the JDK's, and all but the scheduler come from its builder. */
final class HutoolPools implements LibraryModel {
    private static final String PACKAGE = "cn.hutool.core.thread.";
    private static final String THREAD_UTIL = PACKAGE + "ThreadUtil";
    private static final String BUILDER = PACKAGE + "ExecutorBuilder";
    private static final String POLICY = PACKAGE + "RejectPolicy";
    private static final Size QUEUE_SIZE = Size.of(1_024);

    private static final Terms TERMS = new Terms(
            "",
            "give it a bounded queue, as ExecutorBuilder's useArrayBlockingQueue(CAPACITY) does",
            "give it a maximum, with ThreadUtil.newExecutor(core, THREADS) or ExecutorBuilder's setMaxPoolSize(THREADS)",
            "make it with ExecutorBuilder, and call setThreadFactory(new NamedThreadFactory(\"NAME-\", false))",
            "");
    private static final LibraryPool BUILT =
            LibraryPool.of(Size.NONE, Size.UNLIMITED, QUEUE_SIZE, TERMS).with(PoolTrait.HANDS_OFF_WITHOUT_CORE);

    @Override
    public void describe(Facts facts) {
        factories(facts);
        globalPool(facts);
        builder(facts);
        facts.type(POLICY + ".*").does("getValue/0", PoolRole.NAMES_POLICY);
        facts.type(POLICY + ".ABORT").is(TypeRole.ABORTS);
        facts.type(POLICY + ".CALLER_RUNS").is(TypeRole.RUNS_IN_CALLER);
        facts.type(POLICY + ".DISCARD").is(TypeRole.DISCARDS);
        facts.type(POLICY + ".DISCARD_OLDEST").is(TypeRole.DISCARDS_OLDEST);
    }

    private static void factories(Facts facts) {
        Terms scheduler = new Terms(
                "",
                "Hutool has no bounded scheduler; use SafePools.scheduled(\"NAME\", threads, CAPACITY)",
                "give it at most THREADS threads",
                "call setThreadFactory(new NamedThreadFactory(\"NAME-\", false)) on it",
                "");
        facts.type(THREAD_UTIL)
                .extend()
                .returns("newExecutor newFixedExecutor newExecutorByBlockingCoefficient", Types.THREAD_POOL)
                .returns("newSingleExecutor", Types.EXECUTOR_SERVICE)
                .returns("createScheduledExecutor", Types.SCHEDULED_POOL)
                .makesPool("newExecutor", BUILT)
                .makesPool("newExecutor", BUILT, CORE)
                .makesPool("newExecutor", BUILT, CORE, MAX)
                .makesPool("newExecutor", BUILT, CORE, MAX, CAPACITY)
                .makesPool("newSingleExecutor", LibraryPool.of(Size.ONE, Size.ONE, QUEUE_SIZE, TERMS))
                .makesPool(
                        "newExecutorByBlockingCoefficient",
                        LibraryPool.of(Size.UNKNOWN, Size.UNKNOWN, QUEUE_SIZE, TERMS),
                        OTHER)
                .makesPool("newFixedExecutor", BUILT, THREADS, NAME, HANDLER)
                .makesPool("newFixedExecutor", BUILT, THREADS, CAPACITY, NAME, HANDLER)
                .makesScheduler(
                        "createScheduledExecutor",
                        LibraryPool.of(Size.UNKNOWN, Size.UNKNOWN, Size.UNLIMITED, scheduler),
                        THREADS);
    }

    private static void globalPool(Facts facts) {
        Terms terms = new Terms(
                "Hutool's global pool",
                "",
                "run the task on a shared pool of your own, such as ThreadUtil.newFixedExecutor(threads, CAPACITY, \"NAME-\", false)",
                "",
                "");
        LibraryPool global =
                LibraryPool.of(Size.NONE, Size.UNLIMITED, Size.NONE, terms).with(PoolTrait.SHARED, PoolTrait.NAMED);
        LibraryPool fed = global.with(PoolTrait.TAKES_TASK);
        facts.type(THREAD_UTIL)
                .makesPool("execute", fed, OTHER)
                .makesPool("execAsync", fed, OTHER)
                .makesPool("newCompletionService", global)
                .returns("newCompletionService", Types.COMPLETION_SERVICE)
                .does("execAsync/1", TaskRole.SUBMITS);
        facts.type(PACKAGE + "GlobalThreadPool")
                .extend()
                .makesPool("execute", fed, OTHER)
                .makesPool("submit", fed, OTHER);
    }

    private static void builder(Facts facts) {
        LibraryPool sizedLater = BUILT.with(PoolTrait.SIZED_BY_STEPS);
        facts.type(BUILDER)
                .extend()
                .makesPool("create", sizedLater)
                .makesPool(CONSTRUCTOR, sizedLater)
                .returns("*", BUILDER)
                .returns("build", Types.THREAD_POOL)
                .returns("buildFinalizable", Types.EXECUTOR_SERVICE)
                .does(
                        "setCorePoolSize setMaxPoolSize setKeepAliveTime setWorkQueue useArrayBlockingQueue useSynchronousQueue"
                                + " setThreadFactory setHandler setAllowCoreThreadTimeOut build buildFinalizable",
                        PoolRole.BUILDS)
                .does("build/0 buildFinalizable/0", PoolRole.FINISHES_BUILDER)
                .does("useSynchronousQueue", PoolRole.HANDS_OFF)
                .sets("setWorkQueue/1", QUEUE)
                .sets("useArrayBlockingQueue/1", CAPACITY)
                .sets("setHandler/1", HANDLER);
    }
}
