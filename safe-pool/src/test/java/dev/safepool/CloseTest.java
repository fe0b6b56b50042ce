package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** How a pool ends, and what becomes of the tasks that it never ran. {@link ExitTest} has the JVM's exit. */
class CloseTest extends PoolTestBase {
    @Test
    void runsTimersWithinTheGraceAndCancelsTheRest() throws Exception {
        SafeScheduler scheduler = build(scheduler(1, 10));
        Future<String> near = scheduler.schedule(() -> "ran", 50, MILLISECONDS);
        Future<?> distant = scheduler.schedule(NOTHING, 1, HOURS);
        Future<?> guavas = MoreExecutors.listeningDecorator(scheduler).schedule(NOTHING, 1, HOURS);
        scheduler.close();
        assertThat(near.get()).isEqualTo("ran");
        assertThat(List.of(distant, guavas)).allMatch(Future::isCancelled);
        assertThat(messages()).singleElement().asString().contains("cancelled 2 delayed tasks", "30 s");
    }

    @Test
    void cancelsDistantTimersAlsoFromItsOwnWorker() throws Exception {
        SafeScheduler scheduler = build(scheduler(1, 10));
        Future<?> distant = scheduler.schedule(NOTHING, 1, HOURS);
        result(scheduler.submit(scheduler::close));
        assertThat(distant).isCancelled();
        eventually(scheduler::isTerminated);
    }

    @Test
    void cancelsDistantTasksOfADelayQueue() {
        SafePool pool = build(SafePool.builder("test").threads(1).queue(delayQueue(5)));
        Future<?> distant = pool.submit(new DelayedTask(Due.in(1, HOURS), NOTHING));
        pool.execute(new DelayedTask(Due.in(2, HOURS), NOTHING));
        pool.close();
        assertThat(distant).isCancelled();
        assertThat(messages()).singleElement().asString().contains("2 x " + DelayedTask.class.getName());
    }

    @Test
    void waitBeyondTheGraceSaysWhatForAndGoesOn() throws Exception {
        SafePool pool = busy(pool(1, 1, 5).shutdownGrace(Duration.ofMillis(10)));
        Future<String> queued = pool.submit(() -> "ran");
        Blocked<?> closer = blockedIn(Executors.callable(pool::close));
        eventually(() -> !logged.isEmpty());
        assertThat(messages()).singleElement().asString().contains("close() has waited", "queued 1/5", "awaitGate");
        assertThat(closer.outcome()).isNotDone();
        gate.countDown();
        result(closer.outcome());
        assertThat(queued.get()).isEqualTo("ran");
    }

    @Test
    void interruptCancelsEveryFutureThatNeverRanAndLogsTheirNumber() {
        SafePool pool = busy(pool(1, 1, 10));
        FutureTask<Integer> executed = new FutureTask<>(() -> 1);
        FutureTask<Integer> submitted = new FutureTask<>(() -> 1);
        FutureTask<Integer> broken = new FutureTask<>(() -> 1) {
            @Override
            protected void done() {
                throw new AssertionError("callback");
            }
        };
        pool.execute(broken);
        pool.execute(executed);
        pool.execute(NOTHING);
        Future<?> own = pool.submit(submitted);
        Thread.currentThread().interrupt();
        pool.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(List.of(broken, executed, submitted, own)).allMatch(Future::isCancelled);
        assertThat(messages()).anyMatch(message -> message.contains("gives up 4 tasks"));
        assertThat(pool.isTerminated()).isTrue();
    }

    @Test
    void interruptedCloseIsNotHeldByATaskThatIgnoresInterrupts() {
        SafePool pool = build(pool(1, 1, 5).shutdownGrace(Duration.ofMillis(10)));
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(() -> {
            started.countDown();
            Uninterruptibles.awaitUninterruptibly(gate);
        });
        await(started);
        Thread.currentThread().interrupt();
        pool.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(messages()).anyMatch(message -> message.contains("still running"));
    }

    @Test
    void schedulerHandsBackWhatWasExecutedFitToRun() {
        List<Runnable> dropped = new ArrayList<>();
        SafeScheduler scheduler = build(scheduler(1, 2).whenFull(Overload.discard(dropped::add)));
        occupy(scheduler, 1);
        List<Runnable> tasks = List.of(new Probe(), new FutureTask<>(() -> 1), new Probe());
        tasks.forEach(scheduler::execute);
        assertThat(scheduler.shutdownGracefully(Duration.ZERO)).isEqualTo(tasks.subList(0, 2));
        assertThat((Future<?>) tasks.get(1)).isNotDone();
        assertThat(dropped).containsExactly(tasks.get(2));
    }

    @Test
    void timerThatComesBackRunsOrIsCancelled() {
        SafeScheduler scheduler = build(scheduler(1, 10));
        AtomicInteger runs = new AtomicInteger();
        Future<?> once = scheduler.schedule(runs::incrementAndGet, 1, HOURS);
        Future<?> periodic = scheduler.scheduleAtFixedRate(runs::incrementAndGet, 2, 1, HOURS);
        List<Runnable> neverRan = scheduler.shutdownNow();
        assertThat(neverRan).containsExactly((Runnable) once, (Runnable) periodic);
        assertThat(periodic).isCancelled();
        neverRan.forEach(Runnable::run);
        assertThat(runs).hasValue(1);
    }
}
