package dev.safepool.lint.model;

import dev.safepool.lint.flow.CallGraph;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work that a submission hands over, as far as it can be seen. */
public final class Task {
    private final Model model;
    private final Set<Value> origins = new LinkedHashSet<>();
    private final List<Value> outermost = new ArrayList<>();
    private final List<Frame> runs = new ArrayList<>();
    private final List<Value> libraryReferences = new ArrayList<>();
    private final boolean isFuture;
    private boolean unseen;
    private @Nullable FailureEscape escape;

    public Task(Model model, List<Value> candidates) {
        this.model = model;
        candidates.forEach(candidate -> outermost.addAll(model.values().origins(candidate)));
        unseen = outermost.isEmpty();
        isFuture = !unseen && outermost.stream().allMatch(origin -> isFutureTask(origin.node()));
        outermost.forEach(origin -> add(origin, new HashSet<>()));
    }

    static Task running(Model model, List<Frame> runs) {
        Task task = new Task(model, List.of());
        task.runs.addAll(runs);
        task.unseen = runs.isEmpty();
        return task;
    }

    private void add(Value origin, Set<Node> wrappers) {
        if (origin.node() instanceof Expr.New future
                && !future.arguments.isEmpty()
                && isFutureTask(future)
                && wrappers.add(future)) {
            model.values().origins(future.arguments.get(0), origin.frame()).forEach(inner -> add(inner, wrappers));
        } else if (origins.add(origin)) {
            CallGraph calls = model.calls();
            Frame run = calls.run(origin, TaskRole.RUNS, 0);
            run = run != null ? run : calls.run(origin, TaskRole.SUPPLIES, 0);
            run = run != null ? run : calls.run(origin, TaskRole.FUNCTION, 1);
            run = run != null ? run : runOfDeclaredClass(origin.node());
            if (run != null) {
                runs.add(run);
            } else if (origin.node() instanceof Expr.MethodRef) {
                libraryReferences.add(origin);
            } else {
                unseen = true;
            }
        }
    }

    /** Wherever the object comes from, a class that nothing extends runs its own method. */
    private @Nullable Frame runOfDeclaredClass(Node unknown) {
        Type type = model.resolver().typeOf(unknown);
        List<Method> bodies = unknown instanceof Variable ? model.roles().declared(type, TaskRole.RUNS) : List.of();
        return bodies.size() == 1
                        && bodies.get(0).body != null
                        && model.resolver().subtypes().of(type).isEmpty()
                ? Frame.of(bodies.get(0))
                : null;
    }

    private boolean isFutureTask(Node node) {
        return model.resolver().isA(node, Types.FUTURE);
    }

    public List<Frame> runs() {
        return runs;
    }

    /** The references to library methods that the task can be. */
    List<Value> libraryReferences() {
        return libraryReferences;
    }

    /** Whether it may be code that can't be seen. */
    boolean isUnseen() {
        return unseen;
    }

    public boolean isMadeBy(Node creation) {
        return creation instanceof Expr.New && outermost.stream().anyMatch(origin -> origin.node() == creation);
    }

    /** Whether it is a future itself, which keeps its own failure. */
    public boolean isFuture() {
        return isFuture;
    }

    /** The method whose parameter the task is, or whose parameter it wraps. */
    @Nullable
    Method awaitedMethod() {
        List<Value> candidates = new ArrayList<>(origins);
        for (Frame run : runs) {
            for (Expr.Call call : run.routine().own(Expr.Call.class)) {
                Expr target = call.target();
                if (target != null && model.roles().fits(call, TaskRole.RUNS)) {
                    candidates.addAll(model.values().origins(target, run));
                }
            }
        }
        return candidates.stream()
                .map(Value::awaitedMethod)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The nearest of the calls that it makes, and of the monitors that it takes, that passes the test. */
    public Optional<Value> nearestStep(Predicate<Value> test) {
        return libraryReferences.stream()
                .filter(test)
                .findFirst()
                .or(() -> model.calls().from(runs).nearest(test));
    }

    /** Its steps on the way to some code, which is looked at only if the task does anything, and around that way. */
    public Search<Value> stepsTowards(Supplier<Walk> goal) {
        return Search.concat(List.of(
                Search.complete(libraryReferences),
                runs.isEmpty()
                        ? Search.complete(List.of())
                        : model.calls().from(runs).towards(goal.get())));
    }

    /** Its own steps, and those of the helpers in the same files. */
    public Search<Value> nearbySteps() {
        return Search.concat(List.of(
                Search.complete(libraryReferences), model.calls().from(runs).nearby()));
    }

    /** Whether it runs any of this code. */
    public boolean runsAny(Collection<? extends Node> code) {
        Set<Node> wanted = new HashSet<>(code);
        return !wanted.isEmpty()
                && stepsTowards(() -> model.calls()
                                .to(code.stream().map(node -> Value.of(node)).toList()))
                        .any(step -> wanted.contains(step.node()));
    }

    public FailureEscape failureEscape() {
        if (escape == null) {
            escape = new FailureScan(model).of(this);
        }
        return escape;
    }
}
