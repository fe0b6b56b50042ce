package dev.safepool.lint.model;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;

/** One of Spring's executors makes its pool only when it is initialized, which Spring does for a bean. */
final class Initialization {
    private final Pool pool;
    private final Model model;
    private final Roles roles;

    Initialization(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.roles = model.roles();
    }

    /** Whether the executor itself is a bean, and not only its inner pool or a wrapper around it. */
    boolean isDoneByContainer() {
        return pool.usage().isBean()
                && ownUses()
                        .any(use ->
                                use.node() instanceof Method method && roles.isAnnotated(method, AnnotationRole.BEAN));
    }

    /** Whether the setter comes too late to count. */
    boolean precedes(Node setter) {
        Node routine = setter.routine();
        return pool.kind() == PoolKind.SPRING_POOL
                && initializations().soFar().stream()
                        .anyMatch(use -> use.node().routine() == routine
                                && model.values().flowOf(routine).alwaysPrecedes(use.node(), setter))
                && initializations().soFar().stream()
                        .allMatch(use -> use.node().routine() == routine
                                && !model.values().flowOf(routine).mayFollow(setter, use.node()))
                && !isDoneByContainer();
    }

    /** Whether all that is done with the executor is seen, and it gets tasks without ever being initialized. */
    boolean isMissing() {
        boolean needsIt = pool.api().owner().equals(SpringTypes.POOL)
                || pool.api().owner().equals(SpringTypes.SCHEDULER);
        if (!needsIt
                || pool.containerOrigin().isPresent()
                || pool.subclass() != null
                || !initializations().isEmpty()
                || isDoneByContainer()) {
            return false;
        }
        Search<Use> uses = ownUses();
        return uses.none(this::mayInitialize)
                && (uses.any(use -> roles.is(use.node(), PoolRole.SUPPLIES_EXECUTOR)
                                || roles.fits(use.node(), PoolRole.UNWRAPS))
                        || !pool.usage().submissions().isEmpty());
    }

    private boolean mayInitialize(Use use) {
        return switch (use.kind()) {
            case ESCAPED, HANDED_OUT -> !roles.is(use.node(), PoolRole.SUPPLIES_EXECUTOR);
            case PASSED -> !roles.fits(use.node(), TaskRole.STARTS_STAGE);
            case CONTAINED -> true;
            default -> false;
        };
    }

    private Search<Use> initializations() {
        return pool.usage().calls(PoolRole.INITIALIZES);
    }

    private Search<Use> ownUses() {
        return model.values().uses(pool.instance()).all();
    }
}
