package dev.safepool.lint.model;

import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What becomes of a failure in a stage of a {@code CompletableFuture}. */
public final class StageChain {
    private final Model model;
    private final Roles roles;

    public StageChain(Model model) {
        this.model = model;
        this.roles = model.roles();
    }

    /** The stage, and those that are chained to it in the same expression, each with its task. */
    public Map<Expr.Invocation, Task> stagesFrom(Submission first) {
        Map<Expr.Invocation, Task> stages = new LinkedHashMap<>(Map.of(first.call(), first.task()));
        for (Node stage = first.call();
                stage.parent() instanceof Expr.Call next
                        && next.target() == stage
                        && roles.fits(next, TaskRole.DEPENDS_ON_FUTURE);
                stage = next) {
            if (!next.arguments.isEmpty() && !roles.fits(next, TaskRole.OBSERVES_FAILURE)) {
                Expr function = next.arguments.stream()
                        .filter(Functions::isFunction)
                        .findFirst()
                        .orElse(null);
                stages.put(
                        next,
                        new Task(model, function == null ? List.of() : List.of(new Value(function, first.frame()))));
            }
        }
        return stages;
    }

    /** Whether the stage's future, and all that depend on it, are dropped with no stage that looks at a failure. */
    public boolean losesFailure(Value stage) {
        return model.futureTracker.follow(stage).all().every(use -> switch (use.kind()) {
            case DROPPED, RETURNED, TESTED -> true;
            case STORED -> !((Variable) use.node()).isField();
            case CALLED, PASSED ->
                roles.fits(use.node(), TaskRole.DEPENDS_ON_FUTURE) && !looksAtFailure((Expr.Invocation) use.node());
            default -> false;
        });
    }

    private boolean looksAtFailure(Expr.Invocation stage) {
        if (!roles.fits(stage, TaskRole.OBSERVES_FAILURE)) {
            return roles.fits(stage, TaskRole.RECOVERS);
        }
        return stage.arguments.isEmpty()
                || !(stage.arguments.get(0) instanceof Expr.Lambda observer && observer.parameters.size() == 2)
                || !model.resolver()
                        .references()
                        .uses(observer.parameters.get(1))
                        .isEmpty();
    }
}
