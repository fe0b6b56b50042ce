package dev.safepool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A four-way heap whose removal is lazy: it empties a node, which is discarded later. So removing never compares, and
 * cannot fail. Every other change finishes comparing before it moves anything, so a comparison that throws leaves the
 * heap whole. Its owner's lock guards it.
 */
abstract class Heap<E> {
    /** With four children and not two, a removal moves half as many nodes, and moves cost more than comparisons. */
    private static final int CHILDREN = 4;

    private static final int FIRST_LENGTH = 8;
    private static final int NEVER_TRIMMED_BELOW = 64;

    /** No field is final, because that costs a memory barrier for each node on ARM. */
    static class Node<E> {
        /** Null once it is removed. */
        @Nullable
        E element;

        /** What a {@link RankHeap} compares: for a timer, when it is due. */
        long rank;

        long arrival;

        Node(E element, long rank, long arrival) {
            this.element = element;
            this.rank = rank;
            this.arrival = arrival;
        }

        /** A node that can take this one's place once it is removed. */
        Node<E> copy(E element) {
            return new Node<>(element, rank, arrival);
        }

        void onPlaced(int index) {}
    }

    private Node<E>[] nodes = newArray(0);

    /** How many nodes the array has, and how many of them are not removed. */
    private int length;

    private int size;

    /** How many nodes are in heap order. The first precedes the rest too, which were {@link #append}ed. */
    private int ordered;

    /** A comparison may itself {@link #promote} a node. The search that made it is then out of date, and is repeated. */
    private int promotions;

    abstract boolean precedes(Node<E> a, Node<E> b);

    /** Sorts live nodes into the order in which they would leave, as far as that can be told. It never throws. */
    abstract void sort(List<Node<E>> some);

    abstract void onRemoved(Node<E> node);

    final int size() {
        return size;
    }

    final int removedCount() {
        return length - size;
    }

    final @Nullable Node<E> first() {
        while (length > 0 && nodes[0].element == null) {
            orderAppended();
            discardFirst();
        }
        return length == 0 ? null : nodes[0];
    }

    /** A fresh list of the live nodes whose elements match, in no particular order. */
    final List<Node<E>> nodes(Predicate<? super E> matcher) {
        List<Node<E>> matches = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            E element = nodes[i].element;
            if (element != null && matcher.test(element)) {
                matches.add(nodes[i]);
            }
        }
        return matches;
    }

    /** Returns whether the first node may have changed. */
    boolean add(Node<E> node) {
        int promotionsBefore = promotions;
        Node<E> unused = first();
        orderAppended();
        int target;
        int seen;
        do {
            seen = promotions;
            target = riseFrom(length, node);
        } while (seen != promotions);
        makeRoom();
        raise(node, length, target);
        ordered = ++length;
        size++;
        return target == 0 || promotions != promotionsBefore;
    }

    /** Adds a node that the first precedes, and leaves its order for later. The comparisons must not throw. */
    final void append(Node<E> node) {
        makeRoom();
        place(node, length);
        length++;
        size++;
    }

    private void makeRoom() {
        if (length == nodes.length) {
            nodes = Arrays.copyOf(nodes, (int) Math.min(Math.max(FIRST_LENGTH, 2L * length), Integer.MAX_VALUE - 8));
        }
    }

    private void orderAppended() {
        if (ordered < length) {
            dropRemovedFrom(ordered);
            for (; ordered < length; ordered++) {
                raise(nodes[ordered], ordered, riseFrom(ordered, nodes[ordered]));
            }
        }
    }

    final void remove(Node<E> node) {
        node.element = null;
        size--;
        onRemoved(node);
    }

    /** Moves a node to the top without comparing. Those on its way go down a level, which keeps their order. */
    final void promote(int index) {
        raise(nodes[index], index, 0);
        promotions++;
    }

    /** Discards the removed nodes behind the first, and leaves the order of the rest for later, as {@link #append} does. */
    final void compact() {
        dropRemovedFrom(1);
        ordered = 1;
        trim();
    }

    private void dropRemovedFrom(int start) {
        int kept = start;
        for (int i = start; i < length; i++) {
            if (nodes[i].element != null) {
                place(nodes[i], kept++);
            }
        }
        Arrays.fill(nodes, kept, length, null);
        length = kept;
    }

    private void discardFirst() {
        int last = length - 1;
        if (last > 0) {
            int seen = promotions;
            int target = sinkFrom(0, nodes[last], last);
            if (seen != promotions) {
                return;
            }
            lower(nodes[last], 0, target);
        }
        Arrays.fill(nodes, last, length, null);
        length = last;
        ordered = last;
        trim();
    }

    private void trim() {
        if (nodes.length > NEVER_TRIMMED_BELOW && length < nodes.length / 4) {
            try {
                nodes = Arrays.copyOf(nodes, Math.max(2 * length, FIRST_LENGTH));
            } catch (OutOfMemoryError notNow) {
                // The longer array serves as well.
            }
        }
    }

    private int riseFrom(int index, Node<E> node) {
        while (index > 0 && precedes(node, nodes[parent(index)])) {
            index = parent(index);
        }
        return index;
    }

    private int sinkFrom(int index, Node<E> node, int end) {
        while (end > 1 && index <= parent(end - 1)) {
            int first = CHILDREN * index + 1;
            int child = first;
            for (int other = first + 1; other < end && other - first < CHILDREN; other++) {
                if (precedes(nodes[other], nodes[child])) {
                    child = other;
                }
            }
            if (!precedes(nodes[child], node)) {
                break;
            }
            index = child;
        }
        return index;
    }

    /** Puts the node at {@code target}, above the gap, and moves those between down a level. */
    private void raise(Node<E> node, int gap, int target) {
        for (int index = gap; index != target; index = parent(index)) {
            place(nodes[parent(index)], index);
        }
        place(node, target);
    }

    /** Puts the node at {@code target}, below the gap, and moves those between up a level. */
    private void lower(Node<E> node, int gap, int target) {
        for (int index = target; index != gap; index = parent(index)) {
            Node<E> displaced = nodes[index];
            place(node, index);
            node = displaced;
        }
        place(node, gap);
    }

    private void place(Node<E> node, int index) {
        node.onPlaced(index);
        nodes[index] = node;
    }

    private static int parent(int index) {
        return (index - 1) / CHILDREN;
    }

    @SuppressWarnings("unchecked") // The array never leaves this class.
    private static <E> Node<E>[] newArray(int length) {
        return (Node<E>[]) new Node<?>[length];
    }
}
