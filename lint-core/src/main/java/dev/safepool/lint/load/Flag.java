package dev.safepool.lint.load;

import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A field that lets some code run once until it is cleared: that code tests it, and sets it.
 *
 * @param clearings the writes that may let the code run again
 */
record Flag(Variable field, List<Expr> clearings) {
    static List<Flag> guarding(Model model, Node code) {
        return model.values().flowOf(code.routine()).guards(code).stream()
                .flatMap(guard -> guard.parts().stream())
                .map(guard -> of(model, guard))
                .filter(Objects::nonNull)
                .toList();
    }

    private static @Nullable Flag of(Model model, Guard guard) {
        Node test = guard.test();
        if (test instanceof Expr.Call claim) {
            boolean won = model.roles().is(claim, guard.outcome() ? ContainerRole.SETS_IF_EQUAL : ContainerRole.SWAPS);
            Variable field = won ? ownField(model, claim.target()) : null;
            return field == null ? null : new Flag(field, storesOfOtherValues(model, field, stored(claim)));
        } else if (test instanceof Expr.Binary comparison
                && comparison.operator.equals(guard.outcome() ? "==" : "!=")) {
            Expr tested = isLiteral(comparison.right, null)
                    ? comparison.left
                    : isLiteral(comparison.left, null) ? comparison.right : null;
            return setThere(model, ownField(model, tested), test, value -> value instanceof Expr.Invocation);
        }
        return setThere(model, ownField(model, test), test, value -> isLiteral(value, !guard.outcome()));
    }

    private static @Nullable Variable ownField(Model model, @Nullable Node reference) {
        Variable variable = model.resolver().variable(reference);
        boolean ofAnother = reference instanceof Expr.Select select && !(select.target instanceof Expr.Self);
        return variable != null && variable.isField() && (variable.isStatic() || !ofAnother) ? variable : null;
    }

    private static @Nullable Flag setThere(Model model, @Nullable Variable field, Node test, Predicate<Expr> setsIt) {
        Predicate<Expr> sets =
                write -> write instanceof Expr.Assign assign && setsIt.test(firstValue(model, assign.value));
        List<Expr> writes =
                field == null ? List.of() : model.resolver().references().writes(field);
        // A loop's condition that its body may one day change lets it go round until then.
        boolean isSet = writes.stream()
                .anyMatch(write -> write.routine() == test.routine()
                        && sets.test(write)
                        && write.start > test.start
                        && !isLoopCondition(test));
        return field != null && isSet
                ? new Flag(field, writes.stream().filter(sets.negate()).toList())
                : null;
    }

    private static boolean isLoopCondition(Node test) {
        return test instanceof Expr ? isLoopCondition(test.parent()) : test instanceof Stmt.Loop;
    }

    /** Sees through the local variable in which an object is set up before it is published. */
    private static Expr firstValue(Model model, Expr value) {
        Variable local = model.resolver().variable(value);
        return local != null && !local.isField() && local.initializer != null ? local.initializer : value;
    }

    private static List<Expr> storesOfOtherValues(Model model, Variable field, String value) {
        return model.resolver().references().uses(field).stream()
                .filter(use -> !References.isWritten(use)
                        && !(use.parent() instanceof Expr.Call call
                                && call.target() == use
                                && (call.arguments.isEmpty()
                                        ? model.roles().fits(call, ContainerRole.ONLY_READS)
                                        : stored(call).equals(value))))
                .toList();
    }

    private static String stored(Expr.Call call) {
        return call.arguments.get(call.arguments.size() - 1).span().text();
    }

    private static boolean isLiteral(Expr expression, @Nullable Object value) {
        return expression instanceof Expr.Literal literal && Objects.equals(literal.value, value);
    }
}
