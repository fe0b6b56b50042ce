package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Contract 6: no silent self-deadlock. */
class DeadlockTest extends PoolTestBase {
    private static int nest(ExecutorService pool, int depth) throws Exception {
        return depth == 0 ? 0 : 1 + pool.submit(() -> nest(pool, depth - 1)).get();
    }

    @Test
    void poolAddsAThreadForEachLevelOfWaiting() throws Exception {
        SafePool pool = build(pool(1, 8, 100));
        assertThat(nest(pool, 5)).isEqualTo(5);
        assertThat(pool.getLargestPoolSize()).isEqualTo(5);
    }

    @Test
    void atTheMaximumOnlyTheLastToWaitIsTold() throws Exception {
        SafePool pool = build(pool(2, 2, 10));
        CountDownLatch lastMayWait = new CountDownLatch(1);
        Future<Integer> last = pool.submit(() -> {
            await(lastMayWait);
            return nest(pool, 1);
        });
        Future<Integer> first = pool.submit(() -> nest(pool, 1));
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        lastMayWait.countDown();
        assertThatThrownBy(() -> result(last))
                .cause()
                .isInstanceOf(PoolDeadlockException.class)
                .hasMessageContainingAll("\"test\"", "at its maximum");
        assertThat(result(first)).isOne();
    }

    @Test
    void everyWayOfWaitingIsSeen() {
        SafePool pool = build(pool(1, 1, 10));
        SafeScheduler scheduler = build(scheduler(1, 10));
        SafePool foreignQueue = build(SafePool.builder("test").threads(1).queue(new ArrayBlockingQueue<>(1)));
        assertDeadlock(pool.submit(() -> pool.invokeAll(List.of(() -> 1))));
        assertDeadlock(pool.submit(() -> pool.invokeAny(List.of(() -> 1))));
        assertDeadlock(foreignQueue.submit(() -> nest(foreignQueue, 1)));
        assertDeadlock(
                scheduler.submit(() -> scheduler.schedule(NOTHING, 1, HOURS).get()));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void waitingForQueueSpaceIsSeen(int capacity) {
        SafePool pool = build(pool(1, 1, capacity).whenFull(Overload.block(LONG.multipliedBy(10))));
        assertDeadlock(pool.submit(() -> {
            pool.execute(NOTHING);
            pool.execute(NOTHING);
        }));
    }

    @Test
    void workerMayWaitForSpaceThatAnotherWillMake() throws Exception {
        SafePool pool = busy(pool(2, 2, 1).whenFull(Overload.block(LONG)));
        Future<?> producer = pool.submit(() -> IntStream.range(0, 200).forEach(i -> pool.execute(NOTHING)));
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        gate.countDown();
        assertThat(result(producer)).isNull();
    }

    @Test
    void noAlarmWhileAnotherWorkerCanHelp() throws Exception {
        SafePool pool = build(pool(2, 2, 10));
        for (int i = 0; i < 2_000; i++) {
            assertThat(nest(pool, 2)).isEqualTo(2);
        }
    }

    @Test
    void timedWaitsAndOtherPoolsFuturesAreLeftAlone() throws Exception {
        SafePool pool = build(pool(1, 1, 10));
        SafeScheduler other = build(scheduler(1, 10));
        assertThat(result(pool.submit(
                        () -> other.schedule(() -> 1, 20, MILLISECONDS).get())))
                .isOne();
        assertThatThrownBy(() -> result(pool.submit(() -> pool.submit(NOTHING).get(10, MILLISECONDS))))
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void futureThatAnOutsiderIsRunningIsNoDeadlock() throws Exception {
        SafePool pool = build(pool(1, 1, 10));
        var future = pool.newFuture(this::awaitGate, "ran");
        Blocked<?> outsider = blockedIn(Executors.callable(future));
        Future<String> waiter = pool.submit(() -> future.get());
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        gate.countDown();
        result(outsider.outcome());
        assertThat(result(waiter)).isEqualTo("ran");
    }

    @Test
    void futureThatAnOutsiderIsRunningIsNoDeadlockAfterAWorkerHasTriedItToo() throws Exception {
        SafePool pool = build(pool(1, 1, 10));
        CountDownLatch started = new CountDownLatch(1);
        pool.execute(() -> await(started));
        Future<String> part = pool.submit(
                () -> {
                    started.countDown();
                    awaitGate();
                },
                "ran");
        Future<String> whole = pool.submit(() -> part.get());
        blockedIn(Executors.callable((Runnable) part));
        eventually(() -> isParkedInGet(pool) || whole.isDone());
        gate.countDown();
        assertThat(result(whole)).isEqualTo("ran");
    }

    @Test
    void futureThatHasLeftThePoolIsNoDeadlock() throws Exception {
        List<Runnable> elsewhere = new CopyOnWriteArrayList<>();
        SafePool handling = build(pool(1, 1, 0).whenFull((task, executor) -> elsewhere.add(task)));
        SafePool polled = build(SafePool.builder("test").threads(1).queue(new ArrayBlockingQueue<>(1)));
        List<Future<?>> outer = List.of(
                handling.submit(() -> nest(handling, 1)),
                handling.submit(() -> handling.invokeAny(List.of(() -> 1))),
                polled.submit(() -> {
                    Future<Integer> inner = polled.submit(() -> 1);
                    elsewhere.add(polled.getQueue().poll());
                    return inner.get();
                }));
        eventually(() -> (isParkedInGet(handling) && isParkedInGet(polled))
                || outer.stream().anyMatch(Future::isDone));
        eventually(() -> {
            elsewhere.forEach(task -> new Thread(task).start());
            return outer.stream().allMatch(Future::isDone);
        });
        for (Future<?> future : outer) {
            assertThat(future.get()).isEqualTo(1);
        }
    }

    @Test
    void futureThatComesBackToThePoolIsJudgedAgain() {
        List<Runnable> held = new CopyOnWriteArrayList<>();
        SafePool pool = build(pool(1, 1, 1));
        Future<Integer> outer = pool.submit(() -> {
            Future<Integer> inner = pool.submit(() -> 1);
            held.add(pool.getQueue().poll());
            return inner.get();
        });
        eventually(() -> isParkedInGet(pool));
        pool.execute(held.get(0));
        assertDeadlock(outer);
    }

    @Test
    void workersTimedWaitForRoomEndsByItself() throws Exception {
        SafePool pool = build(pool(1, 1, 1).whenFull(Overload.block(LONG)));
        Future<Boolean> timedOut = pool.submit(() -> {
            pool.execute(NOTHING);
            return !pool.getQueue().offer(NOTHING, 10, MILLISECONDS)
                    && pool.invokeAll(List.of(() -> 1), 10, MILLISECONDS).get(0).isCancelled();
        });
        assertThat(result(timedOut)).isTrue();
    }

    @Test
    void waiterThatIsInterruptedIsNotStuck() throws Exception {
        for (int round = 0; round < 50; round++) {
            SafePool pool = build(pool(2, 2, 10));
            CountDownLatch bothStarted = new CountDownLatch(2);
            Future<Integer> first = pool.submit(() -> {
                bothStarted.countDown();
                await(bothStarted);
                return nest(pool, 1);
            });
            Future<Integer> second = pool.submit(() -> {
                bothStarted.countDown();
                while (pool.engine.workers.deadlocks.waitingCount() == 0) {
                    LockSupport.parkNanos(10_000);
                }
                Future<Integer> inner = pool.submit(() -> 1);
                pool.engine.resultSpinner.spinUntil(() -> false); // So that get() does not spin.
                first.cancel(true);
                return inner.get();
            });
            assertThat(result(second)).isOne();
            pool.close();
        }
    }

    private static boolean isParkedInGet(SafePool pool) {
        return pool.engine.workers.allThreads().stream()
                .anyMatch(thread -> LockSupport.getBlocker(thread) instanceof Future);
    }

    @Test
    void losingTheLastFreeWorkerIsSeen() {
        SafePool pool = busy(pool(2, 2, 10));
        Future<Integer> waiter = pool.submit(() -> nest(pool, 1));
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        pool.resize(1, 1);
        gate.countDown();
        assertDeadlock(waiter);
    }

    @Test
    void poolThatIsShuttingDownStillAddsAThread() throws Exception {
        SafePool pool = build(pool(1, 2, 10));
        Future<Integer> outer = pool.submit(() -> {
            Future<Integer> inner = pool.submit(() -> 1);
            pool.shutdown();
            return inner.get();
        });
        assertThat(result(outer)).isOne();
    }

    @Test
    void waitingWorkerWakesOnCancellationAndOnInterrupt() {
        SafePool pool = busy(pool(3, 3, 10));
        var neverQueued = pool.newFuture(() -> 1);
        Future<Integer> first = pool.submit(() -> neverQueued.get());
        Future<Integer> second = pool.submit(() -> neverQueued.get());
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 2);
        first.cancel(true);
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        neverQueued.cancel(false);
        assertThatThrownBy(() -> result(second)).hasCauseInstanceOf(CancellationException.class);
    }

    private static void assertDeadlock(Future<?> future) {
        assertThatThrownBy(() -> result(future)).hasCauseInstanceOf(PoolDeadlockException.class);
    }
}
