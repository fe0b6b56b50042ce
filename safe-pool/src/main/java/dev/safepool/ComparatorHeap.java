package dev.safepool;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A heap ordered by a user's comparator, which may throw or remove elements, and then by arrival. */
final class ComparatorHeap<E> extends Heap<E> {
    /*
     * A node that is removed, or whose key the comparator has begun to refuse, is promoted to the top
     * and from then on precedes all others without a comparison. So one bad element leaves first, and
     * the rest keep their order.
     */

    /** The only kind of node in this heap. */
    static final class Keyed<E> extends Node<E> {
        /** What the comparator sees: for a pool's future or envelope, the task inside. Null once it is removed. */
        @Nullable
        Object key;

        /** Whether it is at the top for want of an order. */
        boolean unordered;

        private int index = -1;

        Keyed(E element, @Nullable Object key, long arrival) {
            super(element, 0, arrival);
            this.key = key;
        }

        @Override
        Node<E> copy(E element) {
            return new Keyed<>(element, key, arrival);
        }

        @Override
        void onPlaced(int index) {
            this.index = index;
        }
    }

    private final Comparator<Object> keys;

    /** Set if the queue serves a pool, whose workers must get their tasks whatever the comparator does. */
    @Nullable
    PoolLog log;

    ComparatorHeap(Comparator<Object> keys) {
        this.keys = keys;
    }

    /** Whether the comparator takes a key of this type. */
    boolean accepts(Object key) {
        try {
            return keys.compare(key, key) == 0;
        } catch (ClassCastException wrongType) {
            return false;
        }
    }

    @Override
    boolean add(Node<E> node) {
        if (size() == 0 && !keyed(node).unordered) {
            int unused = compare(keyed(node), keyed(node)); // Refuses an incomparable element now, not its successor.
        }
        return super.add(node);
    }

    static <E> Keyed<E> keyed(Node<E> node) {
        return (Keyed<E>) node;
    }

    @Override
    boolean precedes(Node<E> one, Node<E> other) {
        Keyed<E> a = keyed(one);
        Keyed<E> b = keyed(other);
        if (a.unordered || b.unordered) {
            return !b.unordered;
        }
        try {
            return compare(a, b) < 0;
        } catch (Throwable failure) {
            PoolLog poolLog = log;
            if (!isolate(a, b) || poolLog == null) {
                throw failure;
            }
            poolLog.defer(Fault.COMPARATOR, failure);
            return false;
        }
    }

    private int compare(Keyed<E> a, Keyed<E> b) {
        int comparison = keys.compare(a.key, b.key);
        return comparison != 0 ? comparison : Long.compare(a.arrival, b.arrival);
    }

    /** Takes whichever of the two is to blame out of the order. Returns false if it did not. */
    private boolean isolate(Keyed<E> a, Keyed<E> b) {
        boolean aFails = failsAlone(a);
        boolean bFails = failsAlone(b);
        boolean aIsNew = a.index < 0;
        if (aFails != bFails && !(aFails && aIsNew)) {
            unorder(aFails ? a : b);
            return true;
        }
        if (aIsNew || log == null) {
            return false;
        }
        unorder(a);
        unorder(b);
        return true;
    }

    private boolean failsAlone(Keyed<E> node) {
        try {
            int unused = node.unordered ? 0 : compare(node, node);
            return false;
        } catch (Throwable failure) {
            return true;
        }
    }

    private void unorder(Keyed<E> node) {
        node.unordered = true;
        promote(node.index);
    }

    @Override
    void onRemoved(Node<E> node) {
        keyed(node).key = null;
        unorder(keyed(node));
    }

    @Override
    void sort(List<Node<E>> some) {
        some.sort((a, b) -> Long.compare(a.arrival, b.arrival));
        try {
            List<Node<E>> sorted = new ArrayList<>(some); // A sort that is cut short may lose elements.
            sorted.sort(Comparator.comparing(
                    ComparatorHeap::keyed,
                    (Keyed<E> a, Keyed<E> b) ->
                            a.unordered || b.unordered ? Boolean.compare(b.unordered, a.unordered) : compare(a, b)));
            Collections.copy(some, sorted);
        } catch (Throwable failure) {
            // The order of arrival stands, so that the elements can still be listed and removed.
            if (log != null) {
                log.defer(Fault.COMPARATOR, failure);
            }
        }
    }
}
