package dev.safepool.lint.library;

import dev.safepool.lint.library.LibraryPool.Size;

/** Guava's executors, futures and queues. */
final class GuavaModel implements LibraryModel {
    private static final String GUAVA = "com.google.common.util.concurrent.";
    private static final LibraryPool SEQUENTIAL = LibraryPool.of(
                    Size.ONE,
                    Size.ONE,
                    Size.UNLIMITED,
                    new LibraryPool.Terms(
                            "",
                            "its queue is its own, whatever bound the executor behind it has; use SafePools.single(\"NAME\", CAPACITY)",
                            "",
                            "",
                            ""))
            .with(PoolTrait.NAMED, PoolTrait.BORROWS_THREADS);

    @Override
    public void describe(Facts facts) {
        facts.type(GUAVA + "MoreExecutors")
                .extend()
                .does(
                        "getExitingExecutorService getExitingScheduledExecutorService",
                        ContainerRole.STANDS_FOR_ARGUMENT,
                        PoolRole.STOPS_ARGUMENT_AT_EXIT,
                        PoolRole.MAKES_DAEMONS)
                .does("addDelayedShutdownHook", PoolRole.STOPS_ARGUMENT_AT_EXIT)
                .does("listeningDecorator", ContainerRole.STANDS_FOR_ARGUMENT)
                .does("shutdownAndAwaitTermination", PoolRole.SHUTS_DOWN_ARGUMENT)
                .does("platformThreadFactory", ThreadRole.DEFAULT_FACTORY)
                .returns("newSequentialExecutor", Types.EXECUTOR)
                .makesPool("newSequentialExecutor", SEQUENTIAL, Setting.OTHER);
        facts.type(GUAVA + "ListeningExecutorService").extend(Types.EXECUTOR_SERVICE);
        facts.type(GUAVA + "ListeningScheduledExecutorService")
                .extend(GUAVA + "ListeningExecutorService", Types.SCHEDULED_SERVICE);
        facts.types(GUAVA, "ListenableFuture SettableFuture").extend(Types.FUTURE);
        facts.type(GUAVA + "ListenableFutureTask").extend(Types.CONCURRENT + "FutureTask");
        facts.type(GUAVA + "Futures")
                .extend()
                .does(
                        "addCallback transform transformAsync catching catchingAsync submit submitAsync",
                        PoolRole.BORROWS)
                .does("allAsList successfulAsList transform", TaskRole.DEPENDS_ON_FUTURE)
                .does("getUnchecked", TaskRole.WAITS_FOR_ARGUMENT, EffectRole.BLOCKS);
        facts.type(GUAVA + "Uninterruptibles")
                .extend()
                .does("getUninterruptibly", TaskRole.WAITS_FOR_ARGUMENT)
                .does(
                        "sleepUninterruptibly getUninterruptibly awaitUninterruptibly joinUninterruptibly"
                                + " takeUninterruptibly putUninterruptibly",
                        EffectRole.BLOCKS);
        facts.type(GUAVA + "ThreadFactoryBuilder")
                .buildsFactories(".setNameFormat(\"NAME-%d\")")
                .does("setThreadFactory", ThreadRole.DELEGATES);
        facts.types("com.google.common.collect.", "Lists Maps Sets").does("new*/0", EffectRole.CANNOT_FAIL);
        for (QueueApi queue : QueueApi.values()) {
            facts.type("com.google.common.collect.Queues").makesQueue("new" + Types.simpleName(queue.type()), queue);
        }
    }
}
