package dev.safepool.lint.library;

import static dev.safepool.lint.library.EffectRole.BLOCKS;
import static dev.safepool.lint.library.EffectRole.BLOCKS_MANAGED;
import static dev.safepool.lint.library.EffectRole.CANNOT_FAIL;
import static dev.safepool.lint.library.Types.CONCURRENT;

/** Which of the JDK's calls block, which cannot fail, and which work out numbers. */
final class JdkEffects implements LibraryModel {
    private static final String CONDITION = CONCURRENT + "locks.Condition";
    private static final String CHANNELS = "java.nio.channels.";

    @Override
    public void describe(Facts facts) {
        waiting(facts);
        inputAndOutput(facts);
        harmless(facts);
        numbers(facts);
        facts.type(Types.COLLECTION).does("parallelStream", ContainerRole.GOES_PARALLEL);
        facts.types("java.util.stream.", "IntStream LongStream")
                .does("range/2 rangeClosed/2", ContainerRole.COUNTS_UP)
                .does("rangeClosed/2", ContainerRole.INCLUDES_END);
        facts.types("java.", "io.BufferedReader nio.file.Files nio.file.DirectoryStream")
                .is(TypeRole.READS_ON_DEMAND);
        facts.type(CONCURRENT + "atomic.*")
                .does("updateAndGet getAndUpdate accumulateAndGet getAndAccumulate", ContainerRole.RUNS_AT_ONCE);
        facts.types("java.", "util.Objects lang.String lang.StringBuilder lang.System")
                .does(
                        "isNull nonNull equals hash hashCode identityHashCode toString valueOf format append",
                        PoolRole.SUBMITS_NOTHING);
        facts.type("java.net.http.HttpClient.Builder").does("executor/1", PoolRole.SUBMITS_FEW);
        facts.type(Types.STREAM)
                .does("parallel", ContainerRole.GOES_PARALLEL)
                .does("sequential", ContainerRole.GOES_SEQUENTIAL)
                .does("collect", ContainerRole.COLLECTS);
        facts.type("java.lang.Override").is(AnnotationRole.OVERRIDES);
        facts.type("java.lang.SuppressWarnings").is(AnnotationRole.SUPPRESSES_WARNINGS);
        facts.type(MethodPattern.ANYONE).does("main/0 main/1", EffectRole.STARTS_PROGRAM);
    }

    private static void waiting(Facts facts) {
        facts.type(MethodPattern.ANY_LIBRARY).does("wait", BLOCKS);
        facts.type(Types.THREAD).does("sleep join", BLOCKS);
        facts.type(CONCURRENT + "TimeUnit").does("sleep timedWait timedJoin", BLOCKS);
        facts.type(CONCURRENT + "locks.LockSupport").does("park parkNanos parkUntil", BLOCKS);
        facts.type(CONDITION).does("await awaitUninterruptibly awaitNanos awaitUntil", BLOCKS);
        facts.type(CONCURRENT + "CyclicBarrier", Types.LATCH).does("await", BLOCKS);
        facts.type(Types.SEMAPHORE).does("acquire acquireUninterruptibly tryAcquire/2+", BLOCKS);
        facts.type(CONCURRENT + "Exchanger").does("exchange", BLOCKS);
        facts.type(Types.FUTURE).does("get", BLOCKS);
        String queueWaits = "take takeFirst takeLast put putFirst putLast transfer";
        facts.type(Types.BLOCKING_QUEUE).does(queueWaits + " poll/2 pollFirst/2 pollLast/2 offer/3", BLOCKS);
        facts.type(Types.COMPLETION_SERVICE).does("take poll/2", BLOCKS);
        facts.type(Types.EXECUTOR_SERVICE).does("awaitTermination invokeAll invokeAny", BLOCKS);
        facts.type("java.lang.Process").does("waitFor", BLOCKS);
        facts.type("java.lang.ref.ReferenceQueue").does("remove", BLOCKS);

        // These wait through ForkJoinPool.managedBlock, or run other tasks meanwhile.
        facts.type(Types.COMPLETABLE_FUTURE, CONCURRENT + "ForkJoinTask").does("get join", BLOCKS_MANAGED);
        facts.type(Types.FORK_JOIN_POOL).does("invokeAll invokeAny", BLOCKS_MANAGED);
        facts.type(CONDITION, CONCURRENT + "CyclicBarrier")
                .since(17)
                .does("await/0 awaitUninterruptibly", BLOCKS_MANAGED);
        facts.type(Types.BLOCKING_QUEUE, Types.COMPLETION_SERVICE).since(17).does(queueWaits, BLOCKS_MANAGED);

        facts.type(MethodPattern.ANYONE)
                .does("lock lockInterruptibly *Lock *LockInterruptibly", EffectRole.LOCKS)
                .does("tryLock", EffectRole.TRIES_LOCK)
                .does("*unlock* *Unlock* *UnLock* *unLock* release*", EffectRole.UNLOCKS);
    }

    private static void inputAndOutput(Facts facts) {
        facts.type("java.sql.Statement").does("execute*", BLOCKS);
        facts.type("java.sql.Connection").does("commit rollback", BLOCKS);
        facts.type("java.sql.DriverManager", "javax.sql.DataSource").does("getConnection", BLOCKS);
        facts.type("java.net.Socket").does("new/2+ connect getInputStream getOutputStream", BLOCKS);
        facts.type("java.net.ServerSocket", CHANNELS + "ServerSocketChannel").does("accept", BLOCKS);
        facts.type("java.net.DatagramSocket", CHANNELS + "DatagramChannel").does("receive", BLOCKS);
        facts.type(CHANNELS + "SocketChannel").does("open/1 connect", BLOCKS);
        facts.type(CHANNELS + "FileChannel").does("lock", BLOCKS);
        facts.type(CHANNELS + "Selector")
                .does("select", BLOCKS)
                .does("select selectNow selectedKeys", EffectRole.SELECTS);
        facts.type("java.nio.file.WatchService").does("take poll/2", BLOCKS);
        facts.type("java.io.Console").does("readLine readPassword", BLOCKS);
        facts.type("java.net.URL").does("openStream getContent", BLOCKS);
        facts.type("java.net.URLConnection")
                .does("connect getInputStream getOutputStream getResponseCode getContent", BLOCKS);
        facts.type("java.net.http.HttpClient").does("send", BLOCKS);
        facts.type(CHANNELS + "*", "java.net.http.*").is(TypeRole.NETWORK_IO);
    }

    private static void harmless(Facts facts) {
        facts.type(Types.LATCH).does("countDown", CANNOT_FAIL);
        facts.type(Types.SEMAPHORE).does("release", CANNOT_FAIL);
        facts.type(Types.COMPLETABLE_FUTURE).does("complete completeExceptionally", CANNOT_FAIL);
        facts.type(Types.FUTURE).does("cancel", CANNOT_FAIL);
        facts.type(Types.EXECUTOR_SERVICE).does("shutdown shutdownNow", CANNOT_FAIL);
        facts.type("java.lang.System").does("nanoTime currentTimeMillis", CANNOT_FAIL, EffectRole.READS);
        facts.type("java.lang.Math").does("min max abs round ceil floor", CANNOT_FAIL, EffectRole.READS);
        facts.type(CONCURRENT + "TimeUnit").does("to* convert", CANNOT_FAIL);
        facts.type(Types.THREAD).does("currentThread interrupt interrupted isInterrupted", CANNOT_FAIL);
        facts.type("java.lang.Runtime").does("*Memory getRuntime availableProcessors", CANNOT_FAIL);
        facts.type(Types.COLLECTION, "java.util.Map")
                .does("addAll putAll removeAll retainAll stream getOrDefault putIfAbsent", CANNOT_FAIL);
        facts.type("java.util.Objects").does("isNull nonNull hash toString", CANNOT_FAIL);
        facts.type(Types.OPTIONAL).does("empty ofNullable orElse stream", CANNOT_FAIL);
        facts.type(Types.ENUM).does("name ordinal compareTo", CANNOT_FAIL).does("valueOf", EffectRole.PARSES);
        facts.type("java.lang.Number").does("valueOf", EffectRole.PARSES);
        facts.type(Types.STRING)
                .does("trim strip startsWith endsWith equalsIgnoreCase indexOf lastIndexOf join concat", CANNOT_FAIL);
        facts.type("java.util.Deque").does("push addFirst addLast offerFirst offerLast peek* poll*", CANNOT_FAIL);
        facts.type("java.util.Arrays").does("asList stream", CANNOT_FAIL);
        facts.type("java.util.UUID").does("randomUUID", CANNOT_FAIL);
        facts.type("java.util.stream.Collectors").does("toList toSet joining counting", CANNOT_FAIL);
        facts.type(Types.STREAM)
                .does("parallel sequential distinct count collect toList findAny findFirst", CANNOT_FAIL);
        facts.type("java.time.Clock").does("system* instant millis", CANNOT_FAIL);
        facts.type(Types.COLLECTION).does("parallelStream", CANNOT_FAIL);
        facts.type("java.util.Collections").does("empty* singleton* unmodifiable*", CANNOT_FAIL);
        facts.type(CONCURRENT + "atomic.*")
                .does("*", CANNOT_FAIL)
                .does("updateAndGet getAndUpdate accumulateAndGet getAndAccumulate", ContainerRole.RUNS_AT_ONCE);
        facts.type(MethodPattern.ANY_LIBRARY)
                .does(
                        "size isEmpty contains containsKey get add put remove clear poll peek offer take values keySet entrySet"
                                + " iterator hasNext next getKey getValue lock unlock tryLock lockInterruptibly readLock writeLock"
                                + " acquire tryAcquire await signal signalAll wait notify notifyAll sleep toString append format"
                                + " valueOf equals hashCode length getName setName getSimpleName getClass getMessage getCause getId"
                                + " min max abs now between toMillis toNanos toSeconds isDone isCancelled isShutdown isTerminated"
                                + " isPresent getContextClassLoader setContextClassLoader set getQueue getActiveCount getPoolSize"
                                + " getTaskCount getCompletedTaskCount getCorePoolSize getMaximumPoolSize getLargestPoolSize",
                        EffectRole.KEEPS_BOOKS);
        facts.type(Types.STRING)
                .does(
                        "startsWith endsWith contains equals matches matcher indexOf lastIndexOf split substring charAt"
                                + " replace replaceAll replaceFirst",
                        EffectRole.TESTS_TEXT)
                .does("toLowerCase trim", EffectRole.KEEPS_TEXT);
    }

    private static void numbers(Facts facts) {
        facts.type(MethodPattern.ANY_LIBRARY)
                .does("availableProcessors/0", NumberRole.COUNTS_CPUS)
                .does("parseInt parseLong toInt intValue", EffectRole.PARSES);
        facts.types("java.lang.", "Math StrictMath Integer Long")
                .does("min/2", NumberRole.MIN)
                .does("max/2", NumberRole.MAX)
                .does("ceil/1", NumberRole.CEIL)
                .does("floor/1", NumberRole.FLOOR)
                .does("round/1", NumberRole.ROUND);
        facts.type("java.lang.Integer")
                .constant("MAX_VALUE", Integer.MAX_VALUE)
                .constant("MIN_VALUE", Integer.MIN_VALUE)
                .does("valueOf/1", ContainerRole.STANDS_FOR_ARGUMENT);
        facts.type("java.lang.Long")
                .constant("MAX_VALUE", Long.MAX_VALUE)
                .constant("MIN_VALUE", Long.MIN_VALUE)
                .does("valueOf/1", ContainerRole.STANDS_FOR_ARGUMENT);
        facts.type("java.lang.Short").constant("MAX_VALUE", Short.MAX_VALUE).constant("MIN_VALUE", Short.MIN_VALUE);
        facts.type("java.lang.Byte").constant("MAX_VALUE", Byte.MAX_VALUE).constant("MIN_VALUE", Byte.MIN_VALUE);
        facts.type("java.lang.Character").constant("MAX_VALUE", (int) Character.MAX_VALUE);
        facts.type("java.lang.Boolean").constant("TRUE", 1).constant("FALSE", 0);
    }
}
