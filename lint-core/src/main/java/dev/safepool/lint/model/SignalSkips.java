package dev.safepool.lint.model;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the ways in which a task can end without giving a signal that it was on its way to. */
public final class SignalSkips {
    /**
     * One way around a signal.
     *
     * @param step the signal, or the call that leads to it
     * @param cause a call that can throw, a {@code throw} or a {@code return}
     */
    public record Skip(TaskPath path, Node step, Node cause) {}

    private final Model model;
    private final Roles roles;
    private final Signal signal;
    private final List<TaskPath> paths = new ArrayList<>();

    /** The signals, and the calls in tasks that lead to them. */
    private final Set<Node> signalling;

    public SignalSkips(Model model, Signal signal) {
        this.model = model;
        this.roles = model.roles();
        this.signal = signal;
        signalling = new HashSet<>(signal.signals());
        signal.signals().forEach(call -> paths.addAll(TaskPath.to(model, call).all()));
        paths.forEach(path -> signalling.addAll(path.steps()));
    }

    /** The first for each task. */
    public List<Skip> find() {
        Map<Node, Skip> byTask = new LinkedHashMap<>();
        for (TaskPath path : paths) {
            Node body = path.steps().get(path.steps().size() - 1).routine();
            if (!byTask.containsKey(body) && !hasFallback(path)) {
                skipOn(path)
                        .filter(skip -> skip.cause() instanceof Stmt.Return || !isAwaitedFirst(path))
                        .or(() -> byRefusal(path))
                        .ifPresent(skip -> byTask.put(body, skip));
            }
        }
        return List.copyOf(byTask.values());
    }

    /** A task that its pool refuses never returns the permit that its submitter has taken for it. */
    private Optional<Skip> byRefusal(TaskPath path) {
        if (signal.kind() != Signal.Kind.PERMIT
                || !(path.start() instanceof Expr.Invocation start)
                || lastBefore(start, Set.copyOf(signal.waits())) == null) {
            return Optional.empty();
        }
        boolean isGivenBack = signalling.stream().anyMatch(release -> release.routine() == start.routine());
        Search<Pool> pools = model.poolsOf(start);
        return Optional.of(new Skip(path, path.steps().get(0), start))
                .filter(skip -> !isGivenBack && !pools.isEmpty() && pools.every(this::refusesFirst));
    }

    /** With no more permits than slots, the semaphore is what keeps the pool from refusing. */
    private boolean refusesFirst(Pool pool) {
        Quantity permits = signal.creation().arguments.isEmpty()
                ? Quantity.UNKNOWN
                : model.values().number(Value.of(signal.creation().arguments.get(0)));
        return pool.settings().rejection() == Rejection.ABORT
                && pool.settings().queues().stream()
                        .allMatch(queue -> queue.capacity() != null
                                && permits.isAlways(
                                        ">",
                                        queue.capacity()
                                                .apply("+", pool.settings().max())));
    }

    /** A periodic task or a listener tries again, and other code may give the signal when the task does not. */
    private boolean hasFallback(TaskPath path) {
        Submission submission = Submission.at(model, Value.of(path.start()));
        if ((submission != null && submission.kind() == Submission.Kind.PERIODIC)
                || isInListener(path.steps().get(path.steps().size() - 1).routine())) {
            return true;
        }
        return signal.signals().stream()
                .anyMatch(other -> followsStage(other)
                        || (signal.kind() == Signal.Kind.FUTURE && comesFromElsewhere(other, path)));
    }

    private boolean isInListener(Node task) {
        Method around = task.enclosing(Method.class);
        return signal.kind() != Signal.Kind.PERMIT
                && around != null
                && around.enclosingType().isAnonymous()
                && signal.creation().routine().contains(around.enclosingType())
                && !roles.fits(around, TaskRole.RUNS);
    }

    /** Code that waits for the task's own future first learns of its failure there. */
    private boolean isAwaitedFirst(TaskPath path) {
        Submission submission = Submission.at(model, Value.of(path.start()));
        return submission != null
                && submission
                        .waits()
                        .any(first -> signal.waits().stream()
                                .allMatch(wait ->
                                        wait.routine() == first.call().routine() && first.call().end <= wait.start));
    }

    private boolean followsStage(Node call) {
        Node taker = (call instanceof Expr.MethodRef ? call : call.routine()).parent();
        return roles.fits(taker, TaskRole.RECOVERS) || roles.fits(taker, TaskRole.OBSERVES_FAILURE);
    }

    /** What the submitter does when the task is refused is no help once it runs. */
    private boolean comesFromElsewhere(Node call, TaskPath path) {
        return call.routine() != path.start().routine()
                && paths.stream()
                        .noneMatch(other ->
                                other.start() == path.start() && other.steps().get(0) == call);
    }

    /** The skip that is nearest to the signal, unless a caller on the way makes up for it. */
    private Optional<Skip> skipOn(TaskPath path) {
        List<Node> steps = path.steps();
        Set<Node> taking = new HashSet<>();
        if (signal.kind() == Signal.Kind.PERMIT) {
            taking.addAll(signal.waits());
            signal.waits().forEach(wait -> TaskPath.to(model, wait).forEach(way -> taking.addAll(way.steps())));
        }
        Skip skip = null;
        boolean isOwed = true;
        for (Node step : steps) {
            if (step.routine() == signal.creation().routine()) {
                break; // The code that makes the signal owes it to nobody.
            } else if (skip != null && !flowAt(step).mayLeaveOnFailure(step, this::makesUp)) {
                skip = null;
                isOwed = false;
            }
            Node taken = lastBefore(step, taking);
            isOwed &= step == steps.get(0) || !isInBranch(step);
            Node cause = skip == null && isOwed ? causeBefore(step, taken).orElse(null) : null;
            skip = cause != null ? new Skip(path, step, cause) : skip;
            isOwed &= taken == null && isUnconditional(step);
        }
        return Optional.ofNullable(skip);
    }

    /** Only then does a caller's call stand for the signal. */
    private boolean isUnconditional(Node step) {
        return !isInBranch(step) && flowAt(step).guards(step).stream().allMatch(guard -> mentionsSignal(guard.test()));
    }

    private boolean isInBranch(Node step) {
        for (Node node = step; node != step.routine(); node = node.parent()) {
            if (node instanceof Stmt.Case
                    || node instanceof Stmt.Catch
                    || (node instanceof Stmt.If branch && !mentionsSignal(branch.condition))) {
                return true;
            }
        }
        return false;
    }

    /** After a failure, code that still decides whether to signal has not skipped it. */
    private boolean makesUp(Node step) {
        return settles(step) || (step instanceof Stmt.If && signalling.stream().anyMatch(step::contains));
    }

    private static @Nullable Node lastBefore(Node step, Set<Node> candidates) {
        return candidates.stream()
                .filter(candidate -> candidate.routine() == step.routine() && candidate.end <= step.start)
                .max(Comparator.comparingInt(candidate -> candidate.start))
                .orElse(null);
    }

    /** @param taken where the task itself takes the permit, if it does */
    private Optional<Node> causeBefore(Node step, @Nullable Node taken) {
        ControlFlow flow = flowAt(step);
        List<Guard> needed = taken == null
                ? List.of()
                : flow.guards(step).stream()
                        .filter(guard -> guard.test().contains(taken))
                        .toList();
        return flow.stepsAfter(taken == null ? step.routine() : taken, this::settles).stream()
                .filter(node ->
                        node instanceof Expr.Invocation || node instanceof Stmt.Return || node instanceof Stmt.Throw)
                .filter(node -> node.end <= step.end
                        && !settles(node)
                        && flow.guards(node).containsAll(needed))
                .sorted(Comparator.comparingInt(node -> node.end))
                .filter(node -> node instanceof Stmt ? leavesEarly(node, flow) : failsBefore(node, step, flow))
                .findFirst();
    }

    /** A task that has looked at the signal's state knows that it need not give it. */
    private boolean leavesEarly(Node exit, ControlFlow flow) {
        return flow.wayOut(exit, this::settles, any -> false).isPresent()
                && flow.guards(exit).stream().noneMatch(guard -> mentionsSignal(guard.test()));
    }

    private boolean failsBefore(Node call, Node step, ControlFlow flow) {
        Stmt.Catch handler = call.enclosing(Stmt.Catch.class);
        return (handler == null || !call.routine().contains(handler))
                && flow.mayFollow(call, step)
                && flow.mayLeaveOnFailure(call, this::makesUp)
                && !setsUpGuardedWork((Expr.Invocation) call)
                && mayThrow((Expr.Invocation) call);
    }

    /** A static call that is given none of the task's data, in front of a try statement that signals on failure. */
    private boolean setsUpGuardedWork(Expr.Invocation call) {
        return call.arguments.isEmpty()
                && call.parent() instanceof Stmt.Eval
                && call.target() instanceof Expr.Name
                && model.resolver().variable(call.target()) == null
                && call.routine().own(Stmt.Try.class).stream()
                        .anyMatch(attempt -> attempt.start > call.start
                                && signalling.stream()
                                        .anyMatch(given -> attempt.contains(given) && !attempt.body.contains(given)));
    }

    /** A lost permit stays lost for every later caller, so even the getter of a class that can't be seen counts. */
    private boolean mayThrow(Expr.Invocation call) {
        if (model.failures().isLogged(call)
                || (roles.is(call, EffectRole.INTERRUPTIBLE) && !roles.fits(call, TaskRole.WAITS))) {
            return false;
        }
        Type owner = model.resolver().callee(call).owner();
        return model.failures().mayThrow(Value.of(call))
                || (signal.kind() == Signal.Kind.PERMIT
                        && call instanceof Expr.Call
                        && call.enclosingLoop() != null
                        && !owner.isJdk()
                        && owner.declaration() == null
                        && !roles.isAny(call, EffectRole.LOGS, EffectRole.CANNOT_FAIL));
    }

    /** The step gives the signal, is sure to, or leaves it to other code. */
    private boolean settles(Node step) {
        if (step instanceof Stmt.Try attempt) {
            return attempt.cleanup != null && signalling.stream().anyMatch(attempt.cleanup::contains);
        } else if (step instanceof Expr.Lambda || step instanceof Expr.New || step instanceof Expr.MethodRef) {
            return mentionsSignal(step);
        }
        return step instanceof Expr.Call call
                && (signalling.contains(call)
                        || (!roles.is(call, EffectRole.LOGS)
                                && call.arguments.stream().anyMatch(this::isHandedOn)));
    }

    private boolean isHandedOn(Expr argument) {
        return holdsSignal(argument)
                || (argument instanceof Expr.Self && Submission.at(model, Value.of(argument.parent())) != null);
    }

    private boolean mentionsSignal(Node code) {
        return code.all(Expr.class).stream().anyMatch(this::holdsSignal);
    }

    private boolean holdsSignal(Expr read) {
        Variable variable = model.resolver().variable(read);
        return variable != null && signal.holders().contains(variable);
    }

    private ControlFlow flowAt(Node step) {
        return model.values().flowOf(step.routine());
    }
}
