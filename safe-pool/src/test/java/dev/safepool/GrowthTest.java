package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Contract 2, the order of growth, and contract 3: no task waits beside a sleeping worker, and surplus ones expire. */
class GrowthTest extends PoolTestBase {
    @ParameterizedTest
    @CsvSource({"1, 2, false", "1, 1, false", "0, 1, false", "1, 1, true", "0, 1, true"})
    void singleThreadKeepsOrderWhenAnEntryIsLeftWithoutAWorker(int core, int capacity, boolean blocks)
            throws Exception {
        SafePool pool = build(pool(core, 1, capacity).whenFull(blocks ? Overload.block(LONG) : Overload.reject()));
        List<String> ran = Collections.synchronizedList(new ArrayList<>());
        // As when the worker has retired, and has yet to see that this entry came meanwhile.
        assertThat(pool.engine.queue.offer(() -> ran.add("first"))).isTrue();
        pool.execute(() -> ran.add("second"));
        finish(pool);
        assertThat(ran).containsExactly("first", "second");
    }

    @Test
    void growsToCoreThenQueuesThenGrowsToMaximumThenRefuses() {
        SafePool pool = build(pool(5, 10, 4));
        assertThat(shapesWhileFilling(pool, 14))
                .containsExactly(
                        "1+0", "2+0", "3+0", "4+0", "5+0", "5+1", "5+2", "5+3", "5+4", "6+4", "7+4", "8+4", "9+4",
                        "10+4");
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(PoolFullException.class);
    }

    @Test
    void growBeforeQueueingSwapsTheMiddleSteps() {
        SafePool pool = build(pool(1, 3, 2).growBeforeQueueing());
        assertThat(shapesWhileFilling(pool, 5)).containsExactly("1+0", "2+0", "3+0", "3+1", "3+2");
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(PoolFullException.class);
    }

    private List<String> shapesWhileFilling(SafePool pool, int tasks) {
        List<String> shapes = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            pool.execute(this::awaitGate);
            shapes.add(pool.getPoolSize() + "+" + pool.getQueue().size());
        }
        return shapes;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void eagerPoolReusesAWorkerThatHasJustFinished(int capacity) throws Exception {
        SafePool pool = build(pool(0, 256, capacity).growBeforeQueueing(capacity > 0));
        for (int i = 0; i < 1_000; i++) {
            assertThat(pool.submit(() -> 1).get()).isOne();
        }
        assertThat(pool.getLargestPoolSize()).isOne();
    }

    /** The workers never reach the queue, so a submitter that waited for them would wait in vain. */
    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 3})
    void idleWorkersCountAsRoomWithoutBeingWaitedFor(int capacity) throws Exception {
        SafePool pool = capacity < 0 ? build(scheduler(2, 1)) : build(pool(2, 2, capacity));
        pool.setThreadFactory(worker -> new Thread(() -> {
            awaitGate();
            worker.run();
        }));
        pool.prestartAllCoreThreads();
        List<Probe> accepted =
                Stream.generate(Probe::new).limit(2 + Math.abs(capacity)).toList();
        long waits = waitsOfThisThread();
        accepted.forEach(pool::execute);
        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(PoolFullException.class);
        }
        assertThat(waitsOfThisThread() - waits).isLessThan(3); // The watchdog may hold a lock for a moment.
        assertThat(pool.getQueue()).hasSize(Math.abs(capacity));
        finish(pool);
        assertThat(accepted).allMatch(Probe::hasRun);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void poolHoldsExactlyItsThreadsAndSlotsWhereverItsWorkersAre(int capacity) throws Exception {
        SafePool pool = build(pool(3, 3, capacity).whenFull(Overload.discard(task -> {})));
        pool.prestartAllCoreThreads();
        for (int round = 1; round <= 300; round++) {
            Semaphore mayEnd = new Semaphore(0);
            for (int i = 0; i < 4 + capacity; i++) {
                pool.execute(mayEnd::acquireUninterruptibly);
            }
            long dropped = pool.stats().dropped();
            mayEnd.release(4 + capacity);
            assertThat(dropped).isEqualTo(round);
            while (pool.getCompletedTaskCount() < round * (3L + capacity) || pool.engine.workers.idle.count() < 3) {
                LockSupport.parkNanos(10_000);
            }
        }
    }

    private static long waitsOfThisThread() {
        return ManagementFactory.getThreadMXBean()
                .getThreadInfo(Thread.currentThread().getId())
                .getWaitedCount();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void schedulerHoldsAsManyDueTasksAsItHasThreadsAndSlots(boolean oneIsPeriodic) {
        List<Integer> held = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            SafeScheduler scheduler = build(scheduler(4, 2).whenFull(Overload.discard(task -> {})));
            if (oneIsPeriodic) {
                assertThat((Future<?>) scheduler.scheduleAtFixedRate(this::awaitGate, 0, 1, SECONDS))
                        .isNotDone();
            }
            for (int i = 0; i < 10; i++) {
                scheduler.execute(this::awaitGate);
            }
            held.add(10 - (int) scheduler.stats().dropped());
        }
        assertThat(held).containsOnly(oneIsPeriodic ? 4 : 6);
    }

    @Test
    void schedulerThatIsFullOfLaterTasksRefusesWithoutWaiting() {
        SafeScheduler scheduler = build(scheduler(1, 1));
        assertThat((Future<?>) scheduler.schedule(NOTHING, 1, HOURS)).isNotDone();
        long waits = waitsOfThisThread();
        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(() -> scheduler.execute(NOTHING)).isInstanceOf(PoolFullException.class);
        }
        assertThat(waitsOfThisThread() - waits).isLessThan(20);
    }

    @Test
    void cachedPoolUsesEveryIdleWorkerBeforeItGrows() throws Exception {
        SafePool pool = track(SafePools.cached("test", 256));
        meet(pool, 4);
        eventually(() -> pool.getActiveCount() == 0 && workersOf(pool).allMatch(PoolTestBase::isAsleep));
        occupy(pool, 4);
        assertThat(pool.getLargestPoolSize()).isEqualTo(4);
    }

    @Test
    void poolWithoutCoreThreadsRunsWhatItQueues() throws Exception {
        SafePool pool = build(pool(0, 4, 10).keepAlive(Duration.ZERO));
        for (int i = 0; i < 100; i++) {
            assertThat(result(pool.submit(() -> 1))).isOne();
        }
        eventually(() -> pool.getPoolSize() == 0);
    }

    static Stream<BlockingQueue<Runnable>> queues() {
        return Stream.of(
                BoundedQueues.fifo(8),
                BoundedQueues.lifo(8),
                BoundedQueues.priority(8, Comparator.comparingInt(task -> 0)),
                BoundedQueues.handOff());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void burstWakesAsManyWorkersAsItHasTasks(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = build(SafePool.builder("test").threads(8).queue(queue).whenFull(Overload.block(LONG)));
        for (int round = 0; round < 50; round++) {
            meet(pool, 8);
        }
        assertThat(pool.getLargestPoolSize()).isEqualTo(8);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void surplusWorkersExpireUnderATrickle(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool =
                build(SafePool.builder("test").threads(1, 6).queue(queue).growBeforeQueueing());
        meet(pool, 6);
        pool.setKeepAliveTime(200, MILLISECONDS);
        eventually(() -> result(pool.submit(pool::getPoolSize)) <= 2);
        eventually(() -> pool.getPoolSize() == 1);
    }

    @Test
    void surplusWorkersOfASchedulerExpireUnderATrickle() throws Exception {
        SafeScheduler scheduler = build(scheduler(6, 10).allowCoreTimeout());
        meet(scheduler, 6);
        Future<?> ticks = scheduler.scheduleWithFixedDelay(NOTHING, 0, 2, MILLISECONDS);
        scheduler.setKeepAliveTime(200, MILLISECONDS);
        eventually(() -> scheduler.getPoolSize() == 1);
        assertThat(ticks).isNotDone();
    }

    @Test
    void schedulerWhoseThreadsExpiredGrowsAgainWhenOneIsStuck() throws Exception {
        SafeScheduler scheduler =
                build(scheduler(2, 10).keepAlive(1, MILLISECONDS).allowCoreTimeout());
        Future<?> stuck = scheduler.schedule(this::awaitGate, 200, MILLISECONDS);
        assertThat(result(scheduler.schedule(() -> "ran", 250, MILLISECONDS))).isEqualTo("ran");
        assertThat(stuck).isNotDone();
    }

    @Test
    void coreThreadsExpireOnlyWhenAllowed() throws Exception {
        SafePool pool = build(pool(2, 4, 0).keepAlive(1, MILLISECONDS));
        meet(pool, 4);
        eventually(() -> pool.getPoolSize() == 2);
        eventually(() -> workersOf(pool)
                        .filter(t -> t.getState() == Thread.State.WAITING)
                        .count()
                == 2);
        pool.allowCoreThreadTimeOut(true);
        eventually(() -> pool.getPoolSize() == 0);
    }

    /** Runs tasks that can end only if all of them run at once. */
    private static void meet(SafePool pool, int tasks) throws Exception {
        CyclicBarrier barrier = new CyclicBarrier(tasks);
        Callable<Integer> task = () -> barrier.await(LONG.toSeconds(), SECONDS);
        for (Future<Integer> future : pool.invokeAll(Collections.nCopies(tasks, task))) {
            future.get();
        }
    }

    private static Stream<Thread> workersOf(SafePool pool) {
        return Thread.getAllStackTraces().keySet().stream().filter(pool.engine.workers::isWorker);
    }
}
