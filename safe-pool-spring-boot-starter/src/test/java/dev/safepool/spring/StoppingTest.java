package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.asyncThread;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.safepool.SafePool;
import dev.safepool.SafePools;
import dev.safepool.spring.Apps.Base;
import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.FatalBeanException;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

@Timeout(60)
class StoppingTest {
    private static final String ONE_THREAD = POOL + "core-size=1";
    private static final String SHUTDOWN = "spring.task.execution.shutdown.";
    private static final String ORDERS = "safe-pool.pools.orders.queue-capacity=20";

    @RegisterExtension
    final Apps apps = new Apps();

    /** Tasks need it until they have finished. */
    static class Database implements AutoCloseable {
        final AtomicInteger writes = new AtomicInteger();
        final CompletableFuture<Integer> writesAtClose = new CompletableFuture<>();

        @Override
        public void close() {
            writesAtClose.complete(writes.get());
        }
    }

    private static CompletableFuture<Void> beginClosing(ConfigurableApplicationContext context) {
        PoolLifecycle lifecycle = context.getBean(PoolLifecycle.class);
        CompletableFuture<Void> closed = CompletableFuture.runAsync(context::close, task -> new Thread(task).start());
        until(() -> !lifecycle.isRunning());
        return closed;
    }

    @Test
    void finishesQueuedTasksAndTheWorkThatTheyHandOnBeforeBeansAreDestroyed() {
        var context = apps.start(BOUND, ONE_THREAD, ORDERS, Database.class, Scheduling.class);
        Database database = context.getBean(Database.class);
        Work work = context.getBean(Work.class);
        SafePool orders = pool("orders");
        ThreadPoolTaskScheduler scheduler = context.getBean(ThreadPoolTaskScheduler.class);
        work.run(apps::block);
        for (int i = 0; i < 5; i++) {
            work.run(() -> orders.execute(() -> scheduler.execute(() -> work.run(database.writes::incrementAndGet))));
        }

        CompletableFuture<Void> closed = beginClosing(context);
        assertThat(closed).isNotDone();
        apps.release.countDown();
        get(closed);

        assertThat(database.writesAtClose).isCompletedWithValue(5);
        assertThat(orders.isTerminated()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {SHUTDOWN + "await-termination-period", "spring.lifecycle.timeout-per-shutdown-phase"})
    void interruptsAndCancelsOnceTheGraceIsOver(String grace) {
        var context = apps.start(BOUND, ONE_THREAD, grace + "=100ms");
        ThreadPoolTaskExecutor executor = context.getBean(ThreadPoolTaskExecutor.class);
        executor.execute(apps::block);
        Future<?> queued = executor.submit(() -> {});

        get(beginClosing(context));

        assertThat(queued.isCancelled()).isTrue();
        until(executor.getThreadPoolExecutor()::isTerminated);
    }

    @Test
    void dropsTheQueueButLetsRunningTasksEndIfToldNotToAwait() {
        var context = apps.start(BOUND, ONE_THREAD, SHUTDOWN + "await-termination=false");
        CompletableFuture<Boolean> interrupted = context.getBean(Work.class).ask(() -> {
            apps.block();
            return Thread.interrupted();
        });
        Future<?> queued = context.getBean(ThreadPoolTaskExecutor.class).submit(() -> {});

        CompletableFuture<Void> closed = beginClosing(context);
        until(queued::isCancelled);
        apps.release.countDown();
        get(closed);

        assertThat(interrupted).isCompletedWithValue(false);
    }

    @Test
    void waitsForNeitherRecurringJobsNorTimers() {
        var context = apps.start(BOUND, Scheduling.class, SchedulerTest.FailingJobs.class);
        ScheduledFuture<?> timer = context.getBean(TaskScheduler.class)
                .schedule(() -> {}, Instant.now().plusSeconds(25));

        get(beginClosing(context));

        assertThat(timer.isCancelled()).isTrue();
    }

    @Test
    void runsTimersThatFallDueWithinTheGraceIfToldToAwait() {
        var context = apps.start(
                BOUND,
                Scheduling.class,
                SchedulerTest.FailingJobs.class,
                "spring.task.scheduling.shutdown.await-termination=true");
        TaskScheduler scheduler = context.getBean(TaskScheduler.class);
        ScheduledFuture<?> soon = scheduler.schedule(() -> {}, Instant.now().plusMillis(200));
        ScheduledFuture<?> distant = scheduler.schedule(() -> {}, Instant.now().plusSeconds(3_600));

        get(beginClosing(context));

        assertThat(soon.isDone() && !soon.isCancelled()).isTrue();
        assertThat(distant.isCancelled()).isTrue();
    }

    @Test
    void aTaskThatClosesTheContextDoesNotWaitForItself() {
        var context = apps.start(BOUND);

        get(CompletableFuture.runAsync(context::close, context.getBean(Executor.class)));

        assertThat(context.isActive()).isFalse();
    }

    @Test
    void aStoppedContextHoldsItsJobsUntilItStartsAgain() {
        var context = apps.start(BOUND, Scheduling.class, SchedulerTest.FailingJobs.class);
        List<String> runs = context.getBean(SchedulerTest.FailingJobs.class).fixedDelay;

        context.stop();
        int whenStopped = runs.size();
        await().during(Duration.ofMillis(150)).until(() -> runs.size() == whenStopped);
        context.start();

        until(() -> runs.size() > whenStopped);
        assertThat(asyncThread(context)).isEqualTo("task-1");
    }

    static class FailingStart {
        static final AtomicInteger late = new AtomicInteger();
        static final List<Future<?>> queued = new CopyOnWriteArrayList<>();

        /** It is made after the pool, so it is destroyed before it. */
        @Bean
        Database database(ThreadPoolTaskExecutor executor) {
            Database database = new Database();
            Future<?> unused = executor.submit(() -> database.writesAtClose.get());
            for (int i = 0; i < 5; i++) {
                queued.add(executor.submit(late::incrementAndGet));
            }
            return database;
        }

        @Bean
        SmartInitializingSingleton portInUse(Environment properties) {
            return () -> {
                throw properties.getRequiredProperty("of-a-bean", Boolean.class)
                        ? new FatalBeanException("port in use")
                        : new IllegalStateException("port in use");
            };
        }
    }

    /** Spring 5 destroys the beans itself after a bean's exception, and after any other Boot closes the context. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailedStartCancelsTheQueueBeforeAnyBeanIsDestroyed(boolean ofABean) {
        FailingStart.queued.clear();

        assertThatThrownBy(() -> apps.start(BOUND, ONE_THREAD, FailingStart.class, "of-a-bean=" + ofABean))
                .hasMessage("port in use");

        assertThat(FailingStart.queued).hasSize(5).allMatch(Future::isCancelled);
        assertThat(FailingStart.late).hasValue(0);
    }

    @Test
    void destroyingOneBeanLeavesThePoolsRunning() {
        var context = apps.start(BOUND, Database.class);
        Database database = context.getBean(Database.class);

        ((DefaultListableBeanFactory) context.getBeanFactory())
                .destroySingleton(context.getBeanNamesForType(Database.class)[0]);

        assertThat(database.writesAtClose).isDone();
        assertThat(asyncThread(context)).isEqualTo("task-1");
    }

    @Test
    void closingOneContextDoesNotSilenceAnothersPools() {
        var first = apps.start(BOUND);
        var second = apps.start(BOUND);
        first.close();

        try (Logged log = new Logged()) {
            second.getBean(ThreadPoolTaskExecutor.class).getThreadPoolExecutor().setMaximumPoolSize(77);

            assertThat(log.lines()).singleElement().asString().contains("77");
        }
    }

    @Test
    void twoContextsHavePoolsOfTheirOwn() throws Exception {
        var first = apps.start(BOUND);
        var second = apps.start(BOUND);
        ObjectName pools = new ObjectName("dev.safepool:type=Pool,*");
        until(() -> ManagementFactory.getPlatformMBeanServer()
                        .queryNames(pools, null)
                        .size()
                == 2);

        first.close();

        assertThat(asyncThread(second)).isEqualTo("task-1");
        until(() -> ManagementFactory.getPlatformMBeanServer()
                        .queryNames(pools, null)
                        .size()
                == 1);
    }

    @Test
    void aChildSharesItsParentsPoolsAndLeavesThemRunning() {
        var parent = apps.start(BOUND, ORDERS);
        var child = apps.start(
                new SpringApplicationBuilder(Base.class)
                        .web(WebApplicationType.NONE)
                        .parent(parent),
                OwnBeansTest.Injected.class);
        assertThat(asyncThread(child)).isEqualTo("task-1");
        assertThat(child.getBean(OwnBeansTest.Injected.class).orders).isSameAs(pool("orders"));

        child.close();

        assertThat(SafePools.all()).hasSize(2).noneMatch(SafePool::isShutdown);
    }
}
