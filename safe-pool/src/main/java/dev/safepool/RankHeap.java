package dev.safepool;

import java.util.List;

/** A heap ordered by a number in each node, and then by arrival. It runs no user code, and removal takes constant time. */
final class RankHeap<E> extends Heap<E> {
    private static final int NEVER_COMPACTED_BELOW = 64;

    /** Ranks may be readings of {@link System#nanoTime}, which only their difference can compare. */
    @Override
    boolean precedes(Node<E> a, Node<E> b) {
        long ahead = b.rank - a.rank;
        return ahead > 0 || (ahead == 0 && a.arrival < b.arrival);
    }

    /** Most timers are cancelled before they are next, and so are never put in order. */
    @Override
    boolean add(Node<E> node) {
        Node<E> first = first();
        if (first == null || precedes(node, first)) {
            return super.add(node);
        }
        append(node);
        return false;
    }

    @Override
    void sort(List<Node<E>> some) {
        some.sort((a, b) -> precedes(a, b) ? -1 : precedes(b, a) ? 1 : 0);
    }

    /** An empty node keeps its rank, and so its place, until it reaches the top or such nodes are the great majority. */
    @Override
    void onRemoved(Node<E> node) {
        if (removedCount() > NEVER_COMPACTED_BELOW && removedCount() / 3 > size()) {
            compact();
        }
    }
}
