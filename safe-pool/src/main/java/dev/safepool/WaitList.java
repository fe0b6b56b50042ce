package dev.safepool;

import org.jspecify.annotations.Nullable;

/**
 * A line of waiting threads that any of them can leave in constant time. Its owner's lock guards it. A change makes no
 * call once it has begun, so a stack overflow cannot leave it half done.
 */
final class WaitList<N extends WaitList.Node<N>> {
    /** Where one thread stands. */
    abstract static class Node<N extends Node<N>> {
        @Nullable
        N ahead;

        @Nullable
        N behind;
    }

    private @Nullable N first;
    private @Nullable N last;

    @Nullable
    N first() {
        return first;
    }

    void addFirst(N node) {
        link(null, node, first);
    }

    void addLast(N node) {
        link(last, node, null);
    }

    void remove(N node) {
        N ahead = node.ahead;
        N behind = node.behind;
        if (ahead == null) {
            first = behind;
        } else {
            ahead.behind = behind;
        }
        if (behind == null) {
            last = ahead;
        } else {
            behind.ahead = ahead;
        }
        node.ahead = null;
        node.behind = null;
    }

    private void link(@Nullable N ahead, N node, @Nullable N behind) {
        node.ahead = ahead;
        node.behind = behind;
        if (ahead == null) {
            first = node;
        } else {
            ahead.behind = node;
        }
        if (behind == null) {
            last = node;
        } else {
            behind.ahead = node;
        }
    }
}
