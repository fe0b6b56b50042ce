package dev.safepool.lint.spring;

import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;

/**
 * An {@code @Async} that cannot take effect.
 *
 * @param place the method's name, or the call
 */
public record AsyncMisuse(Kind kind, Node place, Method method) {
    public enum Kind {
        NOT_ENABLED,
        PRIVATE,
        STATIC,
        FINAL,
        CALLED_ON_THIS,
        /** The method returns something that is no future. */
        RESULT_IS_LOST,
        /** It names an executor by an alias that Boot no longer gives. */
        NO_SUCH_EXECUTOR
    }
}
