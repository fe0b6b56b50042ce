package dev.safepool.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.safepool.SafePool;
import dev.safepool.SafePools;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts small applications with only what all of Boot 2.7, 3 and 4 offer, and closes them after each test. */
final class Apps implements AfterEachCallback {
    static final String POOL = "spring.task.execution.pool.";
    static final String BOUND = POOL + "queue-capacity=10";

    static final String ORDERS = "safe-pool.pools.orders.queue-capacity=5";
    static final String VIRTUAL = "spring.threads.virtual.enabled=true";

    // Auto-configurations that the test class path switches on, under their names in every Boot.
    private static final String BOOT = "org.springframework.boot.";
    static final List<String> INTEGRATION = List.of(
            BOOT + "autoconfigure.integration.IntegrationAutoConfiguration",
            BOOT + "integration.autoconfigure.IntegrationAutoConfiguration");
    static final List<String> DATABASE = List.of(
            BOOT + "autoconfigure.jdbc.DataSourceAutoConfiguration",
            BOOT + "jdbc.autoconfigure.DataSourceAutoConfiguration");
    static final List<String> CLOUD = Stream.of(
                    "Refresh",
                    "RefreshEndpoint",
                    "WritableEnvironmentEndpoint",
                    "LifecycleMvcEndpoint",
                    "ConfigurationPropertiesRebinder")
            .map(name -> "org.springframework.cloud.autoconfigure." + name + "AutoConfiguration")
            .toList();

    private final List<ConfigurableApplicationContext> started = new ArrayList<>();

    /** Tasks that must stay busy wait for this. */
    final CountDownLatch release = new CountDownLatch(1);

    @Configuration(proxyBeanMethods = false)
    @EnableAsync
    @ImportAutoConfiguration({
        TaskExecutionAutoConfiguration.class,
        TaskSchedulingAutoConfiguration.class,
        SafePoolAutoConfiguration.class
    })
    static class Base {
        @Bean
        Work work() {
            return new Work();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @EnableScheduling
    static class Scheduling {}

    static class Work {
        @Async
        public <T> CompletableFuture<T> ask(Supplier<T> question) {
            return CompletableFuture.completedFuture(question.get());
        }

        @Async("orders")
        public CompletableFuture<String> ordersThread() {
            return CompletableFuture.completedFuture(threadName());
        }

        @Async
        public void run(Runnable task) {
            task.run();
        }
    }

    /** Takes configuration classes and properties, in any order. */
    ConfigurableApplicationContext start(Object... parts) {
        return start(new SpringApplicationBuilder(Base.class).web(WebApplicationType.NONE), parts);
    }

    /** A whole web application on loopback, without the auto-configurations that the tests seldom want. */
    static SpringApplicationBuilder service(Class<?> application) {
        return new SpringApplicationBuilder(application)
                .properties("server.address=127.0.0.1", "server.port=0", without(INTEGRATION, DATABASE, CLOUD));
    }

    @SafeVarargs
    static String without(List<String>... autoConfigurations) {
        return Stream.of(autoConfigurations)
                .flatMap(List::stream)
                .collect(Collectors.joining(",", "spring.autoconfigure.exclude=", ""));
    }

    ConfigurableApplicationContext start(SpringApplicationBuilder builder, Object... parts) {
        for (Object part : parts) {
            if (part instanceof Class<?> configuration) {
                builder.sources(configuration);
            } else {
                builder.properties((String) part);
            }
        }
        ConfigurableApplicationContext context = builder.bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .registerShutdownHook(false)
                .run();
        started.add(0, context);
        return context;
    }

    @Override
    public void afterEach(ExtensionContext test) {
        release.countDown();
        started.forEach(ConfigurableApplicationContext::close);
        await().pollDelay(Duration.ZERO)
                .untilAsserted(() -> assertThat(SafePools.all()).isEmpty());
    }

    void block() {
        try {
            release.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    static int bootMajor() {
        return SpringBootVersion.getVersion().charAt(0) - '0';
    }

    static boolean hasVirtualThreads() {
        return bootMajor() > 2 && Runtime.version().feature() >= 21;
    }

    static String threadName() {
        return Thread.currentThread().getName();
    }

    static String threadOf(Executor executor) {
        return get(CompletableFuture.supplyAsync(Apps::threadName, executor));
    }

    static String asyncThread(ApplicationContext context) {
        return get(context.getBean(Work.class).ask(Apps::threadName));
    }

    static <T> T get(CompletableFuture<T> future) {
        return future.copy().orTimeout(20, TimeUnit.SECONDS).join();
    }

    static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(20))
                .until(condition);
    }

    static SafePool pool(String name) {
        List<SafePool> named = SafePools.all().stream()
                .filter(pool -> pool.stats().name().equals(name))
                .toList();
        assertThat(named).hasSize(1);
        return named.get(0);
    }
}
