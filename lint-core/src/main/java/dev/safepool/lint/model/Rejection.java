package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a pool's handler does with a task that the pool has no room for. */
public enum Rejection {
    ABORT("throws", TypeRole.ABORTS),
    CALLER_RUNS("caller runs", TypeRole.RUNS_IN_CALLER),
    DISCARD("discards the new task", TypeRole.DISCARDS),
    DISCARD_OLDEST("discards the oldest task", TypeRole.DISCARDS_OLDEST),
    EMPTY("custom: does nothing"),
    ONLY_LOGS("custom: only logs"),
    CUSTOM_THROWS("custom: throws"),
    CUSTOM("custom"),
    UNKNOWN("unknown");

    private final String description;

    /** That of a library's class with this policy. */
    private final @Nullable TypeRole role;

    Rejection(String description) {
        this(description, null);
    }

    Rejection(String description, @Nullable TypeRole role) {
        this.description = description;
        this.role = role;
    }

    public String description() {
        return description;
    }

    public boolean isSilent() {
        return this == DISCARD || this == DISCARD_OLDEST || this == EMPTY || this == ONLY_LOGS;
    }

    public boolean alwaysThrows() {
        return this == ABORT || this == CUSTOM_THROWS;
    }

    /** Where the handler differs by path, it is unknown. */
    public static Rejection of(Model model, Value handler) {
        List<Rejection> found = model.values().origins(handler).stream()
                .map(origin -> madeBy(model, origin))
                .distinct()
                .toList();
        return found.size() == 1 || (!found.isEmpty() && found.stream().allMatch(Rejection::isSilent))
                ? found.get(0)
                : UNKNOWN;
    }

    /** The handler's class, or the constant that a library has for it. */
    private static Type policyOf(Model model, Value origin) {
        Resolver resolver = model.resolver();
        if (origin.node() instanceof Expr.Call call && model.roles().is(call, PoolRole.NAMES_POLICY)) {
            return resolver.callee(call).owner();
        }
        return origin.node() instanceof Expr.New creation ? resolver.typeOf(creation) : Type.UNKNOWN;
    }

    private static Rejection madeBy(Model model, Value origin) {
        Type type = policyOf(model, origin);
        Rejection inherited = Stream.of(ABORT, CALLER_RUNS, DISCARD, DISCARD_OLDEST)
                .filter(policy -> policy.role != null && model.roles().is(type, policy.role))
                .findFirst()
                .orElse(UNKNOWN);
        Frame run = model.calls().run(origin, PoolRole.HANDLES_REJECTION, 2);
        return run == null ? inherited : custom(model, run, inherited);
    }

    private static Rejection custom(Model model, Frame run, Rejection inherited) {
        Node routine = run.routine();
        Node body = routine.children().get(routine.children().size() - 1);
        List<Node> statements = body instanceof Stmt.Block ? body.children() : List.of(body);
        if (statements.isEmpty()) {
            return EMPTY;
        }
        Node last = statements.get(statements.size() - 1);
        boolean delegates =
                last instanceof Stmt.Eval eval && eval.expression instanceof Expr.Call call && isSuperCall(call);
        if (last instanceof Stmt.Throw || (delegates && inherited == ABORT)) {
            return body.own(Stmt.Return.class).isEmpty() ? CUSTOM_THROWS : CUSTOM;
        } else if (!onlyLogs(model, run, new HashSet<>())) {
            return CUSTOM;
        }
        return delegates ? (inherited.isSilent() ? inherited : CUSTOM) : ONLY_LOGS;
    }

    private static boolean isSuperCall(Expr.Invocation call) {
        return call.target() instanceof Expr.Self self && self.isSuper;
    }

    private static boolean onlyLogs(Model model, Frame run, Set<Node> seen) {
        Node routine = run.routine();
        if (!seen.add(routine)) {
            return true;
        } else if (!routine.own(Stmt.Throw.class).isEmpty()
                || !routine.own(Expr.Assign.class).isEmpty()) {
            return false;
        }
        for (Expr.Unary step : routine.own(Expr.Unary.class)) {
            if (References.isWritten(step.operand)) {
                return false;
            }
        }
        for (Expr.Call call : routine.own(Expr.Call.class)) {
            boolean isAction = call.parent() instanceof Stmt.Eval || call.parent() == routine;
            if (model.roles().is(call, EffectRole.LOGS) || (isAction && isSuperCall(call))) {
                continue;
            }
            List<Frame> helpers = isAction ? model.calls().runs(call, run) : List.of();
            boolean harmless = isAction
                    ? helpers.size() == 1 && onlyLogs(model, helpers.get(0), seen)
                    : model.roles().fits(call, EffectRole.READS);
            if (!harmless) {
                return false;
            }
        }
        return true;
    }
}
