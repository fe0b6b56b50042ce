package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a pool's tasks use, and is closed while they may still run. */
final class EarlyCloses {
    /**
     * Something that is closed too early.
     *
     * @param site the closing call, or the resource of a try statement
     * @param use a task's call on what is closed
     */
    record Close(Node site, Node resource, Node shutdown, boolean precedesShutdown, Node use) {}

    private final Model model;
    private final Roles roles;
    private final Pool pool;
    private final List<Close> found = new ArrayList<>();

    private EarlyCloses(Model model, Pool pool) {
        this.model = model;
        this.roles = model.roles();
        this.pool = pool;
    }

    static List<Close> of(Model model, Pool pool) {
        EarlyCloses search = new EarlyCloses(model, pool);
        List<Use> shutdowns = pool.usage().calls(PoolRole.SHUTS_DOWN).all();
        if (!shutdowns.isEmpty()) {
            Set<Node> stops = shutdowns.stream().map(Use::node).collect(Collectors.toSet());
            Set<Node> seen = new HashSet<>();
            shutdowns.stream()
                    .flatMap(shutdown -> StopSequence.around(model, shutdown.outermostCall()).stream())
                    .filter(sequence -> seen.add(sequence.routine()))
                    .forEach(sequence -> search.inspect(sequence, stops));
        }
        return search.found;
    }

    private void inspect(StopSequence sequence, Set<Node> stops) {
        // Another executor's shutdown is too early only for a pool that is then awaited.
        boolean awaits = !sequence.actions(PoolRole.AWAITS_TERMINATION).isEmpty();
        List<StopSequence.Action> closes = sequence.actions(EarlyCloses.class, action -> {
            Expr resource = closed(action);
            return resource != null && (awaits || !model.resolver().isA(resource, Types.EXECUTOR));
        });
        if (closes.isEmpty() && sequence.triesWithResources().isEmpty()) {
            return;
        }
        List<StopSequence.Action> shutdowns = sequence.actions(action -> stops.contains(action.call())
                && sequence.receivers(action).stream().anyMatch(pool::mayBe));
        if (shutdowns.isEmpty()) {
            return;
        }
        for (StopSequence.Action close : closes) {
            if (stops.contains(close.call())) {
                continue;
            }
            Value resource = new Value(
                    Objects.requireNonNull(closed(close)), close.step().frame());
            judge(
                    sequence,
                    shutdowns,
                    close.site(),
                    resource,
                    other -> sequence.mayPrecede(other, close.site()),
                    other -> sequence.mayPrecede(close.site(), other));
        }
        for (Stmt.Try attempt : sequence.triesWithResources()) {
            for (Node resource : attempt.resources) {
                Expr value = resource instanceof Variable variable ? variable.initializer : (Expr) resource;
                if (value != null
                        && attempt.resources.stream()
                                .noneMatch(other -> model.resolver().isA(other, Types.EXECUTOR))) {
                    judge(
                            sequence,
                            shutdowns,
                            resource,
                            Value.of(value),
                            other -> other.start < attempt.body.end,
                            other -> other.start >= attempt.body.end);
                }
            }
        }
    }

    private @Nullable Expr closed(StopSequence.Action action) {
        Expr.Invocation call = action.call();
        if (call instanceof Expr.Call && roles.fits(call, EffectRole.CLOSES_ARGUMENT)) {
            return call.arguments.get(0);
        }
        Expr target = call.target();
        if (!(call instanceof Expr.Call) || target == null || model.resolver().variable(target) == null) {
            return null;
        }
        // A project's own shutdown mostly stops its background work, and leaves its methods usable.
        return roles.fits(call, EffectRole.CLOSES)
                        || (roles.fits(call, EffectRole.STOPS_CLIENT)
                                && model.resolver().typeOf(target).declaration() == null)
                ? target
                : null;
    }

    private void judge(
            StopSequence sequence,
            List<StopSequence.Action> shutdowns,
            Node site,
            Value resource,
            Predicate<Node> isBefore,
            Predicate<Node> isAfter) {
        List<StopSequence.Action> before =
                shutdowns.stream().filter(stop -> isBefore.test(stop.site())).toList();
        Optional<StopSequence.Action> after =
                shutdowns.stream().filter(stop -> isAfter.test(stop.site())).findFirst();
        boolean drainsOn = before.stream()
                .noneMatch(stop -> stop.site() == site
                        || pool.kind().isSpring()
                        || roles.fits(stop.call(), PoolRole.INTERRUPTS_TASKS));
        if (!drainsOn
                || (before.isEmpty() && after.isEmpty())
                || roles.is(model.resolver().typeOf(resource.node()), TypeRole.WAKES_WHEN_CLOSED)
                || sequence.actions(TaskRole.class, this::mayEndTasks).stream()
                        .anyMatch(action -> endsTasks(action, shutdowns)
                                && isBefore.test(action.site())
                                && action.site() != site)) {
            return;
        }
        boolean isExecutor = model.resolver().isA(resource.node(), Types.EXECUTOR);
        boolean isDrained = awaitsLater(sequence, isAfter);
        // Pools that are all told to stop at once, with no wait, have no right order.
        if (isExecutor && (!isDrained || feeds(resource))) {
            return;
        }
        Node shutdown = (before.isEmpty() ? after.orElseThrow() : before.get(0)).site();
        useInTask(resource, isDrained && !isExecutor)
                .ifPresent(use -> found.add(new Close(site, resource.node(), shutdown, before.isEmpty(), use)));
    }

    private boolean awaitsLater(StopSequence sequence, Predicate<Node> isAfter) {
        return sequence.actions(PoolRole.AWAITS_TERMINATION).stream()
                .anyMatch(wait -> isAfter.test(wait.site())
                        && sequence.receivers(wait).stream().anyMatch(pool::mayBe));
    }

    /** Whether the other executor's tasks submit to this pool in turn. */
    private boolean feeds(Value executor) {
        Set<Node> ours = Set.copyOf(
                pool.usage().submissions().<Node>map(Submission::call).all());
        return callsOn(executor)
                .flatMap(use -> Search.complete(
                        Stream.ofNullable(Submission.at(model, use.value())).toList()))
                .flatMap(submission -> submission.task().nearbySteps())
                .any(step -> ours.contains(step.node()));
    }

    private Search<Use> callsOn(Value object) {
        return Search.complete(model.values().origins(object))
                .flatMap(origin -> model.values().uses(origin).ofKind(Use.Kind.CALLED));
    }

    /** A wait of any kind, or a cancellation, may be what makes sure that no task is left. */
    private boolean endsTasks(StopSequence.Action action, List<StopSequence.Action> shutdowns) {
        return waitsOrCancels(action.call())
                || (shutdowns.contains(action) && roles.fits(action.call(), PoolRole.DRAINS));
    }

    private boolean mayEndTasks(StopSequence.Action action) {
        return waitsOrCancels(action.call()) || roles.fits(action.call(), PoolRole.DRAINS);
    }

    private boolean waitsOrCancels(Expr.Invocation call) {
        return roles.isAny(
                        call,
                        EffectRole.INTERRUPTIBLE,
                        EffectRole.BLOCKS_MANAGED,
                        TaskRole.WAITS_FOR_ARGUMENT,
                        PoolRole.SHUTS_DOWN_ARGUMENT)
                || Stream.of(TaskRole.CANCELS, PoolRole.AWAITS_TERMINATION, PoolRole.TESTS_TERMINATION)
                        .anyMatch(role -> roles.fits(call, role));
    }

    /** @param anyTaskCounts if not, only queued work does, since a timer or a worker's loop loses at most one round */
    private Optional<Node> useInTask(Value resource, boolean anyTaskCounts) {
        Search<Value> steps = pool.usage()
                .submissions()
                .filter(submission -> (anyTaskCounts || mayQueueUp(submission))
                        && submission.waits().isEmpty())
                .flatMap(submission -> submission.task().nearbySteps())
                .filter(step -> anyTaskCounts || !isInWorkerLoop(step));
        if (steps.isEmpty()) {
            return Optional.empty();
        }
        Set<Node> calls = Set.copyOf(callsOn(resource)
                .map(Use::node)
                .filter(call -> !roles.fits(call, EffectRole.CLOSES)
                        && !roles.fits(call, EffectRole.STOPS_CLIENT)
                        && !isQuery(call))
                .all());
        List<Node> origins =
                model.values().origins(resource).stream().map(Value::node).toList();
        return steps.first(step -> calls.contains(step.node()) && isOnlyOn(step, origins))
                .map(Value::node);
    }

    private boolean mayQueueUp(Submission submission) {
        return submission.kind() != Submission.Kind.PERIODIC
                && submission.kind() != Submission.Kind.DELAYED
                && (pool.usage().fields().isEmpty() || !isOnlyOne(submission.call()));
    }

    private boolean isOnlyOne(Node submission) {
        return (submission.routine() == pool.holder().routine() && submission.enclosingLoop() == null)
                || Loads.happensOnceInLifeOf(pool, submission);
    }

    private static boolean isInWorkerLoop(Value step) {
        return step.frame().wayTo(step.node()).stream()
                .anyMatch(call -> call.node().enclosingLoop() instanceof Stmt.Loop loop && loop.updates.isEmpty());
    }

    /** A helper that serves many objects is no evidence for one of them. */
    private boolean isOnlyOn(Value call, List<Node> origins) {
        Expr target = ((Expr.Invocation) call.node()).target();
        return target != null
                && model.values().origins(target, call.frame()).stream()
                        .allMatch(origin -> origins.contains(origin.node()));
    }

    private boolean isQuery(Node call) {
        return ((Expr.Invocation) call).arguments.isEmpty()
                && roles.fits(call, EffectRole.READS)
                && !roles.is(call, EffectRole.BLOCKS);
    }
}
