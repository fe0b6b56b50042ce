package dev.safepool.lint.flow;

import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The paths through one method, lambda or field initializer, for "on every path", "before" and "once". Code in a nested
 * lambda or class counts as the step that makes that function or object.
 */
public final class ControlFlow {
    private final Node routine;
    private final Vertex entry;
    private final Vertex exit;
    private final Vertex failedExit;
    private final Map<Node, List<Vertex>> vertices;

    ControlFlow(Node routine, Predicate<Stmt.Catch> catchesAll, Budgets budgets) {
        ControlFlowBuilder built = new ControlFlowBuilder(routine, catchesAll, budgets);
        this.routine = routine;
        this.entry = built.entry;
        this.exit = built.exit;
        this.failedExit = built.failedExit;
        this.vertices = built.vertices;
        Dominators.compute(entry);
    }

    /** The tests that have gone the same way on every path to the code, the latest first. */
    public List<Guard> guards(Node code) {
        List<Guard> guards = new ArrayList<>();
        for (Vertex step = commonDominator(code); step != null; step = step.lastGuard) {
            if (step.guard != null) {
                guards.add(step.guard);
            }
        }
        return guards;
    }

    /** Whether every path to the later code has run the earlier. */
    public boolean alwaysPrecedes(Node earlier, Node later) {
        return !mayPrecede(later, step -> false, step -> step == stepOf(earlier), true);
    }

    /** Whether some path runs the later code after the earlier. With the same code twice, whether it may repeat. */
    public boolean mayFollow(Node earlier, Node later) {
        Node wanted = stepOf(earlier);
        return mayPrecede(later, step -> step == wanted, step -> false, false);
    }

    /** Whether a path to the code passes a wanted step, and after it no step that undoes it. */
    public boolean mayPrecede(Node code, Predicate<Node> wanted, Predicate<Node> undoes) {
        return mayPrecede(code, wanted, undoes, false);
    }

    private boolean mayPrecede(Node code, Predicate<Node> wanted, Predicate<Node> undoes, boolean wantsEntry) {
        for (Vertex step : walk(at(code), vertex -> vertex.previous, wanted.or(undoes))) {
            if (step.node != null ? wanted.test(step.node) : wantsEntry && step == entry) {
                return true;
            }
        }
        return false;
    }

    /** The last steps that pass the test on the paths to the code. The routine stands for a path with none. */
    Set<Node> lastBefore(Node code, Predicate<Node> test) {
        Set<Node> found = new LinkedHashSet<>();
        for (Vertex step : walk(at(code), vertex -> vertex.previous, test)) {
            if (step.node != null ? test.test(step.node) : step == entry) {
                found.add(step.node != null ? step.node : routine);
            }
        }
        return found;
    }

    /** The steps that may run after the code, up to and including those that pass the test. */
    public Set<Node> stepsAfter(Node code, Predicate<Node> ends) {
        Set<Node> found = new LinkedHashSet<>();
        for (Vertex step : walk(at(code), Vertex::successors, ends)) {
            if (step.node != null) {
                found.add(step.node);
            }
        }
        return found;
    }

    /**
     * A way from the code, or from the start if it is the routine, out of the routine that passes no step that is required.
     *
     * @return what leads out: a call that fails, a throw or a return, or the routine if it runs to its end
     */
    public Optional<Node> wayOut(Node from, Predicate<Node> required, Predicate<Node> mayFail) {
        record Path(Vertex step, Node cause) {}
        Deque<Path> pending = new ArrayDeque<>();
        at(from).forEach(start -> start.next.forEach(next -> pending.add(new Path(next, routine))));
        Set<Vertex> seen = new HashSet<>();
        while (!pending.isEmpty()) {
            Path path = pending.remove();
            Vertex step = path.step;
            Node node = step.node;
            if (step == exit || step == failedExit) {
                return Optional.of(path.cause);
            } else if (seen.add(step) && (node == null || !required.test(node))) {
                Node cause = node instanceof Stmt.Return || node instanceof Stmt.Throw ? node : path.cause;
                step.next.forEach(next -> pending.add(new Path(next, cause)));
                if (step.failure != null && node != null && mayFail.test(node)) {
                    pending.add(new Path(step.failure, node));
                }
            }
        }
        return Optional.empty();
    }

    /** Whether, if the step throws, control can leave the routine without passing a step that is required. */
    public boolean mayLeaveOnFailure(Node step, Predicate<Node> required) {
        List<Vertex> failures = at(step).stream()
                .map(vertex -> vertex.failure)
                .filter(Objects::nonNull)
                .toList();
        List<Vertex> reached = walk(failures, vertex -> vertex.next, required);
        return failures.contains(failedExit) || reached.contains(failedExit) || reached.contains(exit);
    }

    /** Whether the arm before this one can run on into it. */
    boolean fallsInto(Stmt.Case arm) {
        return at(arm).stream().anyMatch(step -> step.previous.size() > 1);
    }

    /** The node that stands for the code in this graph: itself, or the lambda or class that it is in. */
    Node stepOf(Node code) {
        Node node = code;
        while (node != routine && !vertices.containsKey(node)) {
            node = node.parent();
        }
        return node;
    }

    private List<Vertex> at(Node code) {
        return vertices.getOrDefault(stepOf(code), List.of(entry));
    }

    /** The steps that lie beyond the starts, up to and including those that pass the test. */
    private static List<Vertex> walk(List<Vertex> starts, Function<Vertex, List<Vertex>> edges, Predicate<Node> ends) {
        List<Vertex> reached = new ArrayList<>();
        BitSet seen = new BitSet();
        Deque<Vertex> pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty()) {
            for (Vertex step : edges.apply(pending.remove())) {
                if (!seen.get(step.number)) {
                    seen.set(step.number);
                    reached.add(step);
                    if (step.node == null || !ends.test(step.node)) {
                        pending.add(step);
                    }
                }
            }
        }
        return reached;
    }

    private @Nullable Vertex commonDominator(Node code) {
        return at(code).stream()
                .filter(copy -> copy.order >= 0)
                .reduce(Dominators::meet)
                .orElse(null);
    }
}
