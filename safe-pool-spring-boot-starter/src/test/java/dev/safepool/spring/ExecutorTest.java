package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.asyncThread;
import static dev.safepool.spring.Apps.bootMajor;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.threadName;
import static dev.safepool.spring.Apps.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.safepool.PoolFullException;
import dev.safepool.SafePool;
import dev.safepool.spring.Apps.Base;
import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

@Timeout(60)
class ExecutorTest {
    @RegisterExtension
    final Apps apps = new Apps();

    @Test
    void runsOnTheBootThatTheBuildAskedFor() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("boot.version", "2.7.18"));
    }

    @Test
    void takesTheStandardProperties() {
        var context = apps.start(
                POOL + "queueCapacity=7",
                POOL + "core-size=2",
                POOL + "max-size=5",
                POOL + "keep-alive=3m",
                POOL + "allow-core-thread-timeout=false",
                "spring.task.execution.thread-name-prefix=mail_");

        SafePool pool = pool("applicationTaskExecutor");
        assertThat(pool.stats().queueCapacity()).isEqualTo(7);
        assertThat(pool.getCorePoolSize()).isEqualTo(2);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(5);
        assertThat(pool.getKeepAliveTime(TimeUnit.MINUTES)).isEqualTo(3);
        assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
        assertThat(asyncThread(context)).isEqualTo("mail_1");
        assertThat(pool.getLargestPoolSize()).isOne();
    }

    @Test
    void withoutAMaximumTheCoreSizeIsTheLimit() {
        var context = apps.start(BOUND);
        Work work = context.getBean(Work.class);

        for (int i = 0; i < 8 + 10; i++) {
            work.run(apps::block);
        }

        assertThatThrownBy(() -> work.run(() -> {}))
                .isInstanceOf(TaskRejectedException.class)
                .hasCauseInstanceOf(PoolFullException.class);
        ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);
        until(() -> executor.getActiveCount() == 8);
        assertThat(List.of(executor.getPoolSize(), executor.getMaxPoolSize(), executor.getQueueSize()))
                .containsExactly(8, 8, 10);
    }

    @Test
    void aFullPoolFollowsItsPolicy() {
        var context = apps.start(
                POOL + "queue-capacity=0", POOL + "core-size=1", "safe-pool.execution.when-full=caller-runs");
        context.getBean(Work.class).run(apps::block);

        assertThat(asyncThread(context)).isEqualTo(threadName());
    }

    @Test
    void canGrowBeforeQueueingAndBlock() {
        var context = apps.start(
                POOL + "queue-capacity=1",
                POOL + "core-size=1",
                POOL + "max-size=2",
                "safe-pool.execution.grow-before-queueing=true",
                "safe-pool.execution.when-full=block",
                "safe-pool.execution.max-wait=50ms");
        Work work = context.getBean(Work.class);
        work.run(apps::block);
        work.run(apps::block);
        assertThat(pool("applicationTaskExecutor").getPoolSize()).isEqualTo(2);
        work.run(apps::block);

        long start = System.nanoTime();
        assertThatThrownBy(() -> work.run(() -> {})).isInstanceOf(TaskRejectedException.class);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(50));
    }

    @Test
    void isResizedThroughSpringsSetters() {
        ThreadPoolTaskExecutor executor = apps.start(BOUND).getBean(ThreadPoolTaskExecutor.class);
        SafePool pool = pool("applicationTaskExecutor");

        executor.setCorePoolSize(20);
        assertThat(pool.getMaximumPoolSize()).isEqualTo(20);
        executor.setMaxPoolSize(30);
        executor.setCorePoolSize(4);
        executor.setKeepAliveSeconds(5);

        assertThat(executor.getThreadPoolExecutor()).isSameAs(pool);
        assertThat(List.of(pool.getCorePoolSize(), pool.getMaximumPoolSize())).containsExactly(4, 30);
        assertThat(pool.getKeepAliveTime(TimeUnit.SECONDS)).isEqualTo(5);
    }

    @Test
    void aCustomizerCanGiveTheBoundAndTheHandler() throws Exception {
        Class<?> type = Class.forName(
                "org.springframework.boot.task." + (bootMajor() == 2 ? "" : "ThreadPool") + "TaskExecutorCustomizer");
        RejectedExecutionHandler handler = new ThreadPoolExecutor.CallerRunsPolicy();
        Object customizer =
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (!method.getName().equals("customize")) {
                        return method.invoke(this, arguments);
                    }
                    ((ThreadPoolTaskExecutor) arguments[0]).setQueueCapacity(3);
                    ((ThreadPoolTaskExecutor) arguments[0]).setRejectedExecutionHandler(handler);
                    return null;
                });

        apps.start(new SpringApplicationBuilder(Base.class)
                .web(WebApplicationType.NONE)
                .initializers(context -> context.getBeanFactory().registerSingleton("customizer", customizer)));

        assertThat(pool("applicationTaskExecutor").stats().queueCapacity()).isEqualTo(3);
        assertThat(pool("applicationTaskExecutor").getRejectedExecutionHandler())
                .isSameAs(handler);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spring.main.lazy-initialization=true                 | Set spring.task.execution.pool.queue-capacity to
            spring.task.execution.pool.queue-capacity=2147483647 | Set spring.task.execution.pool.queue-capacity to
            BOUND spring.task.execution.pool.max-size=4          | Lower spring.task.execution.pool.core-size
            BOUND spring.task.execution.pool.core-size=-1        | spring.task.execution.pool.*
            BOUND safe-pool.pools.orders.core-size=2             | Set safe-pool.pools.orders.queue-capacity to
            BOUND safe-pool.pools.work.queue-capacity=2          | rename safe-pool.pools.work
            BOUND safe-pool.scheduling.queue-capacity=0          | safe-pool.scheduling.*
            """)
    void aBadSettingStopsTheStartAndIsNamed(String properties, String action) {
        Object[] parts = Stream.concat(
                        Stream.of(Scheduling.class),
                        Stream.of(properties.replace("BOUND", BOUND).split(" ")))
                .toArray();

        Throwable failure = catchThrowable(() -> apps.start(parts));

        assertThat(failure).hasMessageContaining(action);
        assertThat(new PoolPropertyFailureAnalyzer().analyze(failure).getAction())
                .contains(action);
    }

    @Test
    void aMisspeltPropertyStopsTheStart() {
        assertThatThrownBy(() -> apps.start(BOUND, "safe-pool.scheduling.queue-capcity=5"))
                .hasStackTraceContaining("safe-pool.scheduling.queue-capcity");
    }

    @Test
    void describesItsPropertiesToIdes() throws IOException {
        String classes = SafePoolProperties.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString();

        assertThat(Path.of(URI.create(classes + "META-INF/spring-configuration-metadata.json")))
                .content()
                .contains(
                        "safe-pool.scheduling.queue-capacity",
                        "\"defaultValue\": 10000",
                        "safe-pool.execution.when-full",
                        "safe-pool.pools");
    }
}
