package dev.safepool.lint.model;

import dev.safepool.lint.tree.Node;
import org.jspecify.annotations.Nullable;

/**
 * Whether a failure can escape from a task.
 *
 * @param cause the code whose failure would escape, where it is seen
 */
public record FailureEscape(Level level, @Nullable Node cause) {
    /** From best to worst. */
    public enum Level {
        /** It catches its failures, or has none. */
        GUARDED,
        /** It runs code that can't be seen. */
        UNSEEN,
        EXPOSED
    }

    static final FailureEscape GUARDED = new FailureEscape(Level.GUARDED, null);
    static final FailureEscape UNSEEN = new FailureEscape(Level.UNSEEN, null);

    FailureEscape worse(FailureEscape other) {
        return other.level.compareTo(level) > 0 ? other : this;
    }
}
