package dev.safepool;

import dev.safepool.Heap.Node;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of a heap's nodes, oldest first. One that the heap removes stays until it is first. The heap's lock guards it. */
final class ArrivalOrder<E> {
    private static final int NEVER_STALE_BELOW = 64;

    private final ArrayDeque<Node<E>> nodes;

    ArrivalOrder(List<Node<E>> unsorted) {
        unsorted.sort((a, b) -> Long.compare(a.arrival, b.arrival));
        nodes = new ArrayDeque<>(unsorted);
    }

    /** If this throws, the order is no longer to be trusted. */
    void addNewest(Node<E> node) {
        nodes.addLast(node);
    }

    @Nullable
    Node<E> oldest() {
        Node<E> first = nodes.peekFirst();
        while (first != null && first.element == null) {
            nodes.removeFirst();
            first = nodes.peekFirst();
        }
        return first;
    }

    /** Whether so many of its nodes have been removed that they pay for sorting the rest anew. */
    boolean isStale(int heapSize) {
        return nodes.size() > NEVER_STALE_BELOW && nodes.size() / 2 > heapSize;
    }
}
