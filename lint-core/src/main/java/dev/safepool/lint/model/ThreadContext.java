package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A value that belongs to one thread, with the calls that read and set it: a project's thread-local, or a framework's holder. */
public final class ThreadContext {
    /** A task that reads the value on another thread than the one that has it. */
    public record Loss(Node start, Node read) {}

    private final Model model;
    private final Roles roles;
    private final List<Expr.Invocation> reads;
    private final List<Expr.Invocation> sets;
    private final boolean isSetByFramework;

    private ThreadContext(
            Model model, List<Expr.Invocation> reads, List<Expr.Invocation> sets, boolean isSetByFramework) {
        this.model = model;
        this.roles = model.roles();
        this.reads = reads;
        this.sets = sets;
        this.isSetByFramework = isSetByFramework;
    }

    public static ThreadContext ofThreadLocal(Model model, Expr.Invocation creation) {
        List<Expr.Invocation> calls =
                model.callsOn(Value.of(creation)).distinct().all();
        return new ThreadContext(
                model,
                fitting(model, calls, ThreadRole.READS_LOCAL),
                fitting(model, calls, ThreadRole.SETS_LOCAL),
                false);
    }

    public static ThreadContext ofHolder(Model model, String holder) {
        List<Expr.Invocation> calls = Stream.of(ThreadRole.READS_CONTEXT, ThreadRole.SETS_CONTEXT)
                .flatMap(role -> model.resolver().libraries().methodNames(role).stream())
                .flatMap(name -> model.resolver().references().staticCalls(holder, name).stream())
                .toList();
        // A context that is fetched only to be filled is not relied on.
        Map<Boolean, List<Expr.Invocation>> byWriting = calls.stream()
                .collect(Collectors.partitioningBy(call -> model.roles().fits(call, ThreadRole.SETS_CONTEXT)
                        || model.roles().fits(call.parent(), ThreadRole.SETS_CONTEXT)));
        return new ThreadContext(
                model, byWriting.getOrDefault(false, List.of()), byWriting.getOrDefault(true, List.of()), true);
    }

    private static List<Expr.Invocation> fitting(Model model, List<Expr.Invocation> calls, Role role) {
        return calls.stream().filter(call -> model.roles().fits(call, role)).toList();
    }

    public List<Expr.Invocation> reads() {
        return reads;
    }

    /** The tasks that this read is a part of, and that nothing gives the value. */
    public Search<Loss> lossesAt(Expr.Invocation read) {
        if ((sets.isEmpty() && !isSetByFramework) || sets.stream().anyMatch(set -> set.routine() == read.routine())) {
            return Search.complete(List.of());
        }
        return TaskPath.to(model, read)
                .filter(path -> path.steps().stream().noneMatch(this::isTestedForNull)
                        && runsBare(path.start())
                        && isLost(path))
                .map(path -> new Loss(path.start(), read));
    }

    /** Code that does so is written for threads that have no value. */
    private boolean isTestedForNull(Node step) {
        Variable local = model.lifetimes().variableFor(step);
        return Stream.concat(
                        Stream.of(step),
                        local == null || local.isField()
                                ? Stream.empty()
                                : model.resolver().references().uses(local).stream())
                .map(Node::parent)
                .anyMatch(user -> user instanceof Expr.InstanceOf
                        || roles.is(user, ContainerRole.GATHERS)
                        || (user instanceof Expr.Binary test
                                && (test.operator.equals("==") || test.operator.equals("!="))));
    }

    /** Whether the task is seen to go straight to pools that have no decorator, wrapper or hook. */
    private boolean runsBare(Node start) {
        Submission submission = Submission.at(model, Value.of(start));
        if (submission != null && submission.kind() == Submission.Kind.STAGE && submission.executor() == null) {
            return true;
        }
        Search<Pool> pools = model.poolsRunning(start);
        return !pools.isEmpty()
                && pools.every(pool -> pool.subclass() == null
                        && !pool.kind().isSafePool()
                        && (pool.containerOrigin().isEmpty()
                                || !model.resolver().references().isNamed(Types.simpleName(SpringTypes.DECORATOR)))
                        && pool.usage()
                                .uses()
                                .all()
                                .none(use -> roles.fits(use.node(), PoolRole.DECORATES_TASKS)
                                        || (use.kind() == Use.Kind.PASSED
                                                && !roles.fits(use.node(), TaskRole.STARTS_STAGE))));
    }

    private boolean isLost(TaskPath path) {
        Submission submission = Submission.at(model, Value.of(path.start()));
        Task task =
                submission != null ? submission.task() : Task.running(model, List.of(Frame.of((Method) path.start())));
        if (task.runsAny(sets)) {
            return false;
        }
        Walk toSets = model.calls().nearbyTo(sets.stream().map(Value::of).toList());
        List<Node> submitting = model.lifetimes().waysIn(path.start()).stream()
                .flatMap(List::stream)
                .map(Value::node)
                .toList();
        return !toSets.any(step ->
                        ThreadLocalUsage.surroundsTasks(roles, step.node().routine()))
                && (isSetByFramework || toSets.any(step -> comesBefore(step.node(), submitting)));
    }

    private boolean comesBefore(Node set, List<Node> submitting) {
        return roles.is(set.routine(), LifecycleRole.PRECEDES_REQUEST)
                || submitting.stream().anyMatch(call -> call.routine() == set.routine() && set.start < call.start);
    }
}
