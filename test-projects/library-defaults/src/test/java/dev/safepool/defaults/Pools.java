package dev.safepool.defaults;

import cn.hutool.core.thread.ExecutorBuilder;
import cn.hutool.core.thread.GlobalThreadPool;
import cn.hutool.core.thread.ThreadUtil;
import com.google.common.util.concurrent.MoreExecutors;
import io.grpc.ServerBuilder;
import io.netty.channel.DefaultEventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultEventExecutor;
import io.netty.util.concurrent.DefaultEventExecutorGroup;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.tomcat.util.threads.TaskQueue;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.boot.task.SimpleAsyncTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;
import org.springframework.scheduling.concurrent.ConcurrentTaskExecutor;
import org.springframework.scheduling.concurrent.ScheduledExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolExecutorFactoryBean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import reactor.core.scheduler.Schedulers;

/** Each method makes one pool. The test both checks this file and runs it. */
@SuppressWarnings({"deprecation", "removal"})
final class Pools {
    private Pools() {}

    static Object hutoolCached() {
        return ThreadUtil.newExecutor();
    }

    static Object hutoolWithCore() {
        return ThreadUtil.newExecutor(3);
    }

    static Object hutoolWithoutCore() {
        return ThreadUtil.newExecutor(0, 5);
    }

    static Object hutoolRange() {
        return ThreadUtil.newExecutor(3, 5);
    }

    static Object hutoolRangeWithCapacity() {
        return ThreadUtil.newExecutor(3, 5, 7);
    }

    static Object hutoolSingle() {
        return ThreadUtil.newSingleExecutor();
    }

    static Object hutoolFixed() {
        return ThreadUtil.newFixedExecutor(3, "fixed-", false);
    }

    static Object hutoolFixedWithCapacity() {
        return ThreadUtil.newFixedExecutor(3, 7, "fixed-", false);
    }

    static Object hutoolScheduler() {
        return ThreadUtil.createScheduledExecutor(3);
    }

    static Object hutoolBuilder() {
        return ExecutorBuilder.create().build();
    }

    static Object hutoolBuilderWithCore() {
        return new ExecutorBuilder().setCorePoolSize(3).build();
    }

    static Object hutoolBuilderHandingOff() {
        return ExecutorBuilder.create()
                .setCorePoolSize(3)
                .setMaxPoolSize(5)
                .useSynchronousQueue()
                .build();
    }

    static Object hutoolGlobal() {
        ThreadUtil.execute(() -> {});
        return GlobalThreadPool.getExecutor();
    }

    static Object nettyGroup() {
        return new DefaultEventExecutorGroup(3);
    }

    static Object nettyGroupWithCapacity() {
        return new DefaultEventExecutorGroup(3, null, 50, RejectedExecutionHandlers.reject());
    }

    static Object nettyGroupWithTinyCapacity() {
        return new DefaultEventExecutorGroup(3, null, 1, RejectedExecutionHandlers.reject());
    }

    static Object nettySingle() {
        return new DefaultEventExecutor();
    }

    static Object nettyLoops() {
        return new DefaultEventLoopGroup();
    }

    static Object nettyNioLoops() {
        return new NioEventLoopGroup(0);
    }

    static Object nettyIoLoops() {
        return new MultiThreadIoEventLoopGroup(3, NioIoHandler.newFactory());
    }

    static Object tomcatWithParent() {
        TaskQueue queue = new TaskQueue();
        var pool = new org.apache.tomcat.util.threads.ThreadPoolExecutor(3, 5, 60, TimeUnit.SECONDS, queue);
        queue.setParent(pool);
        return pool;
    }

    static Object tomcatWithoutParent() {
        return new org.apache.tomcat.util.threads.ThreadPoolExecutor(3, 5, 60, TimeUnit.SECONDS, new TaskQueue());
    }

    static Object tomcatQueueInJdkPool() {
        return new ThreadPoolExecutor(3, 5, 60, TimeUnit.SECONDS, new TaskQueue());
    }

    static Object tomcatStandard() {
        return new StandardThreadExecutor();
    }

    static Object jetty() {
        return new QueuedThreadPool();
    }

    static Object jettyWithFewThreads() {
        return new QueuedThreadPool(5);
    }

    static Object jettyWithIdleTime() {
        return new QueuedThreadPool(5, 3, 60_000);
    }

    static Object jettyWithNullQueue() {
        return new QueuedThreadPool(5, 3, 60_000, null);
    }

    static Object jettyBounded() {
        return new QueuedThreadPool(5, 3, new BlockingArrayQueue<>(7));
    }

    static Object jettyGrowing() {
        return new QueuedThreadPool(5, 3, new BlockingArrayQueue<>(7, 7));
    }

    static Object jettyGrowingToABound() {
        return new QueuedThreadPool(5, 3, new BlockingArrayQueue<>(7, 7, 21));
    }

    /** It is built and never started, so it opens no port. */
    static Object grpcServer() {
        return ServerBuilder.forPort(0).build();
    }

    static Object reactorSharedElastic() {
        return Schedulers.boundedElastic();
    }

    static Object reactorSharedParallel() {
        return Schedulers.parallel();
    }

    static Object reactorSharedSingle() {
        return Schedulers.single();
    }

    static Object reactorElastic() {
        return Schedulers.newBoundedElastic(3, 7, "elastic");
    }

    static Object reactorParallel() {
        return Schedulers.newParallel("parallel", 3);
    }

    static Object reactorSingle() {
        return Schedulers.newSingle("single");
    }

    static Object guavaSequential() {
        Executor threadForEachTask = task -> new Thread(task, "lent").start();
        return MoreExecutors.newSequentialExecutor(threadForEachTask);
    }

    static Object springPool() {
        return new ThreadPoolTaskExecutor();
    }

    static Object springPoolHandingOff() {
        ThreadPoolTaskExecutor pool = new ThreadPoolTaskExecutor();
        pool.setQueueCapacity(-1);
        return pool;
    }

    static Object springScheduler() {
        return new ThreadPoolTaskScheduler();
    }

    static Object springSimple() {
        return new SimpleAsyncTaskExecutor();
    }

    static Object springSimpleWithNegativeLimit() {
        SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor();
        executor.setConcurrencyLimit(-5);
        return executor;
    }

    static Object springPoolFactory() {
        return new ThreadPoolExecutorFactoryBean();
    }

    static Object springSchedulerFactory() {
        return new ScheduledExecutorFactoryBean();
    }

    static Object springAdapter() {
        return new ConcurrentTaskExecutor();
    }

    static Object springRedisListeners() {
        return new RedisMessageListenerContainer();
    }

    static Object bootPoolBuilder() {
        return new ThreadPoolTaskExecutorBuilder().build();
    }

    static Object bootSchedulerBuilder() {
        return new ThreadPoolTaskSchedulerBuilder().build();
    }

    static Object bootSimpleBuilder() {
        return new SimpleAsyncTaskExecutorBuilder().build();
    }
}
