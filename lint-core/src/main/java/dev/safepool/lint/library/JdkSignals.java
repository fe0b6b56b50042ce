package dev.safepool.lint.library;

import static dev.safepool.lint.library.EffectRole.INTERRUPTIBLE;
import static dev.safepool.lint.library.Types.CONCURRENT;

import java.util.concurrent.TimeUnit;

/** How tasks tell others that they are done, how they are told to stop, and what they leave on their thread. */
final class JdkSignals implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        signals(facts);
        interrupts(facts);
        closing(facts);
        facts.type(Types.THREAD_LOCAL, "java.lang.InheritableThreadLocal").is(TypeRole.THREAD_LOCAL);
        facts.types("org.springframework.core.", "NamedThreadLocal NamedInheritableThreadLocal")
                .extend(Types.THREAD_LOCAL)
                .is(TypeRole.THREAD_LOCAL);
        facts.type(Types.THREAD_LOCAL)
                .does("get/0", ThreadRole.READS_LOCAL)
                .does("set/1", ThreadRole.SETS_LOCAL)
                .does("remove/0", ThreadRole.CLEARS_LOCAL)
                .does("withInitial", ThreadRole.MAKES_LOCAL);
        for (TimeUnit unit : TimeUnit.values()) {
            facts.type(Types.TIME_UNIT).constant(unit.name(), unit.toNanos(1));
        }
    }

    private static void signals(Facts facts) {
        facts.type(Types.COMPLETION_STAGE)
                .does("runAsync supplyAsync", TaskRole.BEGINS_CHAIN)
                .does(
                        "exceptionally exceptionallyAsync exceptionallyCompose exceptionallyComposeAsync handle handleAsync",
                        TaskRole.RECOVERS)
                .does("whenComplete whenCompleteAsync", TaskRole.OBSERVES_FAILURE);
        facts.type(Types.FUTURE)
                .does("completeExceptionally setException cancel", TaskRole.FAILS_FUTURE)
                .does("isDone", TaskRole.TESTS_DONE)
                .does("cause get getNow exceptionNow sync", TaskRole.READS_FAILURE);
        facts.type(Types.SEMAPHORE)
                .does("acquire acquireUninterruptibly tryAcquire/0 tryAcquire/1", TaskRole.TAKES_PERMIT)
                .does("release", TaskRole.RETURNS_PERMIT);
    }

    private static void interrupts(Facts facts) {
        facts.type(MethodPattern.ANY_LIBRARY).does("shutdown* *Shutdown", PoolRole.SEEMS_TO_STOP_ARGUMENT);
        facts.type(Types.EXECUTOR_SERVICE)
                .does("shutdownNow", PoolRole.INTERRUPTS_TASKS)
                .does("close", PoolRole.DRAINS)
                .does("awaitTermination invokeAll invokeAny", INTERRUPTIBLE);
        facts.type(Types.THREAD)
                .does("currentThread", ThreadRole.CURRENT)
                .does("interrupt", ThreadRole.INTERRUPTS)
                .does("interrupted isInterrupted", ThreadRole.TESTS_INTERRUPT)
                .does("sleep join", INTERRUPTIBLE);
        facts.type(MethodPattern.ANY_LIBRARY).does("wait lockInterruptibly", INTERRUPTIBLE);
        facts.type(Types.TIME_UNIT).does("sleep timedWait timedJoin", INTERRUPTIBLE);
        facts.type(CONCURRENT + "locks.Condition", CONCURRENT + "CyclicBarrier", Types.LATCH)
                .does("await awaitNanos awaitUntil", INTERRUPTIBLE);
        facts.type(Types.SEMAPHORE).does("acquire tryAcquire/2+", INTERRUPTIBLE);
        facts.type(Types.FUTURE).does("get", INTERRUPTIBLE);
        facts.type(Types.BLOCKING_QUEUE, Types.COMPLETION_SERVICE)
                .does(
                        "take takeFirst takeLast put putFirst putLast transfer poll/2 pollFirst/2 pollLast/2 offer/3",
                        INTERRUPTIBLE);
        facts.type(Types.BLOCKING_QUEUE).does("take/0 takeFirst/0 takeLast/0", EffectRole.TAKES);
        facts.type("java.lang.Process").does("waitFor", INTERRUPTIBLE);
        facts.type("java.lang.ref.ReferenceQueue").does("remove", INTERRUPTIBLE);
    }

    private static void closing(Facts facts) {
        facts.type("java.io.Closeable", "java.sql.Connection").does("close/0", EffectRole.MAY_FAIL_TO_CLOSE);
        facts.type(MethodPattern.ANYONE)
                .does("close/0", EffectRole.CLOSES)
                .does("shutdown/0 shutdownNow/0 disconnect/0", EffectRole.STOPS_CLIENT)
                .does("closeQuietly/1", EffectRole.CLOSES_ARGUMENT);
        facts.types(
                        "java.",
                        "net.Socket net.ServerSocket net.DatagramSocket io.InputStream io.Reader util.Scanner"
                                + " nio.channels.Selector nio.channels.SelectableChannel nio.file.WatchService")
                .is(TypeRole.WAKES_WHEN_CLOSED);
    }
}
