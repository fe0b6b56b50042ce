package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Variable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a framework puts into fields and parameters, in one configuration of a program. */
@FunctionalInterface
public interface Injection {
    Injection NONE = (variable, object) -> Optional.empty();

    /**
     * Empty where the code alone decides.
     *
     * @param object the expression through which a field is read, if it is known
     */
    Optional<Value> into(Variable variable, @Nullable Value object);
}
