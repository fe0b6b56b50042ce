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
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps that some runs take on their own thread, directly or through the project's methods: invocations, and
 * synchronized code. It is explored nearest first, and no further than the questions need.
 */
public final class CallTree {
    private record Entry(Node routine, @Nullable Node call) {
        Entry(Frame run) {
            this(run.routine(), run.call());
        }
    }

    /** About as much work. */
    private static final int STEPS_FOR_EACH_CALLER_SEARCH = 8;

    private final Values values;
    private final List<Frame> roots;
    private final List<Value> steps = new ArrayList<>();
    private final Set<Entry> entered = new HashSet<>();

    /** The steps before this one have been followed. */
    private int followed;

    CallTree(Values values, List<Frame> roots) {
        this.values = values;
        this.roots = roots;
        roots.forEach(this::enter);
    }

    /** The nearest step that passes the test. Throws a {@link SearchCut} if none is met before a budget runs out. */
    public Optional<Value> nearest(Predicate<Value> test) {
        for (int next = 0; ; next++) {
            while (next == steps.size()) {
                if (!advance()) {
                    return Optional.empty();
                }
            }
            if (test.test(steps.get(next))) {
                return Optional.of(steps.get(next));
            }
        }
    }

    /**
     * The steps on the way to some code, and those of the helpers in the same files, in the order in which they run.
     * Either tree may be most of a large project, so both grow in turn until one of them is whole.
     */
    public Search<Value> towards(CallerTree goal) {
        return Search.run(found -> {
            boolean growing = !goal.isWhole();
            for (int turn = 1; growing; turn++) {
                growing = turn % STEPS_FOR_EACH_CALLER_SEARCH == 0 ? goal.advance() : advance();
            }
            Set<Entry> seen = new HashSet<>();
            roots.forEach(run -> walk(run, goal.isWhole() ? goal : null, seen, found));
        });
    }

    /** The steps of the runs themselves, and of the helpers in the same files. */
    public Search<Value> nearby() {
        return towards(values.calls().to(List.of()));
    }

    /** As {@link #nearby}, with the steps near the methods of other files that those call. */
    public Search<Value> nearbyAndNextDoor() {
        Search<Value> nearby = nearby();
        Search<Value> nextDoor = nearby.flatMap(step -> Search.complete(callees(step))
                        .filter(run -> run.routine().unit() != step.node().unit()))
                .flatMap(run -> new CallTree(values, List.of(run)).nearby());
        return Search.concat(List.of(nearby, nextDoor));
    }

    private void walk(Frame run, @Nullable CallerTree goal, Set<Entry> seen, List<Value> found) {
        if (!seen.add(new Entry(run))) {
            return;
        }
        values.budgets.check(Limit.CALLEES, seen.size(), run.routine());
        for (Value step : stepsOf(run)) {
            found.add(step);
            if (step.node() instanceof Expr.Invocation call
                    && (goal == null || goal.passes(call) || mayStayInFile(call))) {
                for (Frame inner : callees(step)) {
                    if (goal == null
                            || goal.passes(call)
                            || inner.routine().unit() == call.unit()
                            || isFunctional(call)) {
                        walk(inner, goal, seen, found);
                    }
                }
            }
        }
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

    /** Follows one more step, and returns false if there is none. */
    private boolean advance() {
        if (followed == steps.size()) {
            return false;
        }
        Value step = steps.get(followed);
        values.budgets.check(Limit.CALLEES, entered.size(), step.node());
        callees(step).forEach(this::enter);
        followed++;
        return true;
    }

    private List<Frame> callees(Value step) {
        return step.node() instanceof Expr.Invocation call && !(call instanceof Expr.MethodRef)
                ? values.calls().runsOnThisThread(call, step.frame())
                : List.of();
    }

    private void enter(Frame run) {
        if (entered.add(new Entry(run))) {
            steps.addAll(stepsOf(run));
        }
    }

    private List<Value> stepsOf(Frame run) {
        List<Value> found = new ArrayList<>();
        if (run.routine() instanceof Method method && method.modifiers().isSynchronized()) {
            found.add(new Value(method, run));
        }
        run.routine().children().forEach(child -> addSteps(child, run, found));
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
