package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.safepool.Heap.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A heap behind one lock: the priority and last-in-first-out queues, and the base of the delay queue. A comparator that
 * calls back may read the queue and remove from it, as cancelling a task does. If it adds or takes, that call fails.
 */
class OrderedQueue<E> extends BufferQueue<E> {
    final ShortLock lock;

    @GuardedBy("lock")
    final Heap<E> heap;

    /** The same heap, if a user's comparator orders it. */
    private final @Nullable ComparatorHeap<E> byComparator;

    @GuardedBy("lock")
    private long arrivals;

    /** The evictable nodes. It is made on demand and dropped when stale, so only a queue that evicts pays for it. */
    @GuardedBy("lock")
    private @Nullable ArrivalOrder<E> byArrival;

    /** Stays set if a stack overflows between a new first node and {@link #onNewFirst}, so the next insertion calls it. */
    @GuardedBy("lock")
    private boolean newFirstIsUntold;

    /** The size in the low half and the slots in use in the high half, so that one write shows both. */
    private volatile long counts;

    private volatile int peakSize;

    /** Set if the queue serves a pool. */
    volatile @Nullable PoolLog poolLog;

    /** Least rank first. Unless a subclass ranks its nodes, that is the newest. */
    OrderedQueue(int capacity) {
        super(capacity);
        lock = new ShortLock();
        heap = new RankHeap<>();
        byComparator = null;
    }

    /** Least key first, and equal keys in order of arrival. */
    OrderedQueue(int capacity, Comparator<Object> keys) {
        super(capacity);
        lock = new ReentrantShortLock();
        byComparator = new ComparatorHeap<>(keys);
        heap = byComparator;
    }

    /** From now on a pool's future is ordered by the task inside. In a queue used alone, it is just an element. */
    final void servePool(PoolLog log) {
        lock.lock();
        try {
            poolLog = log;
            if (byComparator != null) {
                byComparator.log = log;
            }
        } finally {
            lock.unlock();
        }
    }

    Node<E> newNode(E element, long arrival) {
        if (byComparator == null) {
            return new Node<>(element, -arrival, arrival);
        }
        Object key = poolLog != null ? Tasks.source(element) : element;
        // A Comparator<Runnable> cannot be shown a Callable, and sees its future instead.
        boolean fits = key == element || key instanceof Runnable || byComparator.accepts(key);
        return new ComparatorHeap.Keyed<>(element, fits ? key : element, arrival);
    }

    /** Whether the first element may leave yet. */
    boolean isAvailable(Node<E> first) {
        return true;
    }

    boolean isEvictable(E element) {
        return true;
    }

    /** Slots that count against the capacity although their elements are out of the queue. */
    @GuardedBy("lock")
    int reservedSlots() {
        return 0;
    }

    /** Called after a consumer took the element, before its slot is given up. Must not throw. */
    @GuardedBy("lock")
    void onTaken(E element) {}

    /** Called after a node went in at the front. Must not throw. */
    @GuardedBy("lock")
    void onNewFirst() {}

    @Override
    public final boolean offer(E element) {
        requireNonNull(element);
        lock.lock();
        try {
            refuseCallBack();
            if (slotsInUse() >= capacity()) {
                return false;
            }
            insert(element);
        } finally {
            lock.unlock();
        }
        consumers.signal();
        return true;
    }

    @Override
    final @Nullable E pollFor(Taker<? super E> taker) {
        E element;
        lock.lock();
        try {
            element = takeAvailable(taker);
        } finally {
            lock.unlock();
        }
        if (element != null) {
            producers.signal();
        }
        return element;
    }

    @Override
    public final @Nullable E peek() {
        lock.lock();
        try {
            return elementOf(lock.isReentered() ? oldestOf(heap.nodes(element -> true)) : heap.first());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public final int size() {
        return (int) counts;
    }

    private int slotsInUse() {
        return (int) (counts >>> Integer.SIZE);
    }

    @Override
    public final int remainingCapacity() {
        return Math.max(0, capacity() - slotsInUse());
    }

    @Override
    final boolean drainOne(Consumer<? super E> sink) {
        E element;
        Node<E> spare;
        lock.lock();
        try {
            Node<E> first = firstAvailable();
            if (first == null) {
                return false;
            }
            element = requireNonNull(first.element);
            spare = first.copy(element);
            delete(first);
        } finally {
            lock.unlock();
        }
        try {
            sink.accept(element);
        } catch (Throwable refused) {
            restore(spare);
            throw refused;
        } finally {
            producers.signal();
        }
        return true;
    }

    private void restore(Node<E> node) {
        lock.lock();
        try {
            byArrival = null; // The node comes back with its old age.
            try {
                insert(node);
            } catch (RuntimeException | Error comparatorFailure) {
                if (byComparator == null) {
                    throw comparatorFailure;
                }
                ComparatorHeap.keyed(node).unordered = true;
                insert(node);
            }
        } finally {
            lock.unlock();
        }
        consumers.signal();
    }

    @Override
    final List<E> snapshot() {
        lock.lock();
        try {
            return elementsOf(inOrder(element -> true));
        } finally {
            lock.unlock();
        }
    }

    @Override
    final List<E> frontElements(int count) {
        lock.lock();
        try {
            return elementsOf(heap.nodes(element -> true));
        } finally {
            lock.unlock();
        }
    }

    @Override
    final boolean removeFirst(Predicate<? super E> matcher) {
        lock.lock();
        try {
            for (Node<E> node : inOrder(matcher)) {
                if (node.element != null) {
                    delete(node);
                    return true;
                }
            }
            return false;
        } finally {
            lock.unlock();
            producers.signal();
        }
    }

    @Override
    final List<E> removeEach(Predicate<? super E> matcher) {
        lock.lock();
        try {
            return deleteAll(inOrder(matcher));
        } finally {
            lock.unlock();
            producers.signal();
        }
    }

    @Override
    final boolean removeFuture(PoolFuture<?> future) {
        lock.lock();
        try {
            Node<E> node = nodeOf(future);
            if (node == null) {
                return false;
            }
            delete(node);
        } finally {
            lock.unlock();
        }
        producers.signal();
        return true;
    }

    @Override
    final boolean holdsFuture(PoolFuture<?> future) {
        lock.lock();
        try {
            return nodeOf(future) != null;
        } finally {
            lock.unlock();
        }
    }

    @Override
    final @Nullable E oldest() {
        lock.lock();
        try {
            return elementOf(oldestEvictable());
        } finally {
            lock.unlock();
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    final boolean removeIfOldest(E element) {
        lock.lock();
        try {
            Node<E> oldest = oldestEvictable();
            if (oldest == null || oldest.element != element) {
                return false;
            }
            delete(oldest);
        } finally {
            lock.unlock();
        }
        producers.signal();
        return true;
    }

    @GuardedBy("lock")
    private @Nullable Node<E> oldestEvictable() {
        if (byArrival == null) {
            byArrival = new ArrivalOrder<>(heap.nodes(this::isEvictable));
        }
        return byArrival.oldest();
    }

    @Override
    final int peakSize() {
        return peakSize;
    }

    @GuardedBy("lock")
    final void insert(E element) {
        insert(newNode(element, arrivals++));
    }

    @GuardedBy("lock")
    private void insert(Node<E> node) {
        PoolFuture<?> future = asOwnFuture(requireNonNull(node.element));
        newFirstIsUntold |= heap.add(node);
        if (future != null) {
            future.place = node;
        }
        if (byArrival != null) {
            noteArrival(byArrival, node);
        }
        publish();
        if (newFirstIsUntold) {
            onNewFirst();
            newFirstIsUntold = false;
        }
    }

    @GuardedBy("lock")
    private void noteArrival(ArrivalOrder<E> order, Node<E> node) {
        try {
            if (node.element != null && isEvictable(node.element)) {
                order.addNewest(node);
            }
        } catch (OutOfMemoryError | StackOverflowError e) {
            byArrival = null; // The element is in, so its offer must not fail. The next eviction sorts anew.
        }
    }

    @GuardedBy("lock")
    final @Nullable E takeAvailable(Taker<? super E> taker) {
        Node<E> first = firstAvailable();
        E element = first == null ? null : first.element;
        if (first == null || element == null || !taker.tryTake(element)) {
            return null;
        }
        heap.remove(first);
        onTaken(element);
        publish();
        return element;
    }

    @GuardedBy("lock")
    final @Nullable Node<E> firstAvailable() {
        refuseCallBack();
        Node<E> first;
        do {
            first = heap.first();
            if (first == null || !isAvailable(first)) {
                return null;
            }
        } while (first.element == null); // Its getDelay() has removed it.
        return first;
    }

    /** Shows a change to the readers that take no lock. */
    @GuardedBy("lock")
    final void publish() {
        int stored = heap.size();
        if (stored > peakSize) {
            peakSize = stored;
        }
        counts = (long) (stored + reservedSlots()) << Integer.SIZE | stored;
        if (byArrival != null && byArrival.isStale(stored)) {
            byArrival = null;
        }
    }

    @GuardedBy("lock")
    @SuppressWarnings("unchecked") // Only insert() gives a future of this queue's pool its place.
    final @Nullable Node<E> nodeOf(PoolFuture<?> future) {
        Node<E> node = (Node<E>) future.place;
        return node == null || node.element == null ? null : node;
    }

    @GuardedBy("lock")
    final void delete(Node<E> node) {
        heap.remove(node);
        publish();
    }

    @GuardedBy("lock")
    final List<E> deleteAll(List<Node<E>> nodes) {
        List<E> elements = elementsOf(nodes);
        for (Node<E> node : nodes) {
            if (node.element != null) {
                heap.remove(node);
            }
        }
        publish();
        return elements;
    }

    @GuardedBy("lock")
    private void refuseCallBack() {
        if (lock.isReentered()) {
            throw new IllegalStateException("a comparator or getDelay() cannot add to its own queue, or take from it");
        }
    }

    /** The comparator may remove some of them on the way. If it is the caller, sorting would call it without end. */
    @GuardedBy("lock")
    private List<Node<E>> inOrder(Predicate<? super E> matcher) {
        List<Node<E>> nodes = heap.nodes(matcher);
        if (!lock.isReentered()) {
            heap.sort(nodes);
        }
        return nodes;
    }

    private @Nullable Node<E> oldestOf(List<Node<E>> nodes) {
        return nodes.isEmpty() ? null : Collections.min(nodes, (a, b) -> Long.compare(a.arrival, b.arrival));
    }

    private List<E> elementsOf(List<Node<E>> nodes) {
        List<E> elements = new ArrayList<>(nodes.size());
        for (Node<E> node : nodes) {
            if (node.element != null) {
                elements.add(node.element);
            }
        }
        return elements;
    }

    private @Nullable E elementOf(@Nullable Node<E> node) {
        return node == null ? null : node.element;
    }
}
