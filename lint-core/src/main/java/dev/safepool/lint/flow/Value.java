package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import org.jspecify.annotations.Nullable;

/**
 * A piece of code, and the frame that gives its parameters their meaning. As an origin, a {@link Variable} stands for
 * a value that is unknown.
 */
public record Value(Node node, Frame frame) {
    /** The code as any caller runs it. */
    public static Value of(Node code) {
        return new Value(code, Frame.NONE);
    }

    /** The method whose callers would tell what this unknown value is, if there is one. */
    public @Nullable Method awaitedMethod() {
        return node instanceof Variable && node.parent() instanceof Method method ? method : null;
    }
}
