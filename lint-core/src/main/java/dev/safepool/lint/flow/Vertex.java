package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step in a {@link ControlFlow}: a statement that starts, an expression that has been evaluated, or a junction. */
final class Vertex {
    /** Tells it from the others of its graph. */
    final int number;

    final @Nullable Node node;

    /** The outcome of a test, if that is what this step stands for. */
    final @Nullable Guard guard;

    final List<Vertex> next = new ArrayList<>(1);

    /** Where control goes if the step throws, in place of {@link #next}. */
    @Nullable
    Vertex failure;

    /** By either kind of edge, and only from steps that can be reached. */
    final List<Vertex> previous = new ArrayList<>(1);

    /** The last step that is on every path to this one. Null at the entry, and in code that can't be reached. */
    @Nullable
    Vertex dominator;

    /** The last of its dominators that is a test's outcome. */
    @Nullable
    Vertex lastGuard;

    /** Its place in post-order, or -1 if it can't be reached. */
    int order = -1;

    Vertex(int number, @Nullable Node node, @Nullable Guard guard) {
        this.number = number;
        this.node = node;
        this.guard = guard;
    }

    List<Vertex> successors() {
        if (failure == null) {
            return next;
        }
        List<Vertex> all = new ArrayList<>(next);
        all.add(failure);
        return all;
    }
}
