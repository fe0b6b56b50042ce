package dev.safepool.lint.model;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;

/** Which code that can't be seen could stop a pool. */
public final class Shutdowns {
    private Shutdowns() {}

    /** Only code that could shut a pool down counts: not a getter's absent callers, nor what takes a plain executor. */
    public static boolean mayHappenOutOfSight(Model model, Uses uses) {
        return !uses.gather(
                        Shutdowns.class,
                        part -> part.filter(use -> goesToUnseenCode(model, use)
                                && !takesPlainExecutor(model, use)
                                && !isShownToBorrow(model, use)))
                .isEmpty();
    }

    static boolean goesToUnseenCode(Model model, Use use) {
        return switch (use.kind()) {
            case ESCAPED ->
                !(use.node() instanceof Method getter) || model.calls().implementsLibraryMethod(getter);
            case PASSED -> !onlyBorrows(model.roles(), use.node()) && !isLoan(model, use);
            default -> false;
        };
    }

    /** To a library that never stops it, by a class that does not ask any library for a pool back to stop it. */
    static boolean isLoan(Model model, Use use) {
        TypeDecl lender = use.node().enclosingType().named();
        return use.kind() == Use.Kind.PASSED
                && model.roles().is(use.node(), PoolRole.KEEPS_BORROWED)
                && model.resolver().libraries().methodNames(PoolRole.SHUTS_DOWN).stream()
                        .flatMap(name -> lender.unit().named(name, lender).stream())
                        .noneMatch(stop -> stop instanceof Expr.Call call
                                && call.target() instanceof Expr.Call getter
                                && model.resolver().callee(getter).method() == null
                                && model.roles().mayBe(call, PoolRole.SHUTS_DOWN));
    }

    static boolean onlyBorrows(Roles roles, Node call) {
        return roles.fits(call, TaskRole.STARTS_STAGE)
                || roles.isAny(
                        call,
                        PoolRole.BORROWS,
                        PoolRole.SUBMITS_NOTHING,
                        EffectRole.LOGS,
                        ContainerRole.STANDS_FOR_ARGUMENT,
                        PoolRole.SHUTS_DOWN_ARGUMENT,
                        PoolRole.STOPS_ARGUMENT_AT_EXIT);
    }

    /** Where the same file lends the same method another pool, and stops that one itself, the method does not. */
    private static boolean isShownToBorrow(Model model, Use use) {
        if (use.kind() != Use.Kind.PASSED || !(use.node() instanceof Expr.Call call)) {
            return false;
        }
        Resolver resolver = model.resolver();
        return call.unit().named(call.name(), call.unit()).stream()
                .anyMatch(node -> node instanceof Expr.Call other
                        && resolver.callee(other).equals(resolver.callee(call))
                        && model.poolsOf(other).any(pool -> pool.usage().isShutDown()));
    }

    private static boolean takesPlainExecutor(Model model, Use use) {
        if (use.kind() != Use.Kind.PASSED || !(use.node() instanceof Expr.Invocation call)) {
            return false;
        }
        Resolver resolver = model.resolver();
        Method declared = resolver.callee(call).method();
        List<Type> executors = (declared != null ? declared.parameters : call.arguments)
                .stream()
                        .map(resolver::typeOf)
                        .filter(type -> resolver.types().isA(type, Types.EXECUTOR))
                        .toList();
        return !executors.isEmpty()
                && executors.stream().allMatch(type -> type.name().equals(Types.EXECUTOR));
    }
}
