package dev.safepool.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Server;
import io.grpc.internal.ObjectPool;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorGroup;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.apache.catalina.core.StandardThreadExecutor;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.data.redis.listener.RedisMessageListenerContainer;
import org.springframework.scheduling.concurrent.ConcurrentTaskExecutor;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;
import org.springframework.util.ReflectionUtils;
import reactor.core.Scannable;
import reactor.core.scheduler.Scheduler;

/** What a live pool says of itself, whichever library has made it. */
record RealPool(Executor executor, int core, int max, int capacity, boolean queueForEachThread) {
    static final int UNLIMITED = Integer.MAX_VALUE;

    static RealPool of(Object made) throws Exception {
        if (made instanceof EventExecutorGroup group) {
            List<EventExecutor> threads =
                    StreamSupport.stream(group.spliterator(), false).toList();
            return new RealPool(
                    group, threads.size(), threads.size(), (int) field(threads.get(0), "maxPendingTasks"), true);
        } else if (made instanceof ScheduledThreadPoolExecutor pool) {
            return new RealPool(
                    pool,
                    pool.getCorePoolSize(),
                    pool.getCorePoolSize(),
                    pool.getQueue().remainingCapacity(),
                    false);
        } else if (made instanceof ThreadPoolExecutor pool) {
            return new RealPool(
                    pool,
                    pool.getCorePoolSize(),
                    pool.getMaximumPoolSize(),
                    pool.getQueue().remainingCapacity(),
                    false);
        } else if (made instanceof org.apache.tomcat.util.threads.ThreadPoolExecutor pool) {
            return new RealPool(
                    pool,
                    pool.getCorePoolSize(),
                    pool.getMaximumPoolSize(),
                    pool.getQueue().remainingCapacity(),
                    false);
        } else if (made instanceof QueuedThreadPool pool) {
            pool.setReservedThreads(0);
            pool.start();
            return new RealPool(pool, pool.getMinThreads(), pool.getMaxThreads(), capacityOf(pool), false);
        } else if (made instanceof Scheduler scheduler) {
            return ofReactor(scheduler);
        } else if (made instanceof SimpleAsyncTaskExecutor simple) {
            return new RealPool(
                    simple, 0, simple.isThrottleActive() ? simple.getConcurrencyLimit() : UNLIMITED, 0, false);
        } else if (made.getClass().getSimpleName().equals("SequentialExecutor")) {
            assertThat(field(made, "queue")).isInstanceOf(ArrayDeque.class);
            return new RealPool((Executor) made, 1, 1, UNLIMITED, false);
        }
        return of(inside(made));
    }

    private static int capacityOf(QueuedThreadPool pool) {
        return ((BlockingArrayQueue<?>) field(pool, "_jobs")).getMaxCapacity();
    }

    private static RealPool ofReactor(Scheduler scheduler) {
        Object real =
                scheduler instanceof Supplier<?> shared && shared.get() instanceof Scheduler inner ? inner : scheduler;
        int threads = Scannable.from(real).scan(Scannable.Attr.CAPACITY);
        return real.getClass().getSimpleName().equals("BoundedElasticScheduler")
                ? new RealPool(scheduler::schedule, 0, threads, (int) field(real, "maxTaskQueuedPerThread"), true)
                : new RealPool(scheduler::schedule, threads, threads, UNLIMITED, false);
    }

    private static Object inside(Object made) throws Exception {
        if (made instanceof ExecutorConfigurationSupport) {
            ((InitializingBean) made).afterPropertiesSet();
            return made instanceof FactoryBean<?> factory ? factory.getObject() : field(made, "executor");
        } else if (made instanceof ConcurrentTaskExecutor adapter) {
            return adapter.getConcurrentExecutor();
        } else if (made instanceof RedisMessageListenerContainer) {
            Method make = made.getClass().getDeclaredMethod("createDefaultTaskExecutor");
            make.setAccessible(true);
            return make.invoke(made);
        } else if (made instanceof StandardThreadExecutor standard) {
            standard.setName("standard");
            standard.start();
            return field(made, "executor");
        } else if (made instanceof Server) {
            return ((ObjectPool<?>) field(made, "executorPool")).getObject();
        }
        return field(made, "e"); // The JDK's and Hutool's wrappers.
    }

    private static Object field(Object owner, String name) {
        Field field = ReflectionUtils.findField(owner.getClass(), name);
        ReflectionUtils.makeAccessible(field);
        return ReflectionUtils.getField(field, owner);
    }
}
