package dev.safepool.lint.flow;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Some code, and the calls that lead to it on its own thread. It is explored nearest first, and only on demand. */
public final class CallerTree {
    enum Scope {
        ALL,
        NEARBY,
        SURE
    }

    private final Values values;
    private final List<Node> calls = new ArrayList<>();
    private final Set<Node> passed = new HashSet<>();

    /** The routines whose callers are still to be found. */
    private final Deque<Node> pending = new ArrayDeque<>();

    private final Set<Node> routines = new HashSet<>();

    private final Scope scope;

    /** The files of the code itself. */
    private final Set<Unit> home;

    private int searches;

    CallerTree(Values values, List<Value> code, Scope scope) {
        this.values = values;
        this.scope = scope;
        code.forEach(this::climbOut);
        this.home = calls.stream().map(Node::unit).collect(Collectors.toSet());
    }

    /** The nearest code that passes the test. Throws a {@link SearchCut} if none is met before a budget runs out. */
    public Optional<Node> nearest(Predicate<Node> test) {
        return nearestWithin(Integer.MAX_VALUE, test);
    }

    /** Gives up without a word after the callers of so many routines, so an empty result is no proof of anything. */
    public Optional<Node> nearestWithin(int routines, Predicate<Node> test) {
        for (int next = 0; ; next++) {
            while (next == calls.size()) {
                if (searches >= routines || !advance()) {
                    return Optional.empty();
                }
            }
            if (test.test(calls.get(next))) {
                return Optional.of(calls.get(next));
            }
        }
    }

    boolean isWhole() {
        return pending.isEmpty();
    }

    boolean passes(Node call) {
        return passed.contains(call);
    }

    /** Finds the callers of one more routine, and returns false if there is none. */
    boolean advance() {
        Node routine = pending.peek();
        if (routine == null) {
            return false;
        }
        values.budgets.check(Limit.CALLERS, calls.size(), routine);
        if (routine instanceof Method method && !method.isInitializer()) {
            for (Expr.Invocation caller : callersOf(method)) {
                if (caller instanceof Expr.MethodRef) {
                    function(caller);
                } else {
                    climbFrom(caller);
                }
            }
        } else if (routine instanceof Expr.Lambda lambda) {
            function(lambda);
        }
        pending.remove();
        searches++;
        return true;
    }

    private List<Expr.Invocation> callersOf(Method method) {
        CallGraph graph = values.calls();
        return switch (scope) {
            case ALL -> graph.callers(method);
            case NEARBY -> graph.nearbyCallers(method, home.contains(method.unit()));
            case SURE ->
                method.isConstructor()
                        ? List.of()
                        : graph.nearbyCallers(
                                method, !graph.implementsLibraryMethod(method) && graph.isOnlyImplementation(method));
        };
    }

    /** A helper that runs the function, as {@code locked(() -> ...)} does, runs it for this one caller only. */
    private void function(Expr function) {
        if (values.resolver.roles().is(function.parent(), ContainerRole.RUNS_AT_ONCE)) {
            climbFrom(function.parent());
            return;
        }
        values.uses(new Value(function, Frame.NONE)).ofKind(Use.Kind.CALLED).forEach(use -> climbOut(use.value()));
    }

    private void climbOut(Value code) {
        Node call = code.node();
        // A helper may hand its work to another thread, in a task of its own, and then its caller leads nowhere.
        for (Frame run = code.frame(); run.call() != null && run.routine() == call.routine(); run = run.caller()) {
            add(call);
            call = Objects.requireNonNull(run.call());
        }
        climbFrom(call);
    }

    private void climbFrom(Node code) {
        add(code);
        if (routines.add(code.routine())) {
            pending.add(code.routine());
        }
    }

    private void add(Node code) {
        if (passed.add(code)) {
            calls.add(code);
        }
    }
}
