package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ForwardingSet;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Undoing many submissions costs about as much as making them. It compares this thread's processor time, which the
 * machine's load does not change, with a margin that only quadratic work exceeds.
 */
class CostTest extends PoolTestBase {
    private static final int TASKS = 60_000;

    static Stream<BlockingQueue<Runnable>> queues() {
        return Stream.of(
                BoundedQueues.fifo(TASKS),
                BoundedQueues.lifo(TASKS),
                BoundedQueues.priority(TASKS, Comparator.comparingInt(task -> 0)));
    }

    private final List<Future<?>> futures = new ArrayList<>();

    private static long cpuNanos(Runnable work) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        work.run();
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
    }

    private void assertNearLinear(IntFunction<Future<?>> submit, Runnable undo) {
        long submitting = cpuNanos(() -> {
            for (int i = 0; i < TASKS; i++) {
                futures.add(submit.apply(i));
            }
            Collections.reverse(futures);
        });
        assertThat(cpuNanos(undo)).isLessThan(30 * Math.max(submitting, MILLISECONDS.toNanos(20)));
    }

    private void cancelAll() {
        futures.forEach(future -> future.cancel(false));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void purge(BlockingQueue<Runnable> queue) {
        SafePool pool = busy(SafePool.builder("test").threads(1).queue(queue));
        assertNearLinear(
                i -> {
                    FutureTask<Integer> task = new FutureTask<>(() -> 1);
                    pool.execute(task);
                    if (i % 2 == 1) {
                        task.cancel(false);
                    }
                    return task;
                },
                pool::purge);
        assertThat(queue).hasSize(TASKS / 2);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void cancellingWhatIsQueuedAndWhatHasLeft(BlockingQueue<Runnable> queue) {
        SafePool pool = busy(SafePool.builder("test").threads(1).queue(queue));
        assertNearLinear(i -> pool.submit(NOTHING), () -> {
            queue.drainTo(new ArrayList<>(), TASKS / 2);
            cancelAll();
        });
        assertThat(queue).isEmpty();
    }

    @Test
    void removingTasksInOrder() {
        SafePool pool = busy(pool(1, 1, TASKS));
        assertNearLinear(
                i -> {
                    FutureTask<Integer> task = new FutureTask<>(() -> 1);
                    pool.execute(task);
                    return task;
                },
                () -> {
                    Collections.reverse(futures);
                    futures.forEach(task -> pool.remove((Runnable) task));
                });
        assertThat(pool.getQueue()).isEmpty();
    }

    @Test
    void shutdownWithPeriodicTasks() {
        SafeScheduler scheduler = build(scheduler(2, TASKS));
        assertNearLinear(i -> scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS), scheduler::shutdown);
        assertThat(futures).allMatch(Future::isCancelled);
    }

    @Test
    void closeWithDistantTimers() {
        SafeScheduler scheduler = build(scheduler(2, TASKS));
        assertNearLinear(i -> scheduler.schedule(NOTHING, 1, HOURS), scheduler::close);
        assertThat(futures).allMatch(Future::isCancelled);
    }

    @Test
    void gracefulShutdownWithDistantTimers() {
        SafeScheduler scheduler = build(scheduler(2, TASKS));
        assertNearLinear(i -> scheduler.schedule(NOTHING, 1, HOURS), () -> scheduler.shutdownGracefully(Duration.ZERO));
        assertThat(futures).allMatch(Future::isCancelled);
    }

    @Test
    void busyWorkersExitWithoutVisitingEachOther() throws Exception {
        int threads = 100;
        AtomicInteger visits = new AtomicInteger();
        Set<Worker> members = ConcurrentHashMap.newKeySet();
        SafePool pool = build(pool(threads, threads, 1));
        Field field = Workers.class.getDeclaredField("members");
        field.setAccessible(true);
        field.set(pool.engine.workers, new ForwardingSet<Worker>() {
            @Override
            protected Set<Worker> delegate() {
                return members;
            }

            @Override
            public Iterator<Worker> iterator() {
                if (Thread.currentThread().getName().startsWith("test-")) {
                    visits.addAndGet(members.size());
                }
                return members.iterator();
            }
        });
        occupy(pool, threads);
        pool.shutdown();
        finish(pool);
        assertThat(visits).hasValueLessThanOrEqualTo(threads);
    }

    @Test
    void endingAFutureTouchesNoWorkerThatWaitsForAnother() throws Exception {
        SafeScheduler scheduler = build(scheduler(3, 10));
        int[] looks = {0};
        PoolFuture<Integer> other = new PoolFuture<>(scheduler.engine, () -> 1) {
            @Override
            public boolean isDone() {
                looks[0] += Thread.currentThread().getName().startsWith("test-") ? 0 : 1;
                return super.isDone();
            }
        };
        Future<?> part = scheduler.schedule(NOTHING, 1, HOURS);
        scheduler.prestartAllCoreThreads();
        List<Future<?>> waiters = List.of(scheduler.submit(() -> other.get()), scheduler.submit(() -> part.get()));
        eventually(() -> scheduler.engine.workers.deadlocks.waitingCount() == 2);
        part.cancel(false);
        assertThat(looks[0]).isZero();
        assertThat(scheduler.engine.workers.deadlocks.waitingCount()).isOne();
        assertThat(waiters.get(0)).isNotDone();
    }
}
