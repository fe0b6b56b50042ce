package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What our queues offer a pool beyond {@link BlockingQueue}, and the methods that follow from it. A user's sink, filter
 * or {@code equals} is called with no lock held; the matchers that subclasses get are the library's own.
 */
abstract class BoundedQueue<E> extends AbstractQueue<E> implements BlockingQueue<E> {
    static final BooleanSupplier NEVER = () -> false;
    static final Parker JUST_PARK = (blocker, nanos, isCalled) -> Deadline.park(blocker, nanos);

    private static final int FIRST_SEARCH_DEPTH = 8;

    /** See {@link WorkQueue#expectsFutures}. */
    volatile boolean expectsFutures;

    /**
     * Waits for room, until the deadline or until {@code giveUp} holds. Whoever makes it hold calls {@link
     * #wakeProducers}.
     */
    abstract boolean offerBy(E element, long deadline, BooleanSupplier giveUp, Parker parker)
            throws InterruptedException;

    /** Gives the taker the first available element and returns it, unless there is none or the taker is served. */
    abstract @Nullable E pollFor(Taker<? super E> taker);

    /** As {@link #pollFor}, but waits. Whoever else serves the taker unparks its thread. */
    abstract @Nullable E pollBy(Taker<? super E> taker, long deadline) throws InterruptedException;

    abstract void wakeProducers();

    /** Moves one available element to the sink, if there is one. If the sink throws, the element gets its place back. */
    abstract boolean drainOne(Consumer<? super E> sink);

    /** A fresh list of the elements, in the order in which they would leave. */
    abstract List<E> snapshot();

    /** A fresh list, in any order, that has at least the first {@code count} elements to leave. */
    abstract List<E> frontElements(int count);

    /** Removes one match, the first to leave if there are several. */
    @CanIgnoreReturnValue
    abstract boolean removeFirst(Predicate<? super E> matcher);

    /** Removes all matches in one pass, and returns them in the order in which they would have left. */
    @CanIgnoreReturnValue
    abstract List<E> removeEach(Predicate<? super E> matcher);

    /** Removes a future of the pool that this queue serves, without a search. */
    abstract boolean removeFuture(PoolFuture<?> future);

    /** Whether a future of the pool that this queue serves is here, without a search. */
    abstract boolean holdsFuture(PoolFuture<?> future);

    /** The element that has waited longest, of those that may be evicted. */
    abstract @Nullable E oldest();

    /** Removes this very object if it is still the {@link #oldest}, without a search. */
    abstract boolean removeIfOldest(E element);

    abstract int peakSize();

    abstract int capacity();

    /** Elements above a lowered capacity stay. */
    abstract void setCapacity(int capacity);

    /** The element, if it is a future of the pool that this queue serves. Only then may the queue note its place in it. */
    final @Nullable PoolFuture<?> asOwnFuture(Object element) {
        return expectsFutures
                        && element instanceof PoolFuture
                        && ((PoolFuture<?>) element).engine.queue.isBackedBy(this)
                ? (PoolFuture<?>) element
                : null;
    }

    /** Removes this very object. */
    @SuppressWarnings("ReferenceEquality")
    final boolean removeSame(Object element) {
        PoolFuture<?> future = asOwnFuture(element);
        return future != null ? removeFuture(future) : removeFirst(other -> other == element);
    }

    /** As {@link #removeFirst}, for a filter that runs a user's code. A match near the front is found quickly. */
    final boolean removeFirstMatch(Predicate<? super E> filter) {
        for (long depth = FIRST_SEARCH_DEPTH; ; ) {
            List<E> front = frontElements((int) Math.min(depth, Integer.MAX_VALUE));
            Set<E> matches = matchesAmong(front, filter);
            if (!matches.isEmpty()) {
                if (removeFirst(matches::contains)) {
                    return true;
                }
            } else if (front.size() == depth) {
                depth *= 4;
            } else {
                return false;
            }
        }
    }

    private static <E> Set<E> matchesAmong(List<E> elements, Predicate<? super E> filter) {
        Set<E> matches = Collections.newSetFromMap(new IdentityHashMap<>(2));
        for (E element : elements) {
            if (filter.test(element)) {
                matches.add(element);
            }
        }
        return matches;
    }

    @Override
    public final void put(E element) throws InterruptedException {
        boolean unused = offer(element, Deadline.NONE, TimeUnit.NANOSECONDS);
    }

    @Override
    public final boolean offer(E element, long timeout, TimeUnit unit) throws InterruptedException {
        requireNonNull(element);
        long nanos = unit.toNanos(timeout);
        Deadline.throwIfInterrupted();
        return offer(element) || (nanos > 0 && offerBy(element, Deadline.after(nanos), NEVER, JUST_PARK));
    }

    @Override
    public final @Nullable E poll() {
        return pollFor(Taker.PLAIN);
    }

    @Override
    public final E take() throws InterruptedException {
        return requireNonNull(pollWithin(Taker.PLAIN, Deadline.NONE));
    }

    @Override
    public final @Nullable E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return pollWithin(Taker.PLAIN, unit.toNanos(timeout));
    }

    @CanIgnoreReturnValue
    final @Nullable E pollWithin(Taker<? super E> taker, long nanos) throws InterruptedException {
        Deadline.throwIfInterrupted();
        E element = pollFor(taker);
        return element != null || nanos <= 0 ? element : pollBy(taker, Deadline.after(nanos));
    }

    @Override
    public final int drainTo(Collection<? super E> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public final int drainTo(Collection<? super E> sink, int limit) {
        if (requireNonNull(sink) == this) {
            throw new IllegalArgumentException("a queue cannot be drained into itself");
        }
        // Counted first, so that it ends although producers, or the sink itself, keep adding.
        int wanted = Math.min(limit, drainableCount());
        Consumer<E> add = sink::add;
        int drained = 0;
        while (drained < wanted && drainOne(add)) {
            drained++;
        }
        return drained;
    }

    /** The most elements that could be taken now. */
    int drainableCount() {
        return size();
    }

    @Override
    public final boolean contains(@Nullable Object element) {
        return frontElements(Integer.MAX_VALUE).contains(element);
    }

    @Override
    public final boolean remove(@Nullable Object element) {
        if (element == null) {
            return false;
        }
        PoolFuture<?> future = asOwnFuture(element);
        return future != null ? removeFuture(future) : removeFirstMatch(element::equals);
    }

    @Override
    @CanIgnoreReturnValue
    public final boolean removeIf(Predicate<? super E> filter) {
        Set<E> matches = matchesAmong(frontElements(Integer.MAX_VALUE), requireNonNull(filter));
        return !matches.isEmpty() && !removeEach(matches::contains).isEmpty();
    }

    @Override
    public final boolean removeAll(Collection<?> unwanted) {
        return removeIf(unwanted::contains);
    }

    @Override
    public final boolean retainAll(Collection<?> wanted) {
        requireNonNull(wanted);
        return removeIf(element -> !wanted.contains(element));
    }

    @Override
    public final void clear() {
        removeEach(element -> true);
    }

    @Override
    public final Object[] toArray() {
        return snapshot().toArray();
    }

    @Override
    public final <T> T[] toArray(T[] array) {
        return snapshot().toArray(array);
    }

    @Override
    public final Iterator<E> iterator() {
        return new SnapshotIterator<>(snapshot(), this::removeFirst);
    }

    /** Not {@code SIZED}, as the default is: the size may change while a stream runs. */
    @Override
    public final Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
