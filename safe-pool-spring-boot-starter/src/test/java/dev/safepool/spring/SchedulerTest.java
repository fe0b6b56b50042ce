package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.bootMajor;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.threadName;
import static dev.safepool.spring.Apps.threadOf;
import static dev.safepool.spring.Apps.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.safepool.SafePools;
import dev.safepool.SafeScheduler;
import dev.safepool.spring.Apps.Scheduling;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.config.ScheduledTaskRegistrar;
import org.springframework.scheduling.support.CronTrigger;
import org.springframework.scheduling.support.PeriodicTrigger;

@Timeout(60)
class SchedulerTest {
    @RegisterExtension
    final Apps apps = new Apps();

    static class FailingJobs {
        final List<String> cron = new CopyOnWriteArrayList<>();
        final List<String> fixedDelay = new CopyOnWriteArrayList<>();
        final List<String> fixedRate = new CopyOnWriteArrayList<>();

        @Scheduled(cron = "* * * * * *")
        void cron() {
            fail(cron);
        }

        @Scheduled(fixedDelay = 20)
        void fixedDelay() {
            fail(fixedDelay);
        }

        @Scheduled(fixedRate = 20)
        void fixedRate() {
            fail(fixedRate);
        }

        private static void fail(List<String> runs) {
            runs.add(threadName());
            throw new IllegalStateException("the job fails");
        }
    }

    @Test
    void jobsThatThrowRunAgain() {
        FailingJobs jobs =
                apps.start(BOUND, Scheduling.class, FailingJobs.class).getBean(FailingJobs.class);

        for (List<String> runs : List.of(jobs.cron, jobs.fixedDelay, jobs.fixedRate)) {
            until(() -> runs.size() >= 2);
            assertThat(List.copyOf(runs)).containsOnly("scheduling-1");
        }
        assertThat(pool("taskScheduler").stats().queueCapacity()).isEqualTo(10_000);
        assertThat(pool("taskScheduler").getCompletedTaskCount()).isPositive();
    }

    @Test
    void takesItsPropertiesAndRefusesTasksBeyondItsCapacity() {
        var context = apps.start(
                BOUND,
                Scheduling.class,
                "safe-pool.scheduling.queue-capacity=2",
                "spring.task.scheduling.pool.size=3",
                "spring.task.scheduling.thread-name-prefix=jobs-");
        ThreadPoolTaskScheduler scheduler = (ThreadPoolTaskScheduler) context.getBean(TaskScheduler.class);
        assertThat(threadOf(scheduler)).isEqualTo("jobs-1");
        assertThat(pool("taskScheduler").getCorePoolSize()).isEqualTo(3);
        Instant later = Instant.now().plusSeconds(3_600);

        ScheduledFuture<?> first = scheduler.schedule(() -> {}, later);
        assertThat(scheduler.schedule(() -> {}, new CronTrigger("0 0 0 29 2 *")).isDone())
                .isFalse();

        assertThatThrownBy(() -> scheduler.schedule(() -> {}, later).isDone())
                .isInstanceOf(TaskRejectedException.class);
        first.cancel(false);
        assertThat(scheduler.getScheduledThreadPoolExecutor().getQueue()).hasSize(1);
        scheduler.setPoolSize(5);
        assertThat(pool("taskScheduler").getMaximumPoolSize()).isEqualTo(5);
    }

    @Test
    void aTriggeredJobOutlivesAFullQueue() {
        TaskScheduler scheduler = apps.start(BOUND, Scheduling.class, "safe-pool.scheduling.queue-capacity=3")
                .getBean(TaskScheduler.class);
        AtomicInteger runs = new AtomicInteger();
        Runnable fillsTheQueue = () -> {
            runs.incrementAndGet();
            for (int i = 0; i < 5; i++) {
                var unused = scheduler.schedule(() -> {}, Instant.now().plusSeconds(3_600));
            }
        };

        ScheduledFuture<?> job = scheduler.schedule(fillsTheQueue, new PeriodicTrigger(1));
        until(() -> runs.get() >= 10);
        job.cancel(false);

        assertThat(pool("taskScheduler").stats().peakQueueSize()).isEqualTo(3 + 1);
        until(() -> pool("taskScheduler").stats().queueCapacity() == 3);
    }

    static class AddsJobs implements SchedulingConfigurer {
        final CompletableFuture<String> thread = new CompletableFuture<>();

        @Autowired
        TaskExecutor stillUnambiguous;

        @Override
        public void configureTasks(ScheduledTaskRegistrar registrar) {
            registrar.addFixedDelayTask(() -> thread.complete(threadName()), 60_000);
        }
    }

    @Test
    void runsTheJobsOfAConfigurerOnBoot2WhereBootWouldNot() {
        assumeTrue(bootMajor() == 2);

        assertThat(get(apps.start(BOUND, Scheduling.class, AddsJobs.class).getBean(AddsJobs.class).thread))
                .isEqualTo("scheduling-1");
    }

    @Test
    void leavesAnOwnSchedulerAloneAndMakesNoneUnasked() {
        apps.start(BOUND, Scheduling.class, OwnBeansTest.OwnScheduler.class);
        apps.start(BOUND);

        assertThat(SafePools.all()).hasSize(2).noneMatch(SafeScheduler.class::isInstance);
    }
}
