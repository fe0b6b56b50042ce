package dev.safepool.lint.model;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The calls on an immutable builder that lead to the pool, the first one first.
 *
 * @param isGiven whether the builder comes from a framework, with settings of its own
 * @param isWhole false if they hand the pool to other code, or the builder's own way here is not seen
 */
record BuilderSteps(List<Value> calls, boolean isGiven, boolean isWhole) {
    private static final BuilderSteps NONE = new BuilderSteps(List.of(), false, true);

    static BuilderSteps of(Pool pool) {
        Model model = pool.model;
        if (!model.roles().is(Type.named(pool.api().owner()), TypeRole.POOL_BUILDER)) {
            return NONE;
        }
        List<Value> calls = new ArrayList<>();
        Set<Node> seen = new HashSet<>();
        Value step = pool.creation();
        while (step.node() instanceof Expr.Call call && seen.add(call)) {
            Expr target = call.target();
            List<Value> origins = target == null ? List.of() : model.values().origins(target, step.frame());
            calls.add(0, step);
            if (origins.size() != 1 || model.roles().fits(call, PoolRole.CONFIGURES)) {
                return new BuilderSteps(calls, false, false);
            }
            step = origins.get(0);
        }
        boolean isGiven = step.node() instanceof Variable;
        return new BuilderSteps(
                calls, isGiven, isGiven || (step.node() instanceof Expr.New made && made.arguments.isEmpty()));
    }
}
