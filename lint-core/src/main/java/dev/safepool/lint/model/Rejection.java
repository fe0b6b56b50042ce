package dev.safepool.lint.model;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.List;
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
    STARTS_THREAD("custom: starts a thread"),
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
        ControlFlow flow = model.values().flowOf(routine);
        boolean delegates = flow.wayOut(
                        routine, step -> step instanceof Expr.Call call && isSuperCall(call), any -> false)
                .isEmpty();
        if (flow.wayOut(
                        routine,
                        step -> step instanceof Stmt.Throw
                                || (inherited == ABORT && step instanceof Expr.Call call && isSuperCall(call)),
                        any -> false)
                .isEmpty()) {
            return CUSTOM_THROWS;
        } else if (model.calls()
                .from(List.of(run))
                .nearby()
                .any(step -> model.roles().is(step.node(), ThreadRole.STARTS) && isOnEveryPath(flow, step))) {
            return STARTS_THREAD;
        } else if (model.calls()
                .descend(List.of(run), helper -> helpersOf(model, helper))
                .any(helper -> !onlyLogs(model, helper.frame()))) {
            return CUSTOM;
        }
        return delegates ? (inherited.isSilent() ? inherited : CUSTOM) : ONLY_LOGS;
    }

    private static boolean isSuperCall(Expr.Invocation call) {
        return call.target() instanceof Expr.Self self && self.isSuper;
    }

    private static boolean isOnEveryPath(ControlFlow handler, Value step) {
        Node call = step.frame().outermostCall(step.node());
        return handler.guards(call).isEmpty() && call.enclosing(Stmt.Catch.class) == null;
    }

    private static List<Frame> helpersOf(Model model, Frame run) {
        return callsBeyondLogging(model, run)
                .filter(call -> isAction(call))
                .flatMap(call -> model.calls().runs(call, run).stream())
                .toList();
    }

    /** Apart from what its helpers do. */
    private static boolean onlyLogs(Model model, Frame run) {
        return run.routine().own(Stmt.Throw.class).isEmpty()
                && run.routine().own(Expr.class).stream().noneMatch(References::isWritten)
                && callsBeyondLogging(model, run)
                        .allMatch(call -> isAction(call)
                                ? model.calls().runs(call, run).size() == 1
                                : model.roles().fits(call, EffectRole.READS));
    }

    private static Stream<Expr.Call> callsBeyondLogging(Model model, Frame run) {
        return run.routine().own(Expr.Call.class).stream()
                .filter(call -> !model.roles().is(call, EffectRole.LOGS) && !(isAction(call) && isSuperCall(call)));
    }

    private static boolean isAction(Expr.Call call) {
        return call.parent() instanceof Stmt.Eval || call.parent() == call.routine();
    }
}
