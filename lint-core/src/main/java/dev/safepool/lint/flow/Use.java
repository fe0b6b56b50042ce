package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Node;

/**
 * Something that is done with a value.
 *
 * @param isShared whether the value came here through a field or a collection, so that the frame starts from nothing
 */
public record Use(Kind kind, Node node, Frame frame, boolean isShared) {
    public enum Kind {
        /** The node is a call on the value, or a reference to one of its methods. */
        CALLED,
        /** The node is an invocation of unseen code that has the value as an argument. */
        PASSED,
        /** The node is a variable that holds the value. */
        STORED,
        /** The node is a try-with-resources, or a variable that Lombok cleans up. */
        CLOSED,
        /** The node is a cast or an {@code instanceof}. */
        TESTED,
        /** The node is a method or function that returns the value to a known caller, or that keeps it too. */
        RETURNED,
        /** The node is a method that returns the value, not kept in a field, to a caller that was not looked for. */
        HANDED_OUT,
        /** The node is the expression whose value nothing takes. */
        DROPPED,
        /** The node is the collection, map or array that the value goes into, and out of which it is followed. */
        CONTAINED,
        /** The node is where the value, or a container that holds it, goes out of sight. */
        ESCAPED
    }

    /** The node, or if it stands in a helper that was given the value, the call that leads there. */
    public Node outermostCall() {
        return frame.outermostCall(node);
    }

    public Value value() {
        return new Value(node, frame);
    }
}
