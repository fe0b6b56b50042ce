package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.logging.LogRecord;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sinks, filters, comparators, queues and threads of a user's that throw, or call back into the pool. */
class CallbackTest extends PoolTestBase {
    private final Map<Runnable, Integer> priorities = new ConcurrentHashMap<>();
    private final List<Integer> ran = new CopyOnWriteArrayList<>();

    static Stream<BlockingQueue<Runnable>> queues() {
        return Stream.of(
                BoundedQueues.fifo(10),
                BoundedQueues.lifo(10),
                BoundedQueues.priority(10, Comparator.comparingInt(task -> 0)));
    }

    @SuppressWarnings("serial")
    private static <E> Collection<E> sink(Consumer<E> onAdd) {
        return new ArrayList<>() {
            @Override
            public boolean add(E element) {
                onAdd.accept(element);
                return super.add(element);
            }
        };
    }

    /** Fails if the caller holds a lock that the action needs. */
    private static void onAnotherThread(Runnable action) {
        assertThat(CompletableFuture.runAsync(action, task -> new Thread(task).start()))
                .succeedsWithin(LONG);
    }

    private Runnable ranked(int priority) {
        Runnable task = () -> ran.add(priority);
        priorities.put(task, priority);
        return task;
    }

    private SafePool ordered(Comparator<Runnable> order) {
        return busy(SafePool.builder("test").threads(1).queue(BoundedQueues.priority(100, order)));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void sinkMayCancelAndSubmit(BlockingQueue<Runnable> queue) {
        SafePool pool = busy(SafePool.builder("test").threads(1).queue(queue));
        List<Future<?>> futures =
                Stream.<Future<?>>generate(() -> pool.submit(NOTHING)).limit(3).toList();
        int drained = pool.getQueue()
                .drainTo(sink(task -> onAnotherThread(() -> {
                    futures.forEach(future -> future.cancel(false));
                    pool.execute(NOTHING);
                })));
        assertThat(drained).isEqualTo(3);
        assertThat(pool.getQueue()).containsExactly(NOTHING);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void taskThatASinkRefusesKeepsItsPlaceAndCanBeCancelled(BlockingQueue<Runnable> queue) {
        SafePool pool = busy(SafePool.builder("test").threads(1).queue(queue).recordTimes());
        Stream.generate(() -> pool.submit(NOTHING)).limit(3).forEach(future -> {});
        List<Runnable> before = new ArrayList<>(pool.getQueue());
        assertThatThrownBy(() -> pool.getQueue().drainTo(List.of())).isInstanceOf(UnsupportedOperationException.class);
        assertThat(pool.getQueue()).containsExactlyElementsOf(before);
        ((Future<?>) before.get(0)).cancel(false);
        assertThat(pool.getQueue()).containsExactlyElementsOf(before.subList(1, 3));
    }

    @Test
    void refusedElementGoesBackBeforeTheStartOfAChunk() {
        BlockingQueue<Integer> queue = BoundedQueues.fifo(1_000);
        IntStream.range(0, 600).forEach(queue::add);
        queue.drainTo(new ArrayList<>(), 511);
        // The outer sink holds the last element of one chunk, while the inner one is refused the first of the next.
        assertThatThrownBy(() -> queue.drainTo(sink(last -> queue.drainTo(List.of()))))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(queue)
                .containsExactlyElementsOf(IntStream.range(511, 600).boxed().toList());
    }

    @Test
    void taskThatASinkRefusesAfterTheLastWorkerLeftIsNotStranded() throws Exception {
        SafePool pool = busy(pool(0, 1, 5).keepAlive(0, HOURS));
        Future<String> future = pool.submit(() -> "ran");
        assertThatThrownBy(() -> pool.getQueue().drainTo(sink(task -> {
                    gate.countDown();
                    eventually(() -> pool.getPoolSize() == 0);
                    throw new IllegalStateException();
                })))
                .isInstanceOf(IllegalStateException.class);
        assertThat(result(future)).isEqualTo("ran");
    }

    @Test
    void handOffsSinkMayUseTheQueueAndRefuse() throws Exception {
        BlockingQueue<Integer> queue = BoundedQueues.handOff();
        Blocked<Boolean> producer = blockedIn(() -> queue.offer(1, 1, HOURS));
        assertThatThrownBy(() -> queue.drainTo(sink(element -> {
                    assertThat(queue.poll()).isNull();
                    throw new IllegalStateException();
                })))
                .isInstanceOf(IllegalStateException.class);
        assertThat(queue.poll()).isOne();
        assertThat(result(producer.outcome())).isTrue();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void equalsAndFiltersRunOutsideTheLock(BlockingQueue<Runnable> queue) {
        queue.add(NOTHING);
        Object nosy = new Object() {
            @Override
            public boolean equals(Object other) {
                onAnotherThread(queue::peek);
                return false;
            }

            @Override
            public int hashCode() {
                return 0;
            }
        };
        assertThat(queue.remove(nosy)).isFalse();
        assertThat(queue.contains(nosy)).isFalse();
        assertThat(queue.removeIf(nosy::equals)).isFalse();
    }

    @Test
    @SuppressWarnings("serial")
    void usersQueueAndThreadsAreCalledOutsideThePoolsLocks() throws Exception {
        AtomicReference<SafePool> self = new AtomicReference<>();
        ThreadLocal<Boolean> isHelper = ThreadLocal.withInitial(() -> false);
        List<Throwable> blocked = new CopyOnWriteArrayList<>();
        Runnable takeLocks = () -> {
            try {
                if (self.get() != null && !isHelper.get()) {
                    onAnotherThread(() -> {
                        isHelper.set(true);
                        self.get().engine.workers.changeLimits(limits -> limits);
                        self.get().engine.workers.deadlocks.judgeAgain();
                    });
                }
            } catch (AssertionError e) {
                if (!Thread.currentThread().isInterrupted() && !e.toString().contains("Interrupted")) {
                    blocked.add(e);
                }
            }
        };
        BlockingQueue<Runnable> queue = new ArrayBlockingQueue<>(2) {
            @Override
            public int size() {
                takeLocks.run();
                return super.size();
            }
        };
        self.set(build(SafePool.builder("test")
                .threads(0, 3)
                .queue(queue)
                .growBeforeQueueing()
                .threadFactory(worker -> new Thread(worker) {
                    @Override
                    public void interrupt() {
                        takeLocks.run();
                        super.interrupt();
                    }
                })));
        SafePool pool = self.get();
        assertThat(result(pool.submit(() -> pool.submit(() -> 1).get()))).isOne();
        finish(pool);
        assertThat(blocked).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 13, 29})
    void taskThatTheComparatorRefusesLaterStrandsAndReordersNoOther(int odd) throws Exception {
        SafePool pool = ordered(Comparator.comparing(priorities::get));
        List<Runnable> tasks =
                IntStream.range(0, 30).mapToObj(i -> ranked(i * 7 % 30)).toList();
        tasks.forEach(pool::execute);
        int oddPriority = priorities.remove(tasks.get(odd));
        IntStream.range(30, 60).forEach(i -> pool.execute(ranked(i)));
        finish(pool);
        assertThat(ran)
                .hasSize(60)
                .filteredOn(priority -> priority != oddPriority)
                .isSorted();
        assertThat(logged).extracting(LogRecord::getThrown).hasAtLeastOneElementOfType(NullPointerException.class);
    }

    @Test
    void comparatorThatAlwaysThrowsStopsNoWayOut() throws Exception {
        SafePool pool = ordered(Comparator.comparing(priorities::get));
        List<Future<?>> futures = IntStream.range(0, 20)
                .<Future<?>>mapToObj(i -> pool.submit(ranked(i)))
                .toList();
        priorities.clear();
        futures.get(3).cancel(false);
        assertThat(pool.remove((Runnable) futures.get(4))).isTrue();
        assertThat(pool.getQueue().poll()).isNotNull();
        assertThat(new ArrayList<>(pool.getQueue())).hasSize(17);
        assertThat(pool.shutdownNow()).hasSize(17).doesNotHaveDuplicates();
    }

    @Test
    void comparatorMayReadItsQueueAndCancelButNotAdd() throws Exception {
        AtomicReference<Runnable> callBack = new AtomicReference<>(NOTHING);
        SafePool pool = ordered((a, b) -> {
            callBack.get().run();
            return priorities.get(a) - priorities.get(b);
        });
        List<Future<?>> futures = IntStream.range(0, 40)
                .<Future<?>>mapToObj(i -> pool.submit(ranked(39 - i)))
                .toList();
        AtomicBoolean refusedToAdd = new AtomicBoolean();
        callBack.set(() -> {
            assertThat(pool.getQueue().peek() + " " + pool.getQueue() + pool.stats())
                    .isNotEmpty();
            boolean unused =
                    IntStream.range(0, 20).anyMatch(i -> futures.get(2 * i).cancel(false));
            try {
                pool.getQueue().add(NOTHING);
            } catch (IllegalStateException expected) {
                refusedToAdd.set(true);
            }
        });
        gate.countDown();
        eventually(() -> futures.stream().allMatch(Future::isDone));
        assertThat(ran).hasSize(20).isSorted();
        assertThat(refusedToAdd).isTrue();
        assertThat(logged).isEmpty();
    }

    @Test
    void queueUsedAloneReportsABadElementOnceAndGoesOn() {
        BlockingQueue<Runnable> queue = BoundedQueues.priority(20, Comparator.comparing(priorities::get));
        IntStream.range(0, 20).forEach(i -> queue.add(ranked(i)));
        priorities.values().remove(2);
        assertThatThrownBy(() -> queue.drainTo(sink(Runnable::run))).isInstanceOf(NullPointerException.class);
        queue.drainTo(sink(Runnable::run));
        assertThat(ran).hasSize(20).filteredOn(priority -> priority != 2).isSorted();
    }

    @Test
    void taskWhoseDelayCannotBeReadRuns() throws Exception {
        Delayed broken = new Delayed() {
            @Override
            public long getDelay(TimeUnit unit) {
                throw new AssertionError("no clock");
            }

            @Override
            public int compareTo(Delayed other) {
                return 0;
            }
        };
        SafePool pool = build(SafePool.builder("test").threads(1).queue(delayQueue(5)));
        pool.prestartCoreThread();
        assertThat(result(pool.submit(new DelayedTask(broken, NOTHING), "ran"))).isEqualTo("ran");
        finish(pool);
        assertThat(messages()).anyMatch(text -> text.contains("getDelay failed"));
    }

    @Test
    void taskOfAThreadThatDiedBeforeItsWorkerRanIsNotLost() throws Exception {
        SafePool pool = build(pool(1, 1, 5).stallAfter(SOON).threadFactory(worker -> new Thread(() -> {})));
        assertThat(result(pool.submit(() -> "ran"))).isEqualTo("ran");
        assertThat(messages()).anyMatch(text -> text.contains("is replaced"));
    }
}
