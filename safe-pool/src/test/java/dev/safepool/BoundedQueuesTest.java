package dev.safepool;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a {@link BlockingQueue} adds to a queue, and long runs against a plain list. */
class BoundedQueuesTest extends PoolTestBase {
    enum Kind {
        FIFO,
        LIFO,
        PRIORITY,
        DELAY,
        HAND_OFF;

        BlockingQueue<Due> create(int capacity) {
            return switch (this) {
                case FIFO -> BoundedQueues.fifo(capacity);
                case LIFO -> BoundedQueues.lifo(capacity);
                case PRIORITY -> BoundedQueues.priority(capacity);
                case DELAY -> BoundedQueues.delay(capacity);
                case HAND_OFF -> BoundedQueues.handOff();
            };
        }

        BlockingQueue<Due> full() {
            BlockingQueue<Due> queue = create(1);
            assertThat(queue.offer(Due.past(0))).isEqualTo(this != HAND_OFF);
            return queue;
        }

        int placeFor(Due element, List<Due> model) {
            return switch (this) {
                case FIFO, HAND_OFF -> model.size();
                case LIFO -> 0;
                case PRIORITY, DELAY ->
                    (int) model.stream()
                            .filter(other -> other.compareTo(element) <= 0)
                            .count();
            };
        }
    }

    /** The phases fill, hollow out and drain the queue, across many chunks and compactions. */
    @ParameterizedTest
    @EnumSource(names = "HAND_OFF", mode = EnumSource.Mode.EXCLUDE)
    void agreesWithAList(Kind kind) {
        int capacity = 1_101;
        Random random = new Random(kind.name().hashCode());
        BlockingQueue<Due> queue = kind.create(capacity);
        List<Due> model = new ArrayList<>();
        for (int step = 0; step < 24_000 * EFFORT; step++) {
            int phase = step / 2_000 % 3;
            int dice = random.nextInt(100);
            if (dice < (phase == 0 ? 80 : phase == 1 ? 50 : 25)) {
                Due element = Due.past(random.nextInt(5_000));
                assertThat(queue.offer(element)).isEqualTo(model.size() < capacity);
                if (model.size() < capacity) {
                    model.add(kind.placeFor(element, model), element);
                }
            } else if (phase == 1 && model.size() > 1) {
                Due element = model.get(1 + random.nextInt(model.size() - 1));
                assertThat(queue.remove(element)).isEqualTo(model.remove(element));
            } else {
                assertThat(queue.poll()).isSameAs(model.isEmpty() ? null : model.remove(0));
            }
            assertThat(queue.remainingCapacity()).isEqualTo(capacity - model.size());
            if (step % 500 == 0) {
                assertThat(new ArrayList<>(queue)).isEqualTo(model);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void waitsEndWithTheirTimeOrAnInterrupt(Kind kind) throws Exception {
        assertThat(kind.create(1).poll(5, MILLISECONDS)).isNull();
        assertThat(kind.create(1).poll(Long.MIN_VALUE, DAYS)).isNull();
        assertThat(kind.full().offer(Due.past(1), 5, MILLISECONDS)).isFalse();
        BlockingQueue<Due> full = kind.full();
        for (Blocked<?> waiter : List.of(blockedIn(kind.create(1)::take), putting(full, 1))) {
            waiter.thread().interrupt();
            assertThatThrownBy(() -> result(waiter.outcome())).hasCauseInstanceOf(InterruptedException.class);
        }
        full.clear();
        assertThat(full.poll()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void newestConsumerIsServedFirst(Kind kind) throws Exception {
        BlockingQueue<Due> queue = kind.create(5);
        List<Blocked<Due>> consumers = List.of(blockedIn(queue::take), blockedIn(queue::take), blockedIn(queue::take));
        for (int i = 2; i >= 0; i--) {
            queue.put(Due.past(i));
            assertThat(result(consumers.get(i).outcome())).isEqualTo(Due.past(i));
        }
    }

    @ParameterizedTest
    @EnumSource
    void oldestProducerIsServedFirst(Kind kind) throws Exception {
        BlockingQueue<Due> queue = kind.full();
        for (Blocked<?> producer : List.of(putting(queue, 1), putting(queue, 2), putting(queue, 3))) {
            assertThat(queue.take()).isNotNull();
            result(producer.outcome());
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HAND_OFF", mode = EnumSource.Mode.EXCLUDE)
    void everyWayOfMakingRoomWakesAProducer(Kind kind) throws Exception {
        List<Consumer<BlockingQueue<Due>>> ways = List.of(
                BlockingQueue::clear,
                queue -> queue.remove(Due.past(0)),
                queue -> queue.removeIf(element -> true),
                queue -> queue.drainTo(new ArrayList<>()));
        for (Consumer<BlockingQueue<Due>> way : ways) {
            BlockingQueue<Due> queue = kind.full();
            Blocked<?> producer = putting(queue, 1);
            way.accept(queue);
            result(producer.outcome());
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HAND_OFF", mode = EnumSource.Mode.EXCLUDE)
    void sinkThatOverflowsLosesNothing(Kind kind) {
        BlockingQueue<Due> queue = kind.create(5);
        queue.addAll(List.of(Due.past(0), Due.past(1), Due.past(2)));
        assertThatThrownBy(() -> queue.drainTo(new ArrayBlockingQueue<>(1))).isInstanceOf(IllegalStateException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> queue.drainTo(queue));
        assertThat(queue.drainTo(new ArrayList<>(), -1)).isZero();
        assertThat(queue).hasSize(2);
    }

    @Test
    void handOffDrainsItsWaitingProducers() throws Exception {
        BlockingQueue<Due> queue = BoundedQueues.handOff();
        List<Blocked<?>> producers = List.of(putting(queue, 1), putting(queue, 2));
        List<Due> drained = new ArrayList<>();
        queue.drainTo(drained);
        assertThat(drained).containsExactly(Due.past(1), Due.past(2));
        result(producers.get(0).outcome());
        result(producers.get(1).outcome());
    }

    @Test
    void delayQueueKeepsAnElementUntilItIsDue() throws Exception {
        BlockingQueue<Due> queue = BoundedQueues.delay(5);
        Due distant = Due.in(1, HOURS);
        queue.add(distant);
        List<Blocked<Due>> consumers = List.of(blockedIn(queue::take), blockedIn(queue::take));
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
        assertThat(queue.drainTo(new ArrayList<>())).isZero();
        queue.addAll(List.of(Due.in(10, MILLISECONDS), Due.in(20, MILLISECONDS)));
        for (Blocked<Due> consumer : consumers) {
            assertThat(result(consumer.outcome()).getDelay(NANOSECONDS)).isNotPositive();
        }
        assertThat(queue.peek()).isSameAs(distant);
    }

    @Test
    void comparatorThatThrowsLeavesTheQueueWhole() {
        AtomicInteger comparisonsLeft = new AtomicInteger(Integer.MAX_VALUE);
        BlockingQueue<Integer> queue = BoundedQueues.priority(100, (a, b) -> {
            if (comparisonsLeft.decrementAndGet() < 0) {
                throw new IllegalStateException();
            }
            return a.compareTo(b);
        });
        List<Integer> elements = IntStream.range(0, 50).boxed().toList();
        queue.addAll(elements);
        assertThat(queue.poll()).isZero();
        for (Runnable change : List.<Runnable>of(() -> queue.add(-1), queue::poll)) {
            comparisonsLeft.set(2);
            assertThatThrownBy(change::run).isInstanceOf(IllegalStateException.class);
        }
        comparisonsLeft.set(Integer.MAX_VALUE);
        assertThat(Stream.generate(queue::poll).limit(49)).isEqualTo(elements.subList(1, 50));
    }

    @Test
    void iteratorRemovesTheCopyItStandsOn() {
        BlockingQueue<String> queue = BoundedQueues.fifo(5);
        queue.addAll(List.of("a", "b", "a", "c", "a"));
        Iterator<String> iterator = queue.iterator();
        IntStream.range(0, 3).forEach(i -> iterator.next());
        iterator.remove();
        assertThat(queue).containsExactly("a", "b", "c", "a");
    }

    private static Blocked<?> putting(BlockingQueue<Due> queue, int rank) {
        return blockedIn(() -> {
            queue.put(Due.past(rank));
            return null;
        });
    }

    @Test
    void priorityQueueOutsideAPoolComparesTheFuturesThatItHolds() {
        SafeScheduler scheduler = build(scheduler(1, 10));
        ScheduledFuture<?> later = scheduler.schedule(NOTHING, 2, HOURS);
        ScheduledFuture<?> sooner = scheduler.schedule(NOTHING, 1, HOURS);
        BlockingQueue<ScheduledFuture<?>> queue = BoundedQueues.priority(2);
        queue.add(later);
        queue.add(sooner);
        assertThat(queue).containsExactly(sooner, later);
    }
}
