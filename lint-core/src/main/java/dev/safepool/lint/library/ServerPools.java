package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;
import static dev.safepool.lint.library.Setting.CAPACITY;
import static dev.safepool.lint.library.Setting.CORE;
import static dev.safepool.lint.library.Setting.FACTORY;
import static dev.safepool.lint.library.Setting.FACTORY_OR_HANDLER;
import static dev.safepool.lint.library.Setting.HANDLER;
import static dev.safepool.lint.library.Setting.KEEP_ALIVE;
import static dev.safepool.lint.library.Setting.MAX;
import static dev.safepool.lint.library.Setting.NAME;
import static dev.safepool.lint.library.Setting.OTHER;
import static dev.safepool.lint.library.Setting.QUEUE;
import static dev.safepool.lint.library.Setting.TIME_UNIT;

import dev.safepool.lint.library.LibraryPool.Size;
import dev.safepool.lint.library.LibraryPool.Terms;

/** The pools of Tomcat, Jetty and gRPC. */
final class ServerPools implements LibraryModel {
    private static final String TOMCAT = "org.apache.tomcat.util.threads.";
    private static final String JETTY = "org.eclipse.jetty.util.";

    @Override
    public void describe(Facts facts) {
        tomcat(facts);
        jetty(facts);
        grpc(facts);
    }

    private static void tomcat(Facts facts) {
        Terms terms = new Terms(
                "",
                "give its queue a capacity, as in new TaskQueue(CAPACITY), and call the queue's setParent with the pool",
                "give it a maximum, such as THREADS",
                "give it new TaskThreadFactory(\"NAME-\", false, Thread.NORM_PRIORITY)",
                "");
        LibraryPool pool = LibraryPool.of(Size.UNKNOWN, Size.UNKNOWN, Size.UNKNOWN, terms);
        String executor = TOMCAT + "ThreadPoolExecutor";
        facts.type(executor)
                .extend(Types.EXECUTOR_SERVICE)
                .is(TypeRole.REFUSES_JDK_HANDLERS)
                .makesPool(CONSTRUCTOR, pool, CORE, MAX, KEEP_ALIVE, TIME_UNIT, QUEUE)
                .makesPool(CONSTRUCTOR, pool, CORE, MAX, KEEP_ALIVE, TIME_UNIT, QUEUE, FACTORY_OR_HANDLER)
                .makesPool(CONSTRUCTOR, pool, CORE, MAX, KEEP_ALIVE, TIME_UNIT, QUEUE, FACTORY, HANDLER);
        facts.type(executor + ".AbortPolicy").is(TypeRole.ABORTS, TypeRole.REJECTION_HANDLER);
        facts.type(executor + ".CallerRunsPolicy").is(TypeRole.RUNS_IN_CALLER, TypeRole.REJECTION_HANDLER);
        facts.type(executor + ".DiscardPolicy").is(TypeRole.DISCARDS, TypeRole.REJECTION_HANDLER);
        facts.type(executor + ".DiscardOldestPolicy").is(TypeRole.DISCARDS_OLDEST, TypeRole.REJECTION_HANDLER);
        facts.type(TOMCAT + "TaskThreadFactory").extend(Types.THREAD_FACTORY);
        facts.type(TOMCAT + "TaskQueue")
                .extend(QueueApi.LINKED.type())
                .makesQueue(CONSTRUCTOR, QueueApi.LINKED)
                .does("setParent/1", ContainerRole.MAKES_POOL_GROW_FIRST);

        Terms standard = new Terms("", "call setMaxQueueSize(CAPACITY)", "call setMaxThreads(THREADS)", "", "stop");
        facts.type("org.apache.catalina.core.StandardThreadExecutor")
                .extend(Types.EXECUTOR)
                .makesPool(CONSTRUCTOR, ofServer(25, standard).with(PoolTrait.MAY_BE_DAEMONS))
                .does("start/0", PoolRole.STARTS)
                .does("stop/0", PoolRole.STOPS)
                .sets("setMinSpareThreads/1", CORE)
                .sets("setMaxQueueSize/1", CAPACITY)
                .sets("setNamePrefix/1", NAME);
    }

    private static LibraryPool ofServer(int core, Terms terms) {
        return LibraryPool.of(Size.of(core), Size.of(200), Size.UNLIMITED, terms)
                .with(PoolTrait.GROWS_FIRST, PoolTrait.NAMED, PoolTrait.IDLE_UNTIL_STARTED);
    }

    private static void jetty(Facts facts) {
        Terms terms = new Terms(
                "",
                "give it new BlockingArrayQueue<>(CAPACITY); but a server's own jobs must not be refused, so there limit the"
                        + " requests instead, with a QoSHandler",
                "call setMaxThreads(THREADS)",
                "call setName(\"NAME\")",
                "stop");
        LibraryPool pool = ofServer(8, terms);
        facts.type(JETTY + "thread.QueuedThreadPool")
                .extend(Types.EXECUTOR)
                .makesPool(CONSTRUCTOR, pool)
                .makesPool(CONSTRUCTOR, pool, MAX)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, QUEUE)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, OTHER)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, OTHER, QUEUE)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, OTHER, QUEUE, OTHER)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, OTHER, OTHER, QUEUE, OTHER)
                .makesPool(CONSTRUCTOR, pool, MAX, CORE, OTHER, OTHER, QUEUE, OTHER, FACTORY)
                .does("start/0", PoolRole.STARTS)
                .does("stop/0", PoolRole.STOPS)
                .sets("setMaxThreads/1", MAX)
                .sets("setMinThreads/1", CORE);
        facts.type(JETTY + "BlockingArrayQueue")
                .extend(Types.BLOCKING_QUEUE)
                .does("new/1 new/3 newInstance/2", ContainerRole.BOUNDS_QUEUE_BY_LAST_ARGUMENT)
                .does("new/0 new/2", ContainerRole.MAKES_UNBOUNDED_QUEUE);
    }

    private static void grpc(Facts facts) {
        Terms terms = new Terms(
                "gRPC's default executor",
                "",
                "call executor(...) on the builder with a bounded pool, such as SafePools.cached(\"NAME\", THREADS)",
                "",
                "");
        LibraryPool pool = LibraryPool.of(Size.NONE, Size.UNLIMITED, Size.NONE, terms)
                .with(PoolTrait.FALLBACK, PoolTrait.SHARED, PoolTrait.NAMED, PoolTrait.SERVES_REQUESTS);
        String builder = "io.grpc.ServerBuilder";
        facts.type(builder)
                .extend()
                .makesPool("forPort", pool, OTHER)
                .returns("*", builder)
                .returns("build", "io.grpc.Server")
                .does("executor/1 directExecutor/0 callExecutor/1", PoolRole.REPLACES_POOL)
                .does("build/0", PoolRole.FINISHES_BUILDER)
                .does(
                        "add* intercept* set* use* with* max* keepAlive* permitKeepAlive* handshakeTimeout *Registry sslContext"
                                + " channelType channelFactory *EventLoopGroup *ControlWindow flowControlWindow protocolNegotiator",
                        PoolRole.BUILDS);
        facts.type("io.grpc.Grpc")
                .extend()
                .returns("newServerBuilderForPort", builder)
                .makesPool("newServerBuilderForPort", pool, OTHER, OTHER);
        facts.type("io.grpc.netty.NettyServerBuilder", "io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder")
                .extend(builder)
                .returns("*", builder)
                .returns("build", "io.grpc.Server")
                .makesPool("forPort", pool, OTHER)
                .makesPool("forPort", pool, OTHER, OTHER)
                .makesPool("forAddress", pool, OTHER)
                .makesPool("forAddress", pool, OTHER, OTHER);
    }
}
