package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.asyncThread;
import static dev.safepool.spring.Apps.bootMajor;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.threadName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.safepool.Overload;
import dev.safepool.SafePool;
import dev.safepool.spring.Apps.Scheduling;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.TaskDecorator;

/** What a task's thread is, and what it carries. */
@Timeout(60)
class ThreadsTest {
    private static final String VIRTUAL = "spring.threads.virtual.enabled=true";
    private static final String ORDERS = "safe-pool.pools.orders.queue-capacity=5";
    private static final ThreadLocal<String> TRAIL = ThreadLocal.withInitial(() -> "");

    @RegisterExtension
    final Apps apps = new Apps();

    private static TaskDecorator adding(String mark) {
        return task -> {
            String submitter = threadName();
            return () -> {
                String before = TRAIL.get();
                TRAIL.set(before + mark + " from " + submitter + ";");
                try {
                    task.run();
                } finally {
                    TRAIL.set(before);
                }
            };
        };
    }

    static class Outer {
        @Bean
        @Order(2)
        TaskDecorator outer() {
            return adding("outer");
        }
    }

    static class Inner {
        @Bean
        @Order(1)
        TaskDecorator inner() {
            return adding("inner");
        }
    }

    static class NeedsRequest {
        @Bean
        TaskDecorator needsRequest() {
            return task -> {
                throw new IllegalStateException("no request");
            };
        }
    }

    private static Stream<Executor> executors(ApplicationContext context) {
        return Stream.of("applicationTaskExecutor", "taskScheduler", "orders")
                .map(name -> context.getBean(name, Executor.class));
    }

    private static String trailOn(Executor executor) {
        return get(CompletableFuture.supplyAsync(TRAIL::get, executor)).replace(threadName(), "caller");
    }

    @Test
    void aDecoratorReachesEveryPoolOnce() {
        var context = apps.start(BOUND, ORDERS, Scheduling.class, Outer.class);

        assertThat(executors(context).map(ThreadsTest::trailOn)).containsOnly("outer from caller;");
    }

    @Test
    void severalDecoratorsNestInTheSameOrderOnEveryBoot() {
        var context = apps.start(BOUND, ORDERS, Scheduling.class, Outer.class, Inner.class);

        assertThat(executors(context).map(ThreadsTest::trailOn)).containsOnly("outer from caller;inner from caller;");
    }

    @Test
    void aDecoratorThatBootWouldNotHaveAppliedCostsNoTask() {
        assumeTrue(bootMajor() < 4);
        var context = apps.start(BOUND, ORDERS, Scheduling.class, Outer.class, NeedsRequest.class);

        assertThat(executors(context).map(ThreadsTest::trailOn)).containsOnly("outer from caller;");
    }

    private static boolean hasVirtualThreads() {
        return bootMajor() > 2 && Runtime.version().feature() >= 21;
    }

    @Test
    void threadsAreVirtualExactlyWhereBootsWouldBe() {
        var context = apps.start(BOUND, ORDERS, VIRTUAL, Scheduling.class);

        assertThat(executors(context)
                        .map(executor -> get(CompletableFuture.supplyAsync(
                                () -> Thread.currentThread().toString().startsWith("VirtualThread"), executor))))
                .containsOnly(hasVirtualThreads());
        assertThat(pool("applicationTaskExecutor").getMaximumPoolSize()).isEqualTo(8);
        assertThat(pool("taskScheduler").getMaximumPoolSize()).isEqualTo(hasVirtualThreads() ? 256 : 1);
        assertThat(asyncThread(context)).startsWith("task-");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theConcurrencyLimitsBoundVirtualThreads(boolean rejects) {
        assumeTrue(hasVirtualThreads());
        String simple = "spring.task.execution.simple.";

        apps.start(
                BOUND,
                VIRTUAL,
                Scheduling.class,
                simple + "concurrency-limit=500",
                simple + "reject-tasks-when-limit-reached=" + rejects,
                "spring.task.scheduling.simple.concurrency-limit=7");

        SafePool pool = pool("applicationTaskExecutor");
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsOnly(500);
        assertThat(pool.getRejectedExecutionHandler())
                .hasToString((rejects ? Overload.reject() : Overload.block(Duration.ofSeconds(30))).toString());
        assertThat(pool("taskScheduler").getMaximumPoolSize()).isEqualTo(7);
    }
}
