package dev.safepool.lint.model;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A thread-local, and what code does with it. */
public final class ThreadLocalUsage {
    /**
     * A value that outlasts its task.
     *
     * @param cause what skips the removal; null if the task has none
     */
    public record Leak(Node set, TaskPath path, @Nullable Node cause) {}

    private final Model model;
    private final Roles roles;
    private final Set<Node> reads = new HashSet<>();
    private final List<Expr.Invocation> sets = new ArrayList<>();
    private final List<Expr.Invocation> removals = new ArrayList<>();
    private final Map<Node, Boolean> clearing = new HashMap<>();
    private final Walk leadUp;

    public ThreadLocalUsage(Model model, Expr.Invocation creation) {
        this.model = model;
        this.roles = model.roles();
        model.callsOn(Value.of(creation)).distinct().forEach(call -> {
            if (roles.fits(call, ThreadRole.READS_LOCAL)) {
                reads.add(call);
            } else if (call instanceof Expr.Call && roles.fits(call, ThreadRole.SETS_LOCAL)) {
                sets.add(call);
            } else if (roles.fits(call, ThreadRole.CLEARS_LOCAL)) {
                removals.add(call);
            }
        });
        leadUp = model.calls()
                .to(Stream.concat(sets.stream(), removals.stream())
                        .map(call -> Value.of(call))
                        .toList());
    }

    public static List<Expr.Invocation> creations(Model model) {
        Libraries libraries = model.resolver().libraries();
        Set<Expr.Invocation> creations = new LinkedHashSet<>();
        libraries.types(TypeRole.THREAD_LOCAL).forEach(type -> creations.addAll(model.creations(type)));
        libraries
                .methodNames(ThreadRole.MAKES_LOCAL)
                .forEach(name -> creations.addAll(model.resolver().references().staticCalls(Types.THREAD_LOCAL, name)));
        return List.copyOf(creations);
    }

    public Search<Leak> leaks() {
        return Search.complete(sets)
                .filter(set -> !isInGuardedBlock(set) && !isKeptOnPurpose(set))
                .flatMap(this::sitesOf)
                .distinct()
                .flatMap(site -> Search.complete(TaskPath.to(model, site)
                        .filter(path -> !clears(site))
                        .flatMap(path -> Search.complete(leakOn(path).stream().toList()))
                        .first(leak -> !poolCleansUp(leak.path()))
                        .stream()
                        .toList()));
    }

    /** A cache is filled when it is found empty, and a buffer, count or mark that nothing removes belongs to the thread. */
    private boolean isKeptOnPurpose(Expr.Invocation set) {
        Expr value = set.arguments.get(0);
        return model.values().flowOf(set.routine()).guards(set).stream().anyMatch(guard -> readsLocal(guard.test()))
                || (removals.isEmpty()
                        && (readsLocal(value) || isSameForEveryTask(value))
                        && sets.stream().noneMatch(other -> other != set && other.routine() == set.routine()));
    }

    private boolean readsLocal(Node code) {
        return code.own(Expr.class).stream()
                .filter(part -> part instanceof Expr.Name || part instanceof Expr.Call)
                .flatMap(part -> model.values().origins(part, Frame.NONE).stream())
                .anyMatch(origin -> isOwnRead(origin, Value.of(code)));
    }

    private boolean isSameForEveryTask(Expr value) {
        return model.values().origins(value, Frame.NONE).stream()
                .allMatch(origin -> !(origin.node() instanceof Variable || origin.node() instanceof Expr.Call)
                        && origin.node().own(Expr.Name.class).stream()
                                .map(model.resolver()::variable)
                                .allMatch(variable -> variable == null || variable.isStatic()));
    }

    /** The call itself, or the calls of the setters that wrap it. */
    private Search<Node> sitesOf(Expr.Invocation set) {
        return model.calls()
                .climb(
                        Value.of(set),
                        step -> setterAround(step).stream()
                                .flatMap(setter -> model.calls().callers(setter).stream())
                                .filter(Expr.Call.class::isInstance)
                                .map(Value::of)
                                .toList())
                .all()
                .filter(step -> setterAround(step).isEmpty())
                .map(Value::node);
    }

    private Optional<Method> setterAround(Value call) {
        return Optional.ofNullable(
                call.node().routine() instanceof Method method && onlySets(method, (Expr.Invocation) call.node())
                        ? method
                        : null);
    }

    private boolean onlySets(Method method, Expr.Invocation call) {
        return !method.isConstructor()
                && call.arguments.stream()
                        .flatMap(argument -> argument.own(Expr.Name.class).stream())
                        .map(model.resolver()::variable)
                        .anyMatch(variable -> variable != null && variable.parent() == method)
                && model.values().flowOf(method).stepsAfter(call, any -> false).stream()
                        .noneMatch(step -> step instanceof Expr.Call later
                                && !model.failures().isLogged(later)
                                && !roles.is(later, ThreadRole.SETS_LOCAL));
    }

    /** Follows the value outwards, as long as some way out of each routine leaves it set. */
    private Optional<Leak> leakOn(TaskPath path) {
        Node cause = null;
        boolean returnsWithIt = true;
        for (Node step : path.steps()) {
            ControlFlow flow = model.values().flowOf(step.routine());
            if (isInGuardedBlock(step) || (!returnsWithIt && !flow.mayLeaveOnFailure(step, this::clears))) {
                return Optional.empty();
            } else if (returnsWithIt
                    && flow.stepsAfter(step, any -> false).stream().anyMatch(later -> later != step && clears(later))) {
                // A removal under a condition is taken to match the condition of the set.
                Optional<Node> skip = flow.stepsAfter(step, this::clears).stream()
                        .filter(later -> later.start >= step.end && !clears(later) && skipsRemoval(later, flow))
                        .min(Comparator.comparingInt(later -> later.end));
                if (skip.isEmpty()) {
                    return Optional.empty();
                }
                cause = skip.get();
                returnsWithIt = cause instanceof Stmt.Return;
            } else if (returnsWithIt
                    && flow.wayOut(step, any -> false, any -> false).isEmpty()) {
                return Optional.empty();
            }
        }
        return Optional.of(new Leak(path.steps().get(0), path, cause));
    }

    private boolean skipsRemoval(Node step, ControlFlow flow) {
        if (step instanceof Stmt.Return || step instanceof Stmt.Throw) {
            return flow.wayOut(step, this::clears, any -> false).isPresent();
        }
        Stmt.Catch handler = step.enclosing(Stmt.Catch.class);
        return step instanceof Expr.Invocation
                && (handler == null || !step.routine().contains(handler))
                && !model.failures().isLogged(step)
                && flow.mayLeaveOnFailure(step, this::clears)
                && model.failures().mayThrow(Value.of(step));
    }

    /** In a try statement whose finally block clears, or as a resource, whose {@code close} is there to do that. */
    private boolean isInGuardedBlock(Node step) {
        for (Node node = step; node != step.routine(); node = node.parent()) {
            if (node.parent() instanceof Stmt.Try attempt && (attempt.resources.contains(node) || clears(attempt))) {
                return true;
            }
        }
        return false;
    }

    private boolean clears(Node step) {
        if (step instanceof Stmt.Try attempt) {
            return attempt.cleanup != null
                    && attempt.cleanup.own(Expr.Call.class).stream()
                            .anyMatch(call -> writes(call).first().isPresent());
        } else if (step instanceof Expr.Call call
                && call.parent() instanceof Stmt.Eval
                && !clearing.containsKey(call)) {
            clearing.put(call, writes(call).any(this::undoes));
        }
        return clearing.getOrDefault(step, false);
    }

    /** The sets and removals that the call is or leads to. */
    private Search<Value> writes(Expr.Call call) {
        if (sets.contains(call) || removals.contains(call)) {
            return Search.complete(List.of(Value.of(call)));
        }
        return model.calls()
                .from(model.calls().runsOnThisThread(call, Frame.NONE))
                .towards(leadUp)
                .filter(step -> sets.contains(step.node()) || removals.contains(step.node()));
    }

    /** Removes the value, sets null or false, or puts back what was read. */
    private boolean undoes(Value write) {
        List<Expr> arguments = ((Expr.Invocation) write.node()).arguments;
        if (arguments.isEmpty()) {
            return true;
        }
        List<Value> origins = model.values().origins(arguments.get(0), write.frame());
        return origins.isEmpty()
                || (arguments.get(0) instanceof Expr.Literal literal && Objects.equals(literal.value, false))
                || origins.stream().anyMatch(origin -> isOwnRead(origin, write));
    }

    /** What another thread has read is a context that is carried over, and not the old value. */
    private boolean isOwnRead(Value read, Value user) {
        return reads.contains(read.node())
                && read.frame().outermostCall(read.node()).routine()
                        == user.frame().outermostCall(user.node()).routine();
    }

    /** Its threads end with their tasks, or a hook or a decorator removes the value after each. */
    private boolean poolCleansUp(TaskPath path) {
        Search<Pool> pools = model.poolsRunning(path.start());
        if (!pools.isEmpty() && pools.every(this::runsNothingElse)) {
            return true;
        }
        boolean mayDecorate = pools.isEmpty()
                || pools.any(pool -> pool.subclass() != null
                        || pool.kind().isSpring()
                        || pool.kind().isSafePool());
        return mayDecorate
                && !removals.isEmpty()
                && model.calls()
                        .nearbyTo(removals.stream().map(call -> Value.of(call)).toList())
                        .any(step -> surroundsTasks(roles, step.node().routine()));
    }

    /** A local pool ends with its batch, so nothing is left to see a value if each of its tasks sets its own. */
    private boolean runsNothingElse(Pool pool) {
        return pool.kind() == PoolKind.THREAD_PER_TASK
                || pool.kind() == PoolKind.SPRING_SIMPLE
                || (pool.usage().fields().isEmpty()
                        && pool.usage().isShutDown()
                        && pool.usage()
                                .submissions()
                                .every(other -> other.task().runsAny(sets)));
    }

    static boolean surroundsTasks(Roles roles, Node routine) {
        return roles.is(routine, PoolRole.FOLLOWS_TASK)
                || ((routine instanceof Expr.Lambda || roles.is(routine, TaskRole.RUNS))
                        && routine.own(Expr.Call.class).stream().anyMatch(call -> roles.fits(call, TaskRole.RUNS)));
    }
}
