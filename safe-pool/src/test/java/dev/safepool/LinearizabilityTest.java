package dev.safepool;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lincheck searches for an interleaving whose results no one-at-a-time order could give. */
@Tag("slow")
class LinearizabilityTest {
    @Param(name = "element", gen = IntGen.class, conf = "1:3")
    public abstract static class Operations<E> {
        private final BlockingQueue<E> queue;

        Operations(BlockingQueue<E> queue) {
            this.queue = queue;
        }

        abstract E element(int number);

        @Operation
        public boolean offer(@Param(name = "element") int number) {
            return queue.offer(element(number));
        }

        @Operation
        public E poll() {
            return queue.poll();
        }

        @Operation
        public E peek() {
            return queue.peek();
        }

        @Operation
        public boolean remove(@Param(name = "element") int number) {
            return queue.remove(element(number));
        }

        @Operation
        public int size() {
            return queue.size();
        }

        @Operation
        public boolean isEmpty() {
            return queue.isEmpty();
        }
    }

    public abstract static class OfIntegers extends Operations<Integer> {
        OfIntegers(BlockingQueue<Integer> queue) {
            super(queue);
        }

        @Override
        Integer element(int number) {
            return number;
        }
    }

    public static class Fifo extends OfIntegers {
        public Fifo() {
            super(BoundedQueues.fifo(2));
        }
    }

    public static class Lifo extends OfIntegers {
        public Lifo() {
            super(BoundedQueues.lifo(2));
        }
    }

    public static class Priority extends OfIntegers {
        public Priority() {
            super(BoundedQueues.priority(2));
        }
    }

    public static class Delay extends Operations<Clockless> {
        public Delay() {
            super(BoundedQueues.delay(2));
        }

        @Override
        Clockless element(int number) {
            return new Clockless(number);
        }
    }

    /** Numbers 1 and 2 are due, and 3 never is. */
    record Clockless(int number) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return number - 2L;
        }

        @Override
        public int compareTo(Delayed other) {
            return Integer.compare(number, ((Clockless) other).number);
        }
    }

    @ParameterizedTest
    @ValueSource(classes = {Fifo.class, Lifo.class, Priority.class, Delay.class})
    void isLinearizable(Class<?> operations) {
        new ModelCheckingOptions()
                .iterations((operations == Fifo.class ? 12 : 3) * PoolTestBase.EFFORT)
                .invocationsPerIteration(100)
                .addGuarantee(forClasses(Spinner.class.getName()).allMethods().ignore())
                .threads(2)
                .actorsBefore(2)
                .actorsPerThread(3)
                .actorsAfter(2)
                .check(operations);
    }

    @Test
    void handOffDeliversEachElementOnceAndInOrder() {
        Lincheck.runConcurrentTest(100 * PoolTestBase.EFFORT, () -> {
            // Lincheck stops the clock, and would take a timed spin for a livelock.
            BlockingQueue<Integer> queue = new HandOffQueue<>(Spinner.disabled());
            Thread producer = new Thread(() -> {
                try {
                    queue.put(1);
                    queue.put(2);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
            producer.start();
            try {
                int received = 10 * queue.take() + queue.take();
                producer.join();
                if (received != 12 || queue.poll() != null) {
                    throw new AssertionError("received " + received);
                }
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
    }
}
