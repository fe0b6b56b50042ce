package dev.safepool.lint.fix;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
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
import java.util.List;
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
        return needsCast() ? Optional.empty() : in(pool.site(), new HashSet<>());
    }

    /** What goes before the new pool, so that a method whose overloads can't be seen is given the type that it had. */
    String cast(TypeSpeller types) {
        return needsCast() ? "(" + types.spell(resolver.typeOf(pool.site()).name()) + ") " : "";
    }

    private boolean needsCast() {
        return pool.site().parent() instanceof Expr.Invocation call
                && call.arguments.contains(pool.site())
                && List.of(Types.EXECUTOR_SERVICE, Types.SCHEDULED_SERVICE)
                        .contains(resolver.typeOf(pool.site()).name())
                && mayHaveUnseenOverloads(call);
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
        } else if (position >= 0 && mayHaveUnseenOverloads(call)) {
            return Hazard.at(
                    "the overloads of `" + call.name() + "` can't be seen, and the new type may pick another",
                    call,
                    REMEDY);
        } else if (model.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)
                && !model.resolver().isA(call, Types.EXECUTOR)) {
            return in(call, seen);
        }
        return infersFrom(call, position) && decidesTypeArgument(call)
                ? Hazard.at(
                        "the pool's type decides a type argument here, so the result might not compile", call, REMEDY)
                : Optional.empty();
    }

    private boolean mayHaveUnseenOverloads(Expr.Invocation call) {
        Callee callee = resolver.callee(call);
        return callee.method() == null
                && !resolver.types().libraryBase(callee.owner()).isJdk()
                && !resolver.libraries().names(callee.owner().name())
                && !model.roles()
                        .isAny(
                                call,
                                ContainerRole.STANDS_FOR_ARGUMENT,
                                ContainerRole.STORES,
                                ContainerRole.GATHERS,
                                PoolRole.KEEPS_BORROWED,
                                PoolRole.RUNS_EVENT_LOOPS);
    }

    /** Whether the argument's type may become a type argument of the result. */
    private boolean infersFrom(Expr.Invocation call, int position) {
        Method declared = resolver.callee(call).method();
        if (declared != null) {
            return position >= 0
                    && !resolver.isA(
                            declared.parameters.get(Math.min(position, declared.parameters.size() - 1)),
                            Types.EXECUTOR);
        }
        return model.roles().is(call, ContainerRole.GATHERS)
                || (resolver.callee(call).owner().isJdk()
                        && !resolver.typeOf(call).arguments().isEmpty()
                        && resolver.variable(call.target()) == null
                        && !model.roles().fits(call, TaskRole.STARTS_STAGE));
    }

    private boolean takesOnlyNew(Type parameter, Type now) {
        // The JDK's pools are closeable only from Java 19 on, and the code may be built for less.
        return (parameter.name().equals(Types.AUTO_CLOSEABLE)
                        || !resolver.types().isA(now, parameter.name()))
                && resolver.types()
                        .isA(
                                Type.named(pool.kind().isScheduler() ? Types.SAFE_SCHEDULER : Types.SAFE_POOL),
                                parameter.name());
    }

    /** As in {@code map(i -> newPool()).toList()}, where no assignment gives inference a target. */
    private boolean decidesTypeArgument(Expr.Invocation generic) {
        return generic.parent() instanceof Expr.Call next
                ? next.target() == generic
                        && !(model.roles().fits(next, ContainerRole.COLLECTS)
                                && next.arguments.stream()
                                        .allMatch(collector -> Expressions.argumentsOf(collector)
                                                .isEmpty()))
                        && !model.roles().fits(generic, ContainerRole.COMPUTES)
                : generic.parent() instanceof Variable variable && variable.isInferred();
    }
}
