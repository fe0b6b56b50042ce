package dev.safepool.lint.model;

import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Recognizes the fields that let a branch run only once: each is set there, and nothing ever clears it. */
final class OnceFlags {
    private final Model model;
    private final Resolver resolver;

    OnceFlags(Model model) {
        this.model = model;
        this.resolver = model.resolver();
    }

    Optional<Variable> guarding(Node code) {
        return model.values().flowOf(code.routine()).guards(code).stream()
                .flatMap(guard -> guard.parts().stream())
                .map(this::flagOf)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private @Nullable Variable flagOf(Guard guard) {
        Node test = guard.test();
        if (test instanceof Expr.Call claim) {
            boolean won = model.roles().is(claim, guard.outcome() ? ContainerRole.SETS_IF_EQUAL : ContainerRole.SWAPS);
            Variable flag = won ? ownField(claim.target()) : null;
            return flag != null && isOnlyEverSetTo(flag, stored(claim)) ? flag : null;
        } else if (test instanceof Expr.Binary comparison
                && comparison.operator.equals(guard.outcome() ? "==" : "!=")) {
            Expr tested = isLiteral(comparison.right, null)
                    ? comparison.left
                    : isLiteral(comparison.left, null) ? comparison.right : null;
            return writtenThereAndOnly(ownField(tested), test, value -> value instanceof Expr.Invocation);
        }
        return guard.outcome() ? null : writtenThereAndOnly(ownField(test), test, value -> isLiteral(value, true));
    }

    private @Nullable Variable ownField(@Nullable Node reference) {
        Variable variable = resolver.variable(reference);
        boolean ofAnother = reference instanceof Expr.Select select && !(select.target instanceof Expr.Self);
        return variable != null && variable.isField() && (variable.isStatic() || !ofAnother) ? variable : null;
    }

    private @Nullable Variable writtenThereAndOnly(@Nullable Variable flag, Node test, Predicate<Expr> sets) {
        List<Expr> writes = flag == null ? List.of() : resolver.references().writes(flag);
        return writes.stream().anyMatch(write -> write.routine() == test.routine())
                        && writes.stream()
                                .allMatch(write ->
                                        write instanceof Expr.Assign assign && sets.test(firstValue(assign.value)))
                ? flag
                : null;
    }

    /** Sees through the local variable in which an object is set up before it is published. */
    private Expr firstValue(Expr value) {
        Variable local = resolver.variable(value);
        return local != null && !local.isField() && local.initializer != null ? local.initializer : value;
    }

    private boolean isOnlyEverSetTo(Variable flag, String value) {
        return resolver.references().uses(flag).stream()
                .allMatch(use -> References.isWritten(use)
                        || (use.parent() instanceof Expr.Call call
                                && call.target() == use
                                && (call.arguments.isEmpty()
                                        ? model.roles().fits(call, ContainerRole.ONLY_READS)
                                        : stored(call).equals(value))));
    }

    private static String stored(Expr.Call call) {
        return call.arguments.get(call.arguments.size() - 1).span().text();
    }

    private static boolean isLiteral(Expr expression, @Nullable Object value) {
        return expression instanceof Expr.Literal literal && Objects.equals(literal.value, value);
    }
}
