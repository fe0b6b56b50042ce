package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code discardOldest} finds and removes the oldest entry without a search, whatever the queue's order. */
class EvictionTest extends PoolTestBase {
    private static final int CAPACITY = 300;

    static Stream<BlockingQueue<Integer>> queues() {
        return Stream.of(
                BoundedQueues.fifo(CAPACITY),
                BoundedQueues.lifo(CAPACITY),
                BoundedQueues.priority(CAPACITY, Comparator.comparingInt(number -> number * 31 % 17)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void looksAtEachEntryOnce(boolean byPriority) {
        AtomicInteger looks = new AtomicInteger();
        class Counting extends OrderedQueue<Runnable> {
            Counting() {
                super(CAPACITY);
            }

            Counting(Comparator<Object> keys) {
                super(CAPACITY, keys);
            }

            @Override
            boolean isEvictable(Runnable entry) {
                looks.incrementAndGet();
                return true;
            }
        }
        List<Runnable> dropped = new ArrayList<>();
        SafePool pool = busy(SafePool.builder("test")
                .threads(1)
                .queue(byPriority ? new Counting(Comparator.comparingInt(Object::hashCode)) : new Counting())
                .whenFull(Overload.discardOldest(dropped::add)));
        List<Probe> tasks = Stream.generate(Probe::new).limit(4 * CAPACITY).toList();
        tasks.forEach(pool::execute);
        assertThat(dropped).isEqualTo(tasks.subList(0, 3 * CAPACITY));
        assertThat(looks).hasValueLessThanOrEqualTo(tasks.size());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void doesNotSearchForAnEntryThatIsNotTheOldest(BoundedQueue<Integer> queue) {
        queue.addAll(List.of(1, 2));
        assertThat(queue.removeIfOldest(2)).isFalse();
        assertThat(queue).hasSize(2);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void knowsTheOldestWhateverElseLeavesOrComesBack(BoundedQueue<Integer> queue) {
        Random random = new Random(1);
        List<Integer> byAge = new ArrayList<>();
        for (int step = 0; step < 20_000; step++) {
            Integer element = step;
            boolean evicts = step / 2_000 % 2 == 0; // In the pauses, what the queue knows goes stale.
            int dice = random.nextInt(100);
            if (dice < 55 || byAge.isEmpty()) {
                if (queue.offer(element)) {
                    byAge.add(element);
                }
            } else if (dice < 80) {
                assertThat(byAge.remove(queue.poll())).isTrue();
            } else if (dice < 90) {
                assertThat(queue.removeSame(byAge.remove(random.nextInt(byAge.size()))))
                        .isTrue();
            } else if (evicts && dice == 90) {
                assertThatThrownBy(() -> queue.drainTo(List.of())).isInstanceOf(UnsupportedOperationException.class);
            } else if (evicts) {
                assertThat(queue.oldest()).isSameAs(byAge.get(0));
                assertThat(queue.removeIfOldest(byAge.remove(0))).isTrue();
            }
        }
        assertThat(queue).containsExactlyInAnyOrderElementsOf(byAge);
    }

    @Test
    void passesOverAPeriodicTaskThatCameBetweenEvictions() {
        SafeScheduler scheduler = build(scheduler(1, 2).whenFull(Overload.discardOldest(task -> {})));
        List<Future<?>> timers = new ArrayList<>();
        Future<?> periodic = null;
        for (int i = 0; i < 6; i++) {
            timers.add(scheduler.schedule(NOTHING, 10 - i, HOURS));
            if (i == 2) {
                periodic = scheduler.scheduleAtFixedRate(NOTHING, 1, 1, HOURS);
            }
        }
        assertThat(timers.subList(0, 5)).allMatch(Future::isCancelled);
        assertThat(timers.get(5)).isNotDone();
        assertThat(periodic).isNotDone();
    }
}
