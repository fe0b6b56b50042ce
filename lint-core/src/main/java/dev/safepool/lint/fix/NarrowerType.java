package dev.safepool.lint.fix;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Finds code that would change meaning, or not compile, if a pool's creation had a more specific static type. */
final class NarrowerType {
    private static final String REMEDY = "keep the new pool in a variable of the old type, and use that here";

    private final Model model;
    private final Resolver resolver;
    private final Pool pool;

    NarrowerType(Model model, Pool pool) {
        this.model = model;
        this.resolver = model.resolver();
        this.pool = pool;
    }

    Optional<Hazard> hazard() {
        return in(pool.site(), new HashSet<>());
    }

    /** Follows the expression for as long as its type is inferred. */
    private Optional<Hazard> in(Node typed, Set<Node> seen) {
        Node user = typed.parent();
        if (!seen.add(typed)) {
            return Optional.empty();
        } else if (user instanceof Expr.Conditional) {
            return in(user, seen);
        } else if (user instanceof Stmt.Yield result) {
            return in(result.switchExpression(), seen);
        } else if (user instanceof Variable variable && variable.isInferred()) {
            if (!resolver.references().writes(variable).isEmpty()) {
                return Hazard.at(
                        Expressions.quote(variable) + " would take the new pool's type, and is assigned again",
                        variable,
                        "declare it with its present type, and then bound the pool");
            }
            return resolver.references().uses(variable).stream()
                    .flatMap(use -> in(use, seen).stream())
                    .findFirst();
        } else if (user instanceof Expr.Cast cast) {
            return mayBe(resolver.typeOf(cast))
                    ? Optional.empty()
                    : Hazard.at("the new pool can't be cast to " + cast.type.simpleName(), cast, REMEDY);
        } else if (user instanceof Expr.Invocation call && call.target() != typed) {
            return asArgument(call, call.arguments.indexOf(typed), seen);
        }
        Node function = user instanceof Stmt.Return ? user.routine() : user;
        return function instanceof Expr.Lambda
                        && function.parent() instanceof Expr.Call call
                        && decidesTypeArgument(call)
                ? Hazard.at(
                        "the pool's type decides a type argument here, so the result might not compile",
                        function,
                        REMEDY)
                : Optional.empty();
    }

    private boolean mayBe(Type type) {
        return !resolver.types().isA(type, Types.FORK_JOIN_POOL) && type.declaration() == null;
    }

    private Optional<Hazard> asArgument(Expr.Invocation call, int position, Set<Node> seen) {
        Callee callee = resolver.callee(call);
        Type now = resolver.typeOf(pool.site());
        boolean isRivalled = position >= 0
                && resolver
                        .methods(callee.owner(), Resolver.constructs(call) ? Method.CONSTRUCTOR : call.name())
                        .stream()
                        .filter(overload ->
                                overload.accepts(call.arguments.size()) && position < overload.parameters.size())
                        .map(overload -> resolver.typeOf(overload.parameters.get(position)))
                        .anyMatch(type -> takesOnlyNew(type, now));
        if (isRivalled) {
            return Hazard.at(
                    "the new pool is a ThreadPoolExecutor, so `" + call.name() + "` would pick another overload",
                    call,
                    REMEDY);
        } else if (model.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)
                && !model.resolver().isA(call, Types.EXECUTOR)) {
            return in(call, seen);
        }
        return model.roles().is(call, ContainerRole.GATHERS) && decidesTypeArgument(call)
                ? Hazard.at(
                        "the pool's type decides a type argument here, so the result might not compile", call, REMEDY)
                : Optional.empty();
    }

    private boolean takesOnlyNew(Type parameter, Type now) {
        return !resolver.types().isA(now, parameter.name())
                && resolver.types()
                        .isA(
                                Type.named(pool.kind().isScheduler() ? Types.SAFE_SCHEDULER : Types.SAFE_POOL),
                                parameter.name());
    }

    /** As in {@code map(i -> newPool()).toList()}, where no assignment gives inference a target. */
    private boolean decidesTypeArgument(Expr.Invocation generic) {
        return generic.parent() instanceof Expr.Call next
                ? next.target() == generic
                        && !model.roles().fits(next, ContainerRole.COLLECTS)
                        && !model.roles().fits(generic, ContainerRole.COMPUTES)
                : generic.parent() instanceof Variable variable && variable.isInferred();
    }
}
