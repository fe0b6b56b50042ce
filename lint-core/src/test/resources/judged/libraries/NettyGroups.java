// An executor group queues without a bound. An event loop's queue is Netty's own affair, but its threads can leak.
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

// quiet: UnnamedThreads, UnboundedScheduler, UnreachableMaxThreads, AwaitWithoutShutdown
class NettyGroups {
    public static final EventExecutorGroup NAMED = new DefaultEventExecutorGroup(4, new DefaultThreadFactory("work")); // expect: UnboundedQueue
    public static final EventExecutorGroup LIMITLESS = new DefaultEventExecutorGroup(4, null, Integer.MAX_VALUE, RejectedExecutionHandlers.reject()); // expect: UnboundedQueue
    public static final EventExecutorGroup TINY = new DefaultEventExecutorGroup(4, null, 0, RejectedExecutionHandlers.reject());
    public static final EventExecutorGroup EMPTY = new DefaultEventExecutorGroup(0, null, 99, RejectedExecutionHandlers.reject()); // expect: InvalidPoolConfig
    public static final EventExecutorGroup ONE = new DefaultEventExecutor(); // expect: UnboundedQueue
    public static final EventLoopGroup LOOPS = new NioEventLoopGroup(0);
    static final EventLoopGroup CACHED = new NioEventLoopGroup(0, Executors.newCachedThreadPool(new DefaultThreadFactory("io"))); // expect: UnboundedThreads=warning

    public void serve() throws InterruptedException {
        EventLoopGroup loops = new NioEventLoopGroup();
        try {
            new ServerBootstrap().group(loops, CACHED).bind(0).sync();
        } finally {
            loops.shutdownGracefully();
            loops.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    public void leaks(Runnable job) {
        EventLoopGroup loops = new NioEventLoopGroup(1); // expect: LeakedPool
        loops.execute(job);
    }

    static class Client {
        private final EventLoopGroup loops = new NioEventLoopGroup(2); // expect: UnclosedPool

        public void send(Runnable job) {
            loops.execute(job);
        }

        public void close() {}
    }
}
