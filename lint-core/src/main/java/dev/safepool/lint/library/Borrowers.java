package dev.safepool.lint.library;

import static dev.safepool.lint.library.PoolRole.KEEPS_BORROWED;
import static dev.safepool.lint.library.PoolRole.SUBMITS_FEW;

/** The libraries that go on using a pool that they are given, and leave its shutdown to the caller. */
final class Borrowers implements LibraryModel {
    private static final String CAFFEINE = "com.github.benmanes.caffeine.cache.";
    private static final String GUAVA = "com.google.common.";

    @Override
    public void describe(Facts facts) {
        facts.type(CAFFEINE + "Scheduler").does("forScheduledExecutorService/1", KEEPS_BORROWED, SUBMITS_FEW);
        facts.type(CAFFEINE + "Caffeine")
                .extend()
                .returns("*", CAFFEINE + "Caffeine")
                .returns("build buildAsync", CAFFEINE + "Cache")
                .does("executor/1", KEEPS_BORROWED);
        facts.type(GUAVA + "cache.CacheLoader").does("asyncReloading/2", KEEPS_BORROWED);
        facts.type(GUAVA + "eventbus.AsyncEventBus").does(MethodPattern.CONSTRUCTOR, KEEPS_BORROWED);
        facts.types(GUAVA + "util.concurrent.", "Service ServiceManager")
                .does("addListener/2", KEEPS_BORROWED, SUBMITS_FEW);
        facts.type(GUAVA + "util.concurrent.SimpleTimeLimiter").does("create/1", KEEPS_BORROWED);
        facts.type("io.reactivex.rxjava3.schedulers.Schedulers", "io.reactivex.schedulers.Schedulers")
                .does("from", KEEPS_BORROWED);
        // The scheduler of fromExecutorService does stop its pool.
        facts.type("reactor.core.scheduler.Schedulers").does("fromExecutor", KEEPS_BORROWED);
        facts.type("com.rabbitmq.client.ConnectionFactory")
                .does(
                        "setSharedExecutor setShutdownExecutor setHeartbeatExecutor newConnection",
                        KEEPS_BORROWED,
                        SUBMITS_FEW);
        facts.type("org.apache.rocketmq.client.producer.DefaultMQProducer")
                .does("setCallbackExecutor/1 setAsyncSenderExecutor/1", KEEPS_BORROWED);
        facts.type("io.grpc.*").does("executor/1 offloadExecutor/1", KEEPS_BORROWED);
        // Netty's bootstraps and pipelines, and gRPC's builders for it, mostly stand in chains whose types are not
        // known.
        facts.type(MethodPattern.ANY_LIBRARY)
                .does(
                        "group/1 group/2 addFirst/2+ addLast/2+ addBefore/4 addAfter/4 eventLoopGroup/1 bossEventLoopGroup/1 workerEventLoopGroup/1",
                        KEEPS_BORROWED);
    }
}
