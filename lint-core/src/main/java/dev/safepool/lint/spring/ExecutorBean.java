package dev.safepool.lint.spring;

import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that Spring can run tasks on.
 *
 * @param qualifier finds it where an executor is asked for, but is no name; or the empty string
 * @param types the declared type and the real ones, as far as they are seen
 * @param place its definition, unless it is Spring's own
 * @param builtIn which of Spring's own it is
 */
record ExecutorBean(
        List<String> names,
        String qualifier,
        Set<String> types,
        Set<Trait> traits,
        List<Pool> pools,
        @Nullable Node place,
        @Nullable BuiltIn builtIn) {

    enum Trait {
        PRIMARY,
        /** It is taken only where no other fits. */
        FALLBACK,
        /** Only its name finds it. */
        NO_DEFAULT_CANDIDATE,
        /** Its real class is not seen, and may be a {@code TaskExecutor}. */
        OPAQUE,
        /** A condition that the sources do not settle decides whether it exists. */
        UNCERTAIN,
        /** Its declared type, which is all that Boot's conditions see, is no executor. */
        HIDES_EXECUTOR,
        /** Nor is that type a scheduler. */
        HIDES_SCHEDULER
    }

    /** Stands where the sources do not show what Spring takes. */
    static final ExecutorBean UNKNOWN = of(List.of());

    static ExecutorBean of(List<Pool> pools) {
        return new ExecutorBean(List.of(), "", Set.of(), Set.of(), pools, null, null);
    }

    static ExecutorBean of(BuiltIn builtIn, List<String> names, String... types) {
        return new ExecutorBean(names, "", Set.of(types), Set.of(), List.of(), null, builtIn);
    }

    ExecutorBean with(Trait trait) {
        Set<Trait> more = new HashSet<>(traits);
        more.add(trait);
        return new ExecutorBean(names, qualifier, types, more, pools, place, builtIn);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    boolean isCandidateFor(String type) {
        return types.contains(type) && !has(Trait.NO_DEFAULT_CANDIDATE);
    }
}
