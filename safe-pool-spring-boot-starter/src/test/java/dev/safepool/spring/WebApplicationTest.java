package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.pool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.PoolFullException;
import dev.safepool.SafePool;
import dev.safepool.spring.Apps.Scheduling;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.InputStream;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whole applications, which find the starter on the class path. */
@Timeout(120)
class WebApplicationTest {

    @RegisterExtension
    final Apps apps = new Apps();

    @EnableAutoConfiguration
    @EnableScheduling
    @RestController
    static class Service {
        @GetMapping("/thread")
        Callable<String> thread() {
            return Apps::threadName;
        }
    }

    /** With an executor of its own, Boot alone would give MVC a thread for each request. */
    @ParameterizedTest
    @ValueSource(classes = {Scheduling.class, OwnBeansTest.JdkPool.class})
    void asyncRequestsRunOnThePoolAndActuatorShowsEveryPool(Class<?> configuration) throws Exception {
        var context = apps.start(Apps.service(Service.class), configuration, BOUND, ORDERS);
        URI uri =
                URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/thread");

        try (InputStream body = uri.toURL().openStream()) {
            assertThat(body).hasContent("task-1");
        }

        assertThat(pool("applicationTaskExecutor").getLargestPoolSize()).isOne();
        assertThat(roomOfEachPool(context.getBean(MeterRegistry.class))).containsExactly(10.0, 10_000.0, 5.0);
    }

    private static Stream<Double> roomOfEachPool(MeterRegistry registry) {
        return Stream.of("applicationTaskExecutor", "taskScheduler", "orders")
                .map(name -> registry.get("executor.queue.remaining")
                        .tag("name", name)
                        .gauge()
                        .value());
    }

    @Test
    void aRegistryWithoutActuatorGetsTheSameFiguresAndTheRefusals() {
        var context = apps.start(
                BOUND, ORDERS, "safe-pool.pools.orders.core-size=1", Scheduling.class, SimpleMeterRegistry.class);
        MeterRegistry registry = context.getBean(MeterRegistry.class);
        assertThat(roomOfEachPool(registry)).containsExactly(10.0, 10_000.0, 5.0);
        SafePool orders = pool("orders");

        IntStream.range(0, 1 + 5).forEach(i -> orders.execute(apps::block));
        assertThatThrownBy(() -> orders.execute(() -> {})).isInstanceOf(PoolFullException.class);

        assertThat(registry.get("safepool.rejected")
                        .tag("name", "orders")
                        .functionCounter()
                        .count())
                .isOne();
        assertThat(registry.get("safepool.failed")
                        .tag("name", "orders")
                        .functionCounter()
                        .count())
                .isZero();
    }
}
