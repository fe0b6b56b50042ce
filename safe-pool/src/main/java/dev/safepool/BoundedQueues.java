package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Comparator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;

/**
 * Blocking queues with exact capacities, for {@link PoolBuilder.QueueStep#queue a pool} or for use alone.
 *
 * <p>Their memory follows their content, not their capacity. They wake the consumer that has waited least, so that a
 * pool's surplus threads expire, and the producer that has waited longest. Their iterators walk a snapshot, in the order
 * in which the elements would leave. None accepts null. A capacity is at least 1 and below {@link Integer#MAX_VALUE}.
 */
@CheckReturnValue
public final class BoundedQueues {
    private BoundedQueues() {}

    /** First in, first out, in place of {@code ArrayBlockingQueue} and {@code LinkedBlockingQueue}. */
    public static <E> BlockingQueue<E> fifo(int capacity) {
        return new FifoQueue<>(Checks.capacity("capacity", capacity));
    }

    /** Last in, first out, in place of a {@code LinkedBlockingDeque} used as a stack. */
    public static <E> BlockingQueue<E> lifo(int capacity) {
        return new OrderedQueue<>(Checks.capacity("capacity", capacity));
    }

    /**
     * Least first, in the elements' natural order; otherwise as {@link #priority(int, Comparator)}. An element that is
     * not {@link Comparable} is refused with a {@link ClassCastException}.
     */
    @SuppressWarnings("unchecked") // E cannot demand Comparable: a pool needs a queue of Runnable.
    public static <E> BlockingQueue<E> priority(int capacity) {
        return priority(capacity, (Object a, Object b) -> ((Comparable<Object>) a).compareTo(b));
    }

    /**
     * Least first, and equal elements in order of arrival, in place of {@code PriorityBlockingQueue}.
     *
     * <p>In a {@link SafePool}, the comparator sees the {@code Runnable} or {@code Callable} that was submitted, not its
     * future. A {@code Comparator<Runnable>} can see only the future of a callable; to order callables, give a
     * {@code Comparator<Object>}.
     *
     * <p>If the comparator throws for a new element, that element is refused. If it begins to throw for one that is
     * queued, that one leaves first. A pool logs the failure; in a queue used alone it reaches the caller, and no element
     * is lost.
     */
    @SuppressWarnings("unchecked") // A key of another type fails in the comparator, and so fails the offer.
    public static <E> BlockingQueue<E> priority(int capacity, Comparator<? super E> comparator) {
        requireNonNull(comparator, "comparator");
        return new OrderedQueue<>(Checks.capacity("capacity", capacity), (Comparator<Object>) comparator);
    }

    /** Each element leaves only when its delay has passed, in place of {@code DelayQueue}. */
    public static <E extends Delayed> BlockingQueue<E> delay(int capacity) {
        return new DelayedQueue<>(
                Checks.capacity("capacity", capacity), (a, b) -> ((Delayed) a).compareTo((Delayed) b));
    }

    /** Holds nothing: an element passes only to a waiting consumer. In place of {@code SynchronousQueue}. */
    public static <E> BlockingQueue<E> handOff() {
        return new HandOffQueue<>();
    }
}
