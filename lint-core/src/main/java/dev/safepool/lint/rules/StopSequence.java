package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What one method or lambda does, itself or through its helpers, when it stops a pool. */
final class StopSequence {
    /** A step, and the site: the call in the routine that is, or leads to, that step. */
    record Action(Node site, Value step) {
        Expr.Invocation call() {
            return (Expr.Invocation) step.node();
        }
    }

    private record Known(Memo<Node, StopSequence> sequences) {
        Known(Model model) {
            this(model.resolver().memos().add());
        }
    }

    private final Model model;
    private final Node routine;
    private @Nullable List<Stmt.Try> tries;
    private final List<Action> actions = new ArrayList<>();

    private final Map<Object, List<Action>> remembered = new HashMap<>();

    private StopSequence(Model model, Node routine) {
        this.model = model;
        this.routine = routine;
        for (Expr.Invocation call : routine.own(Expr.Invocation.class)) {
            actions.add(new Action(call, Value.of(call)));
            if (call instanceof Expr.Call && mayBeHelper(call)) {
                model.calls()
                        .from(model.calls().runsOnThisThread(call, Frame.NONE))
                        .nearby()
                        .filter(step -> step.node() instanceof Expr.Invocation)
                        .forEach(step -> actions.add(new Action(call, step)));
            }
        }
    }

    /** A method of the same object, or a static one that is called for its effect. */
    private boolean mayBeHelper(Expr.Invocation call) {
        return call.target() == null
                || call.target() instanceof Expr.Self
                || (call.parent() instanceof Stmt.Eval
                        && call.target() instanceof Expr.Name
                        && model.resolver().variable(call.target()) == null);
    }

    /** Those of the code's own routine, and of the routines in its file that lead to it. */
    static List<StopSequence> around(Model model, Node code) {
        return model
                .calls()
                .climb(
                        Value.of(code),
                        step -> step.node().routine() instanceof Method method && !method.isConstructorOrInitializer()
                                ? model.calls().nearbyCallers(method, false).stream()
                                        .filter(Expr.Call.class::isInstance)
                                        .map(Value::of)
                                        .toList()
                                : List.of())
                .all()
                .map(step -> step.node().routine())
                .distinct()
                .all()
                .stream()
                .map(routine -> model.part(Known.class, Known::new)
                        .sequences
                        .answer(routine, key -> new StopSequence(model, routine)))
                .toList();
    }

    Node routine() {
        return routine;
    }

    List<Action> actions(Predicate<Action> test) {
        return actions.stream().filter(test).toList();
    }

    List<Action> actions(Role role) {
        return actions(role, action -> model.roles().fits(action.call(), role));
    }

    /** For a test that each of the routine's pools would repeat. */
    List<Action> actions(Object key, Predicate<Action> test) {
        return remembered.computeIfAbsent(key, unused -> actions(test));
    }

    List<Stmt.Try> triesWithResources() {
        if (tries == null) {
            tries = routine.own(Stmt.Try.class).stream()
                    .filter(attempt -> !attempt.resources.isEmpty())
                    .toList();
        }
        return tries;
    }

    /** Whether some path runs the first and then the second, which may also be one helper's call. */
    boolean mayPrecede(Node first, Node second) {
        return first == second || model.values().flowOf(routine).mayFollow(first, second);
    }

    /** Where the object comes from that the action is a call on. */
    List<Value> receivers(Action action) {
        Expr target = action.call().target();
        return target == null ? List.of() : model.values().origins(target, action.step.frame());
    }

    /** Whether both may be calls on one object. Two fields that one factory fills hold two. */
    boolean shareReceiver(Action one, Action other) {
        Variable first = model.resolver().variable(one.call().target());
        Variable second = model.resolver().variable(other.call().target());
        if (first != null
                && second != null
                && (first == second
                        ? first.isField() || one.step.frame() == other.step.frame()
                        : first.isField() && second.isField())) {
            return first == second;
        }
        List<Node> origins = receivers(one).stream().map(Value::node).toList();
        return receivers(other).stream().anyMatch(origin -> origins.contains(origin.node()));
    }
}
