package dev.safepool.lint.load;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Bound.Basis;
import dev.safepool.lint.load.Bound.Measure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What takes a submission's tasks away as fast as it adds them: a wait, a permit or a busy flag. */
final class Pacing {
    private final Model model;
    private final Roles roles;
    private final Life life;
    private final TripCounts trips;
    private final Submission submission;

    /** The submission, and each call that is known to lead to it. */
    private final List<Value> way;

    Pacing(Life life, TripCounts trips, Submission submission) {
        this.model = life.pool().model();
        this.roles = model.roles();
        this.life = life;
        this.trips = trips;
        this.submission = submission;
        this.way = submission.frame().wayTo(submission.call());
    }

    /** A flag or a permit that the submitter takes, and that is given back only once the task has begun. */
    Optional<Bound> byToken() {
        for (Value step : way) {
            for (Flag flag : Flag.guarding(model, step.node())) {
                if (flag.clearings().stream().allMatch(write -> isInTask(write) || !isOfSubmitter(write, step))) {
                    return Optional.of(Bound.assumed(1));
                }
            }
            ControlFlow flow = model.values().flowOf(step.node().routine());
            for (Expr.Call take : step.node().routine().own(Expr.Call.class)) {
                Variable permits = model.resolver().variable(take.target());
                if (permits != null
                        && model.resolver().isA(permits, Types.SEMAPHORE)
                        && roles.isAny(take, TaskRole.TAKES_PERMIT, EffectRole.BLOCKS)
                        && take.enclosingLoop() == step.node().enclosingLoop()
                        && flow.alwaysPrecedes(take, step.node())
                        && step.node().routine().own(Expr.Call.class).stream()
                                .noneMatch(
                                        call -> roles.is(call, TaskRole.RETURNS_PERMIT) && isOfSubmitter(call, step))) {
                    return Optional.of(
                            Bound.oneFor(Measure.of("each permit of `" + permits.name() + "`"), Basis.ASSUMED));
                }
            }
        }
        return Optional.empty();
    }

    private boolean isInTask(Node code) {
        return submission.task().nearbySteps().any(step -> step.node().routine() == code.routine())
                || submission.task().runs().stream()
                        .anyMatch(run -> run.routine().contains(code));
    }

    /** The submitter may undo what it has done if the pool refuses the task, and its owner may when it stops. */
    private boolean isOfSubmitter(Node code, Value step) {
        Stmt.Catch handler = code.enclosing(Stmt.Catch.class);
        return code.routine() == step.node().routine()
                ? handler == null && model.values().flowOf(code.routine()).mayFollow(step.node(), code)
                : !model.lifetimes().stops(code.routine());
    }

    /** How many tasks one caller gives before it waits for them, if every caller does. */
    Optional<Bound> beforeWait() {
        Bound most = null;
        for (Submission each : submission.forEachTaker().all()) {
            Bound tasks = new Pacing(life, trips, each).beforeOwnWait();
            if (tasks == null || !tasks.isFinite()) {
                return Optional.empty();
            }
            most = most == null || tasks.growsWithData() ? tasks : most;
        }
        return Optional.ofNullable(most).map(Bound::assumed);
    }

    private @Nullable Bound beforeOwnWait() {
        Bound tasks = trips.ofBatch(submission.value());
        if (submission.kind() == Submission.Kind.BATCH || submission.kind() == Submission.Kind.PERIODIC) {
            return submission.kind() == Submission.Kind.BATCH
                            && submission.call().arguments.size() == 1
                    ? tasks
                    : null;
        }
        List<Node> waits = waits();
        for (Value step : way) {
            for (Value code = step; code != null; code = visitAround(code)) {
                Node submits = code.node();
                Optional<Node> wait =
                        waits.stream().filter(later -> follows(later, submits)).findFirst();
                tasks = tasks.times(code.equals(step) ? Bound.proven(1) : trips.ofVisit(code))
                        .times(trips.around(code, wait.orElse(null)));
                if (wait.isPresent()) {
                    return tasks;
                }
            }
        }
        return null;
    }

    /** The call such as {@code forEach} that runs the function around the code. */
    private @Nullable Value visitAround(Value code) {
        Node function = code.node() instanceof Expr.MethodRef
                ? code.node()
                : code.node().routine();
        return function instanceof Expr && roles.is(function.parent(), ContainerRole.RUNS_AT_ONCE)
                ? new Value(function.parent(), code.frame())
                : null;
    }

    /** The waits without a time-out for its future or its signal, and any for the end of a local pool, with the calls to them. */
    private List<Node> waits() {
        List<Value> waits = new ArrayList<>();
        submission
                .waits()
                .filter(wait -> !wait.timed())
                .forEach(wait -> waits.add(new Value(wait.call(), wait.frame())));
        if (life.home() == null) {
            life.pool()
                    .usage()
                    .uses()
                    .all()
                    .filter(use -> use.kind() == Use.Kind.CLOSED || endsPool(use.node()))
                    .forEach(use -> waits.add(use.value()));
        }
        Predicate<Expr.Call> isForSignal = call -> roles.is(call, TaskRole.TAKES_COMPLETED)
                || (call.arguments.isEmpty()
                        && roles.is(call, TaskRole.AWAITS_SIGNAL)
                        && model.resolver().isA(Objects.requireNonNullElse(call.target(), call), Types.LATCH));
        for (Value step : way) {
            for (Value code = step; code != null; code = visitAround(code)) {
                code.node().routine().own(Expr.Call.class).stream()
                        .filter(isForSignal)
                        .forEach(call -> waits.add(Value.of(call)));
            }
        }
        List<Node> places = new ArrayList<>();
        for (Value wait : waits) {
            for (Value step : wait.frame().wayTo(wait.node())) {
                for (Value code = step; code != null; code = visitAround(code)) {
                    places.add(code.node());
                }
            }
        }
        return places;
    }

    private boolean endsPool(Node call) {
        return roles.fits(call, PoolRole.AWAITS_TERMINATION)
                || roles.fits(call, PoolRole.DRAINS)
                || roles.fits(call, PoolRole.TESTS_TERMINATION)
                || roles.is(call, PoolRole.SHUTS_DOWN_ARGUMENT);
    }

    /** A resource is closed at the end of its block. A wait under a condition of its own may be left out. */
    private static boolean follows(Node wait, Node submits) {
        if (wait.routine() != submits.routine() || (wait.end <= submits.start && !(wait instanceof Variable))) {
            return false;
        }
        for (Node node = wait; !node.contains(submits); node = node.parent()) {
            if (node.parent() instanceof Stmt.If branch
                    && node != branch.condition
                    && (branch.contains(submits)
                            ? !branch.condition.contains(submits)
                            : wait.enclosingLoop() == submits.enclosingLoop() && !testsForNull(branch))) {
                return false;
            }
        }
        return true;
    }

    private static boolean testsForNull(Stmt.If branch) {
        return branch.condition.own(Expr.Literal.class).stream().anyMatch(literal -> literal.value == null);
    }

    /** Whether the task is a worker's loop, which goes on until its object is stopped. Nobody starts one for each piece of work. */
    boolean isLifelong() {
        return model.calls()
                .from(submission.task().runs())
                .nearby()
                .any(step -> step.node().enclosingLoop() instanceof Stmt.Loop loop
                        && step.frame().caller().call() == null
                        && runsUntilStopped(loop));
    }

    private boolean runsUntilStopped(Stmt.Loop loop) {
        Expr condition = loop.condition;
        if (loop.enclosingLoop() != null || !loop.updates.isEmpty()) {
            return false;
        } else if (condition == null || condition instanceof Expr.Literal) {
            return loop.body.own(Stmt.class).stream()
                    .noneMatch(exit -> (exit instanceof Stmt.Return
                                    || (exit instanceof Stmt.Jump jump && jump.isBreak && jump.target() == loop))
                            && exit.enclosing(Stmt.Catch.class) == null);
        }
        return new Guard(condition, true)
                .parts().stream()
                        .allMatch(part -> !(part.test() instanceof Expr.Binary)
                                && part.test().own(Expr.class).stream().allMatch(this::isStateOfOwner));
    }

    private boolean isStateOfOwner(Expr part) {
        Variable variable = model.resolver().variable(part);
        return part instanceof Expr.Call call
                ? call.arguments.isEmpty()
                        && !roles.fits(call, ContainerRole.KEEPS_ELEMENTS)
                        && !roles.fits(call, ContainerRole.MAY_GIVE_ENTRY)
                : variable == null || variable.isField();
    }
}
