package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.VIRTUAL;
import static dev.safepool.spring.Apps.asyncThread;
import static dev.safepool.spring.Apps.bootMajor;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.hasVirtualThreads;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.threadName;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.safepool.Overload;
import dev.safepool.SafePool;
import dev.safepool.spring.Apps.Scheduling;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.annotation.Order;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.util.ClassUtils;
import org.springframework.util.ErrorHandler;

/** What a task's thread is, and what it carries. */
@Timeout(60)
class ThreadsTest {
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

    /** Boot 2.7, against which this is compiled, has no such type. */
    private static <T> void customize(
            GenericApplicationContext context, Class<T> customizer, Consumer<SimpleAsyncTaskExecutor> change) {
        Object proxy = Proxy.newProxyInstance(
                customizer.getClassLoader(), new Class<?>[] {customizer}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(change, arguments);
                    }
                    change.accept((SimpleAsyncTaskExecutor) arguments[0]);
                    return null;
                });
        context.registerBean(customizer, () -> customizer.cast(proxy));
    }

    @Test
    void theCustomizersOfBootsVirtualThreadsStillApply() throws InterruptedException {
        assumeTrue(hasVirtualThreads());
        BlockingQueue<Throwable> handled = new LinkedBlockingQueue<>();
        var builder = new SpringApplicationBuilder(Apps.Base.class)
                .web(WebApplicationType.NONE)
                .initializers((GenericApplicationContext context) -> {
                    for (String kind : List.of("Executor", "Scheduler")) {
                        String type = "org.springframework.boot.task.SimpleAsyncTask" + kind + "Customizer";
                        customize(context, ClassUtils.resolveClassName(type, null), executor -> {
                            executor.setTaskDecorator(adding(kind));
                            executor.setThreadNamePrefix(kind + "-");
                            executor.setConcurrencyLimit(kind.length());
                            if (kind.equals("Scheduler")) {
                                new BeanWrapperImpl(executor)
                                        .setPropertyValue("errorHandler", (ErrorHandler) handled::add);
                            }
                        });
                    }
                });

        var context = apps.start(builder, BOUND, ORDERS, VIRTUAL, Scheduling.class);

        assertThat(executors(context).map(ThreadsTest::trailOn))
                .containsExactly("Executor from caller;", "Scheduler from caller;", "");
        assertThat(asyncThread(context)).startsWith("Executor-");
        assertThat(pool("applicationTaskExecutor").getMaximumPoolSize()).isEqualTo(8);
        assertThat(pool("taskScheduler").getMaximumPoolSize()).isEqualTo(9);
        context.getBean("taskScheduler", Executor.class).execute(() -> {
            throw new IllegalStateException("job");
        });
        assertThat(handled.take()).hasMessage("job");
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
