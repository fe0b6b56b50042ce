package dev.safepool.lint.flow;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The steps that some runs take on their own thread, directly or through the project's methods: invocations, and locking. */
public final class CallTree {
    /** About as much work. */
    private static final int STEPS_FOR_EACH_CALLER = 8;

    private final Values values;
    private final List<Frame> roots;

    CallTree(Values values, List<Frame> roots) {
        this.values = values;
        this.roots = roots;
    }

    /** The nearest step that passes the test, however far down it is. */
    public Optional<Value> nearest(Predicate<Value> test) {
        return through(this::callees).nearest(test);
    }

    /** The steps of the runs, and of whatever runs the function gives for a step. */
    private Walk through(Function<Value, List<Frame>> entered) {
        return new Walk(values.budgets, Limit.CALLEES, stepsOf(roots), step -> stepsOf(entered.apply(step)));
    }

    /**
     * In the order in which they run, the steps on the way to some code, and those of the helpers in the same files. Either the callees or that code's
     * callers may be most of a large project, so both walks go on in turn until one of them is whole.
     */
    public Search<Value> towards(Walk goal) {
        Walk whole = through(this::callees);
        return Search.answer(() -> {
                    for (int turn = 1; !goal.isWhole() && !whole.isWhole(); turn++) {
                        boolean unused = (turn % STEPS_FOR_EACH_CALLER == 0 ? goal : whole).advance();
                    }
                    return goal.isWhole() ? nearbyOr(goal::hasMet) : whole;
                })
                .flatMap(Walk::depthFirst);
    }

    /** The steps of the runs themselves, and of the helpers in the same files. */
    public Search<Value> nearby() {
        return nearbyOr(call -> false).all();
    }

    /** As {@link #nearby}, with the steps near the methods of other files that those call. */
    public Search<Value> nearbyAndNextDoor() {
        Search<Value> nearby = nearby();
        Search<Value> nextDoor = nearby.flatMap(step -> Search.complete(callees(step))
                        .filter(run -> run.routine().unit() != step.node().unit()))
                .flatMap(run -> new CallTree(values, List.of(run)).nearby());
        return Search.concat(List.of(nearby, nextDoor));
    }

    private Walk nearbyOr(Predicate<Node> isOnTheWay) {
        return through(step -> {
            if (isOnTheWay.test(step.node())) {
                return callees(step);
            }
            if (!(step.node() instanceof Expr.Invocation call) || !mayStayInFile(call)) {
                return List.of();
            }
            return callees(step).stream()
                    .filter(run -> run.routine().unit() == call.unit() || isFunctional(call))
                    .toList();
        });
    }

    /** Tells without resolving the call, which could load another file. */
    private boolean mayStayInFile(Expr.Invocation call) {
        return call.target() == null
                || call.target() instanceof Expr.Self
                || isFunctional(call)
                || values.resolver.roles().fits(call, ContainerRole.RUNS_AT_ONCE);
    }

    private boolean isFunctional(Expr.Invocation call) {
        return values.resolver.roles().fits(call, TaskRole.RUNS);
    }

    private List<Frame> callees(Value step) {
        return step.node() instanceof Expr.Invocation call && !(call instanceof Expr.MethodRef)
                ? values.calls().runsOnThisThread(call, step.frame())
                : List.of();
    }

    private List<Value> stepsOf(List<Frame> runs) {
        List<Value> found = new ArrayList<>();
        for (Frame run : runs) {
            if (run.routine() instanceof Method method && method.modifiers().isSynchronized()) {
                found.add(new Value(method, run));
            }
            run.routine().children().forEach(child -> addSteps(child, run, found));
        }
        return found;
    }

    private void addSteps(Node node, Frame run, List<Value> found) {
        if (node instanceof Expr.Lambda || node instanceof TypeDecl) {
            return;
        } else if (node instanceof Stmt.Synchronized) {
            found.add(new Value(node, run));
        }
        node.children().forEach(child -> addSteps(child, run, found));
        boolean runsNow = node instanceof Expr.MethodRef
                ? values.resolver.roles().is(node.parent(), ContainerRole.RUNS_AT_ONCE)
                : node instanceof Expr.Invocation;
        if (runsNow) {
            found.add(new Value(node, run));
        }
    }
}
