package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;

/** Tells whether threads are seen to keep the JVM alive. A factory that can't be read is seen to do neither. */
final class Daemons {
    private final Model model;
    private final Roles roles;

    Daemons(Model model) {
        this.model = model;
        this.roles = model.roles();
    }

    boolean hasUserThreads(Pool pool) {
        Value factory = pool.settings().get(Setting.FACTORY);
        return !pool.kind().isForkJoin()
                && !pool.has(PoolTrait.MAY_BE_DAEMONS)
                && pool.settings().get(Setting.FACTORY_OR_HANDLER) == null
                && pool.usage().calls(ThreadRole.SETS_DAEMON).none(use -> maySwitchOn(use.value()))
                && pool.usage().uses().ofKind(Use.Kind.PASSED).none(use -> roles.is(use.node(), PoolRole.MAKES_DAEMONS))
                && (factory == null || makesUserThreads(factory));
    }

    private boolean makesUserThreads(Value factory) {
        List<Value> origins = model.values().origins(factory);
        return !origins.isEmpty() && origins.stream().allMatch(this::leavesUserThreads);
    }

    private boolean leavesUserThreads(Value factory) {
        Node node = factory.node();
        Frame run = model.calls().run(factory, ThreadRole.MAKES_THREAD, 1);
        if (run != null) {
            return model.calls()
                    .from(List.of(run))
                    .nearest(step -> maySwitchOn(step) || isThreadSubclass(step.node()))
                    .isEmpty();
        } else if (roles.isAny(
                node, ThreadRole.BUILDS_FACTORY, ThreadRole.DEFAULT_FACTORY, ThreadRole.SAFE_POOL_FACTORY)) {
            List<Expr.Invocation> steps = node.all(Expr.Invocation.class);
            boolean isWholeChain = !roles.is(node, ThreadRole.BUILDS_FACTORY)
                    || ((Expr.Invocation) node).target() instanceof Expr.Invocation;
            return isWholeChain && steps.stream().noneMatch(step -> maySwitchOn(new Value(step, factory.frame())));
        }
        return node instanceof Expr.New made
                && roles.is(model.resolver().typeOf(made), TypeRole.USER_THREADS_UNLESS_TOLD)
                && made.arguments.stream()
                        .noneMatch(argument ->
                                model.resolver().isA(argument, "boolean") && !isFalse(argument, factory.frame()));
    }

    private boolean isThreadSubclass(Node step) {
        return step instanceof Expr.New
                && model.resolver().isA(step, Types.THREAD)
                && !model.resolver().typeOf(step).isJdk();
    }

    private boolean maySwitchOn(Value step) {
        return step.node() instanceof Expr.Invocation call
                && roles.fits(call, ThreadRole.SETS_DAEMON)
                && (call.arguments.isEmpty() || !isFalse(call.arguments.get(0), step.frame()));
    }

    private boolean isFalse(Expr flag, Frame frame) {
        return model.values().number(new Value(flag, frame)).is(0);
    }
}
