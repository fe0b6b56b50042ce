package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds resizing that throws when the pool grows, because the core size passes the old maximum. */
final class UnsafeResize implements Rule {

    @Override
    public RuleId id() {
        return RuleId.UNSAFE_RESIZE;
    }

    @Override
    public Set<String> methodsOfInterest() {
        return PoolApi.CORE_SETTER.methods();
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (Expr.Invocation setCore : model.calls(PoolApi.CORE_SETTER)) {
            if (setCore.arguments.size() != 1
                    || model.resolver()
                            .types()
                            .isA(model.resolver().callee(setCore).owner(), Types.SCHEDULED_POOL)) {
                continue;
            }
            Expr.Call setMax = laterMaximum(setCore);
            if (setMax != null
                    && !setsUpSpringExecutor(model, setCore)
                    && !checksDirection(model, setCore)
                    && !staysWithinMaximum(model, setCore)) {
                findings.accept(Violation.at(
                                setCore,
                                "the core size is set before the maximum, so growing past the old maximum throws IllegalArgumentException on Java 9 and later")
                        .related(setMax, "the maximum is set only here")
                        .advise(
                                "set the maximum first when growing, and the core size first when shrinking; SafePool.resize(core, max) does both at once",
                                ordered(setCore, setMax)));
            }
        }
    }

    private static boolean setsUpSpringExecutor(Model model, Expr.Invocation setCore) {
        Expr executor = setCore.target();
        if (model.resolver().types().isA(model.resolver().callee(setCore).owner(), Types.THREAD_POOL)) {
            return false;
        }
        return executor == null
                || setCore.routine().own(Expr.Call.class).stream()
                        .anyMatch(call -> PoolApi.SPRING_SET_UP.contains(call.name()))
                || model.values().origins(executor, Frame.NONE).stream()
                        .anyMatch(origin -> origin.node() instanceof Expr.Invocation made
                                && made.routine() == setCore.routine()
                                && made instanceof Expr.New)
                || model.poolsOf(setCore).stream()
                        .map(pool -> pool.settings().get(Setting.CORE))
                        .anyMatch(core -> core != null && setCore.contains(core.node()));
    }

    /** The call that sets the maximum afterwards, unless one comes first. */
    private static Expr.@Nullable Call laterMaximum(Expr.Invocation setCore) {
        for (Expr.Call call : setCore.routine().own(Expr.Call.class)) {
            if (PoolApi.setBy(call.name(), call.arguments.size()).equals(List.of(Setting.MAX))
                    && call.arguments.size() == 1
                    && Phrases.receiver(call).equals(Phrases.receiver(setCore))) {
                if (call.start > setCore.start) {
                    return call;
                } else if (!areAlternatives(call, setCore)) {
                    return null;
                }
            }
        }
        return null;
    }

    private static boolean areAlternatives(Node first, Node second) {
        Stmt.If branch = first.enclosing(Stmt.If.class);
        return branch != null
                && branch.whenFalse != null
                && branch.whenTrue.contains(first)
                && branch.whenFalse.contains(second);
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
                    && !isArgumentCheck(test)
                    && !provesGrowth(test, setCore)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isArgumentCheck(Expr.Binary test) {
        Stmt.If guard = test.enclosing(Stmt.If.class);
        return guard != null
                && guard.condition.contains(test)
                && !guard.whenTrue.own(Stmt.Throw.class).isEmpty()
                && test.own(Expr.Call.class).stream().noneMatch(UnsafeResize::readsSize);
    }

    private static boolean provesGrowth(Expr.Binary test, Expr.Invocation setCore) {
        Expr smaller = test.operator.startsWith(">") ? test.right : test.left;
        return test.parent() instanceof Stmt.If branch && branch.whenTrue.contains(setCore) && readsSize(smaller);
    }

    private static boolean readsSize(Expr expression) {
        return expression.name().matches("get(Max|Maximum|Core)PoolSize");
    }

    private static boolean isConstant(Model model, Expr expression) {
        Variable variable = model.resolver().variable(expression);
        return expression instanceof Expr.Literal || (variable != null && variable.isStatic() && variable.isFinal());
    }

    private static boolean staysWithinMaximum(Model model, Expr.Invocation setCore) {
        Expr size = setCore.arguments.get(0);
        Quantity core = model.values().number(new Value(size, Frame.NONE));
        List<Pool> pools = model.poolsOf(setCore);
        return core.isAlways("<=", Quantity.of(1))
                || (size instanceof Expr.Call call
                        && call.name().equals("min")
                        && call.arguments.stream().anyMatch(UnsafeResize::readsSize))
                || (size instanceof Expr.Binary change && change.operator.matches("[-/]") && readsSize(change.left))
                || (!pools.isEmpty() && pools.stream().allMatch(pool -> fits(model, core, pool)));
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
