package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.NumberRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds resizing that throws when the pool grows, because the core size passes the old maximum. */
final class UnsafeResize extends CallRule {

    @Override
    public RuleId id() {
        return RuleId.UNSAFE_RESIZE;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(PoolRole.SETS_CORE);
    }

    @Override
    void check(Expr.Invocation setCore, Context context, Findings findings) {
        Model model = context.model();
        if (setCore.arguments.size() != 1
                || !model.roles().is(setCore, PoolRole.SETS_CORE)
                || model.resolver().types().isA(model.resolver().callee(setCore).owner(), Types.SCHEDULED_POOL)) {
            return;
        }
        Expr.Call setMax = laterMaximum(model, setCore);
        if (setMax != null
                && !setsUpSpringExecutor(model, setCore)
                && !checksDirection(model, setCore)
                && !staysWithinMaximum(model, setCore)) {
            findings.add(Violation.at(
                            setCore,
                            "the core size is set before the maximum, so growing past the old maximum throws IllegalArgumentException on Java 9 and later")
                    .related(setMax, "the maximum is set only here")
                    .advise(
                            "set the maximum first when growing, and the core size first when shrinking; SafePool.resize(core, max) does both at once",
                            ordered(setCore, setMax)));
        }
    }

    private static boolean setsUpSpringExecutor(Model model, Expr.Invocation setCore) {
        Expr executor = setCore.target();
        if (model.resolver().types().isA(model.resolver().callee(setCore).owner(), Types.THREAD_POOL)) {
            return false;
        }
        return executor == null
                || setCore.routine().own(Expr.Call.class).stream()
                        .anyMatch(call -> model.roles().fits(call, PoolRole.SETS_UP))
                || model.values().origins(executor, Frame.NONE).stream()
                        .anyMatch(origin -> origin.node() instanceof Expr.Invocation made
                                && made.routine() == setCore.routine()
                                && made instanceof Expr.New)
                || model.poolsOf(setCore).any(pool -> {
                    Value core = pool.settings().get(Setting.CORE);
                    return core != null && setCore.contains(core.node());
                });
    }

    /** The call that sets the maximum afterwards, unless one comes first. */
    private static Expr.@Nullable Call laterMaximum(Model model, Expr.Invocation setCore) {
        ControlFlow flow = model.values().flowOf(setCore.routine());
        for (Expr.Call call : setCore.routine().own(Expr.Call.class)) {
            if (model.roles().settings(call).equals(List.of(Setting.MAX))
                    && Phrases.receiver(call).equals(Phrases.receiver(setCore))) {
                if (call.start > setCore.start) {
                    return call;
                } else if (flow.mayFollow(call, setCore)) {
                    return null;
                }
            }
        }
        return null;
    }

    /** Whether two sizes are compared on the way, unless the test plainly leads here only when the pool grows. */
    private static boolean checksDirection(Model model, Expr.Invocation setCore) {
        for (Expr.Binary test : setCore.routine().own(Expr.Binary.class)) {
            boolean orders = test.operator.matches("[<>]=?");
            if (orders
                    && test.end < setCore.start
                    && !isConstant(model, test.left)
                    && !isConstant(model, test.right)
                    && !(test.parent() instanceof Stmt.Loop)
                    && !isArgumentCheck(model, test)
                    && !provesGrowth(model, test, setCore)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isArgumentCheck(Model model, Expr.Binary test) {
        Stmt.If guard = test.enclosing(Stmt.If.class);
        return guard != null
                && guard.condition.contains(test)
                && !guard.whenTrue.own(Stmt.Throw.class).isEmpty()
                && test.own(Expr.Call.class).stream().noneMatch(part -> readsSize(model, part));
    }

    private static boolean provesGrowth(Model model, Expr.Binary test, Expr.Invocation setCore) {
        Expr smaller = test.operator.startsWith(">") ? test.right : test.left;
        return test.parent() instanceof Stmt.If branch
                && branch.whenTrue.contains(setCore)
                && readsSize(model, smaller);
    }

    private static boolean readsSize(Model model, Expr expression) {
        return model.roles().fits(expression, PoolRole.READS_SIZE);
    }

    private static boolean isConstant(Model model, Expr expression) {
        Variable variable = model.resolver().variable(expression);
        return expression instanceof Expr.Literal || (variable != null && variable.isStatic() && variable.isFinal());
    }

    private static boolean staysWithinMaximum(Model model, Expr.Invocation setCore) {
        Expr size = setCore.arguments.get(0);
        Quantity core = model.values().number(Value.of(size));
        Search<Pool> pools = model.poolsOf(setCore);
        return core.isAlways("<=", Quantity.of(1))
                || (size instanceof Expr.Call call
                        && model.roles().is(call, NumberRole.MIN)
                        && call.arguments.stream().anyMatch(part -> readsSize(model, part)))
                || (size instanceof Expr.Binary change
                        && change.operator.matches("[-/]")
                        && readsSize(model, change.left))
                || (!pools.isEmpty() && pools.every(pool -> fits(model, core, pool)));
    }

    private static boolean fits(Model model, Quantity core, Pool pool) {
        Value initial = pool.settings().argument(Setting.MAX);
        return pool.kind().isScheduler()
                || (initial != null && core.isAlways("<=", model.values().number(initial)));
    }

    private static String ordered(Expr.Invocation setCore, Expr.Call setMax) {
        String core = "    " + Phrases.code(setCore) + ";\n";
        String max = "    " + Phrases.code(setMax) + ";\n";
        return "if (" + Phrases.code(setMax.arguments.get(0)) + " > " + Phrases.receiver(setCore) + "."
                + setMax.name().replace("set", "get") + "()) {\n" + max + core + "} else {\n" + core + max + "}";
    }
}
