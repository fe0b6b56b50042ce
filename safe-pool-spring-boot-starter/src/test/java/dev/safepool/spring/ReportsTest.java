package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.SafePool;
import dev.safepool.SafePools;
import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** What the meters and the log say of Spring's tasks. */
@Timeout(60)
class ReportsTest {
    @RegisterExtension
    final Apps apps = new Apps();

    static class Failing {
        @Async
        public void withoutResult() {
            throw new IllegalStateException();
        }

        @Async
        public Future<String> withFuture() {
            throw new IllegalStateException();
        }

        @Async
        public CompletableFuture<String> withCompletableFuture() {
            throw new IllegalStateException();
        }

        @Async
        public CompletableFuture<String> withFailedFuture() {
            return CompletableFuture.failedFuture(new IllegalStateException());
        }

        @Async("orders")
        public void onAFurtherPool() {
            throw new IllegalStateException();
        }
    }

    static class Jobs {
        @Scheduled(fixedDelay = 3_600_000)
        void byDelay() {
            throw new IllegalStateException();
        }

        @Scheduled(fixedRate = 3_600_000)
        void byRate() {
            throw new IllegalStateException();
        }

        @Scheduled(cron = "0 0 0 29 2 *")
        void seldom() {}
    }

    static class DueJobs {
        @Scheduled(fixedDelay = 10)
        void sweep() {}

        @Scheduled(cron = "* * * * * *")
        void bill() {}
    }

    private static double failed(MeterRegistry registry, String pool) {
        return registry.get("safepool.failed")
                .tag("name", pool)
                .functionCounter()
                .count();
    }

    @ParameterizedTest
    @ValueSource(classes = {Scheduling.class, OwnBeansTest.JdkPool.class})
    @SuppressWarnings("FutureReturnValueIgnored")
    void eachAsyncCallThatThrowsCountsOnce(Class<?> configuration) {
        var context = apps.start(BOUND, ORDERS, configuration, Failing.class, SimpleMeterRegistry.class);
        Failing failing = context.getBean(Failing.class);

        failing.withoutResult();
        failing.withFuture();
        failing.withCompletableFuture();
        failing.withFailedFuture();
        failing.onAFurtherPool();
        context.getBean(Work.class).run(() -> {});

        until(() -> pool("applicationTaskExecutor").getCompletedTaskCount() == 5
                && pool("orders").getCompletedTaskCount() == 1);
        assertThat(failed(context.getBean(MeterRegistry.class), "applicationTaskExecutor"))
                .isEqualTo(4);
        assertThat(failed(context.getBean(MeterRegistry.class), "orders")).isOne();
    }

    @Test
    void eachRunOfAJobThatThrowsCountsOnce() {
        var context = apps.start(BOUND, Scheduling.class, Jobs.class, SimpleMeterRegistry.class);

        context.getBean(ThreadPoolTaskScheduler.class).execute(new Jobs()::byRate);

        until(() -> pool("taskScheduler").getCompletedTaskCount() == 3);
        assertThat(failed(context.getBean(MeterRegistry.class), "taskScheduler"))
                .isEqualTo(3);
    }

    @Test
    void aPoolThatIsNoBeanHasMetersWhileItLives() {
        MeterRegistry registry = apps.start(BOUND, SimpleMeterRegistry.class).getBean(MeterRegistry.class);

        try (SafePool first = SafePools.single("io", 3);
                SafePool second = SafePools.single("io", 4)) {
            first.execute(apps::block);
            first.execute(() -> {});
            until(() -> registry.find("safepool.wait").tag("name", "io~2").meter() != null);
            apps.release.countDown();
            until(() -> first.getCompletedTaskCount() == 2);

            assertThat(registry.get("safepool.wait")
                            .tag("name", "io")
                            .functionTimer()
                            .totalTime(TimeUnit.NANOSECONDS))
                    .isPositive();
            assertThat(registry.get("executor.queue.remaining")
                            .tag("name", "io~2")
                            .gauge()
                            .value())
                    .isEqualTo(second.getQueue().remainingCapacity());
        }

        until(() -> registry.getMeters().stream()
                .noneMatch(meter -> meter.getId().getTag("name").startsWith("io")));
    }

    /** A backlog is reported after ten seconds. */
    @Test
    @Tag("applications")
    void aBacklogNamesTheMethods() {
        var context = apps.start(
                BOUND, POOL + "core-size=1", "safe-pool.scheduling.queue-capacity=3", Scheduling.class, DueJobs.class);
        try (Logged log = new Logged()) {
            ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
            scheduler.execute(apps::block);
            until(() -> pool("taskScheduler").getQueue().size() == 2
                    && pool("taskScheduler").getActiveCount() == 1
                    && pool("taskScheduler").getQueue().remainingCapacity() == 1);
            pool("taskScheduler").setQueueCapacity(2);
            for (int i = 0; i < 1 + 10; i++) {
                context.getBean(Work.class).run(apps::block);
            }

            until(() -> log.lines().stream()
                            .filter(line -> line.contains("has a backlog"))
                            .count()
                    == 2);

            assertThat(String.join("\n", log.lines()))
                    .contains(
                            "10 x " + Work.class.getName() + ".run",
                            "1 x " + DueJobs.class.getName() + ".sweep",
                            "1 x " + DueJobs.class.getName() + ".bill");
        }
    }
}
