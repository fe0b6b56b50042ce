package dev.safepool.lint.library;

import static dev.safepool.lint.library.MethodPattern.CONSTRUCTOR;
import static dev.safepool.lint.library.Setting.CAPACITY;
import static dev.safepool.lint.library.Setting.FACTORY;
import static dev.safepool.lint.library.Setting.HANDLER;
import static dev.safepool.lint.library.Setting.OTHER;
import static dev.safepool.lint.library.Setting.THREADS;

import dev.safepool.lint.library.LibraryPool.Size;
import dev.safepool.lint.library.LibraryPool.Terms;
import java.util.stream.IntStream;

/** Netty's executors and event loops. Each thread has a queue of its own, and is named after the class. */
final class NettyPools implements LibraryModel {
    private static final String CONCURRENT = "io.netty.util.concurrent.";
    private static final String CHANNEL = "io.netty.channel.";
    private static final String GROUP = CONCURRENT + "EventExecutorGroup";
    private static final String LOOP_GROUP = CHANNEL + "EventLoopGroup";
    private static final int MOST_ARGUMENTS = 8;

    @Override
    public void describe(Facts facts) {
        facts.type(GROUP).extend(Types.SCHEDULED_SERVICE).does("shutdownGracefully", PoolRole.SHUTS_DOWN);
        facts.type(LOOP_GROUP).extend(GROUP);
        executors(facts);
        eventLoops(facts);
    }

    private static LibraryPool pool(Size threads, String boundQueue) {
        Terms terms = new Terms(
                "",
                boundQueue,
                "give it at most THREADS threads",
                "give it new DefaultThreadFactory(\"NAME\")",
                "shutdownGracefully");
        return LibraryPool.of(threads, threads, Size.UNLIMITED, terms)
                .with(PoolTrait.NAMED, PoolTrait.QUEUE_FOR_EACH_THREAD);
    }

    private static void executors(Facts facts) {
        String bound = "give it maxPendingTasks, which holds for each thread, as in new %s(%s, threadFactory, CAPACITY,"
                + " RejectedExecutionHandlers.reject())";
        LibraryPool group = pool(Size.UNKNOWN, bound.formatted("DefaultEventExecutorGroup", "threads"))
                .withLeastCapacity(16);
        facts.type(CONCURRENT + "DefaultEventExecutorGroup")
                .extend(GROUP)
                .makesPool(CONSTRUCTOR, group, THREADS)
                .makesPool(CONSTRUCTOR, group, THREADS, FACTORY)
                .makesPool(CONSTRUCTOR, group, THREADS, FACTORY, CAPACITY, HANDLER);
        LibraryPool single =
                pool(Size.ONE, bound.formatted("DefaultEventExecutor", "null")).withLeastCapacity(16);
        facts.type(CONCURRENT + "DefaultEventExecutor")
                .extend(GROUP)
                .makesPool(CONSTRUCTOR, single)
                .makesPool(CONSTRUCTOR, single, FACTORY)
                .makesPool(CONSTRUCTOR, single, OTHER, FACTORY)
                .makesPool(CONSTRUCTOR, single, OTHER, FACTORY, CAPACITY, HANDLER);
    }

    /** Their overloads start with a number of threads or without, and then with a factory, an executor or neither. */
    private static void eventLoops(Facts facts) {
        LibraryPool loops = pool(Size.perCpu(2), "").with(PoolTrait.EVENT_LOOPS, PoolTrait.ZERO_MEANS_DEFAULT);
        Facts.TypeFacts groups = facts.types(
                        CHANNEL,
                        "DefaultEventLoopGroup MultiThreadIoEventLoopGroup nio.NioEventLoopGroup epoll.EpollEventLoopGroup"
                                + " kqueue.KQueueEventLoopGroup")
                .extend(LOOP_GROUP)
                .makesPool(CONSTRUCTOR, loops);
        for (int count = 1; count <= MOST_ARGUMENTS; count++) {
            groups.makesPool(CONSTRUCTOR, loops, startingWith(count, THREADS, FACTORY))
                    .makesPool(CONSTRUCTOR, loops, startingWith(count, FACTORY));
        }
    }

    private static Setting[] startingWith(int count, Setting... first) {
        return IntStream.range(0, count)
                .mapToObj(i -> i < first.length ? first[i] : OTHER)
                .toArray(Setting[]::new);
    }
}
