package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a loop counts up to, or goes through. */
final class Loops {
    private Loops() {}

    /** The most rounds on any machine, if that is known. */
    static Optional<Long> mostRounds(Model model, Stmt loop) {
        if (loop instanceof Stmt.ForEach each) {
            return size(model, each.iterable);
        }
        Expr limit = limit(model, loop);
        if (limit == null
                || !(((Stmt.Loop) loop).setup.get(0) instanceof Variable counter)
                || counter.initializer == null) {
            return Optional.empty();
        }
        Quantity rounds = number(model, limit).apply("-", number(model, counter.initializer));
        boolean inclusive = ((Expr.Binary) limit.parent()).operator.equals("<=");
        return Optional.of((long) Math.min(Integer.MAX_VALUE, rounds.high(Quantity.MAX_CPUS)) + (inclusive ? 1 : 0));
    }

    /** The {@code n} of {@code for (int i = 0; i < n; i++)}, if nothing else writes the counter. */
    static @Nullable Expr limit(Model model, Stmt statement) {
        Resolver resolver = model.resolver();
        if (statement instanceof Stmt.Loop loop
                && loop.setup.size() == 1
                && loop.setup.get(0) instanceof Variable counter
                && loop.condition instanceof Expr.Binary test
                && (test.operator.equals("<") || test.operator.equals("<="))
                && resolver.variable(test.left) == counter
                && loop.updates.size() == 1
                && loop.updates.get(0) instanceof Expr.Unary step
                && step.operator.equals("++")
                && resolver.references().writes(counter).equals(List.of(step))) {
            return test.right;
        }
        return null;
    }

    /** The number of elements of a collection or array that is written out. */
    static Optional<Long> size(Model model, Expr collection) {
        Node written = collection;
        Variable variable = model.resolver().variable(collection);
        if (variable != null
                && variable.initializer != null
                && model.resolver().references().writes(variable).isEmpty()) {
            written = variable.initializer;
        }
        if (written instanceof Expr.NewArray array && array.sizes.isEmpty()) {
            return Optional.of((long) array.elements.size());
        }
        return written instanceof Expr.Call call
                        && call.arguments.size() > 1
                        && model.roles().is(call, ContainerRole.GATHERS_FOR_GOOD)
                ? Optional.of((long) call.arguments.size())
                : Optional.empty();
    }

    /** The collection or array whose size the expression takes. */
    static @Nullable Expr measured(Model model, Node size) {
        if (size instanceof Expr.Call call && model.roles().is(call, ContainerRole.MEASURES)) {
            return call.target();
        }
        return size instanceof Expr.Select length
                        && model.resolver().typeOf(length.target).isArray()
                ? length.target
                : null;
    }

    private static Quantity number(Model model, Expr expression) {
        return model.values().number(new Value(expression, Frame.NONE));
    }
}
