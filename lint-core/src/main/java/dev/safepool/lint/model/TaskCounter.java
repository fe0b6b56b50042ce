package dev.safepool.lint.model;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts runs within the life of one pool, to tell how many tasks it can hold at once. */
final class TaskCounter extends RunCounter {
    private final Pool pool;
    private final List<Submission> submissions;
    private final @Nullable Variable home;
    private final Set<Submission> beingCounted = new HashSet<>();

    /** The code that gives a task its successor. */
    private final Set<Node> successions = new HashSet<>();

    TaskCounter(Pool pool) {
        super(pool.model);
        this.pool = pool;
        this.submissions = pool.usage().submissions().all();
        this.home = pool.usage().keptIn().map(use -> (Variable) use.node()).orElse(null);
    }

    /** A task that only leaves one successor when it ends adds nothing. */
    Count tasks() {
        return sum(submissions, this::tasksOf);
    }

    private Count tasksOf(Submission submission) {
        if (!beingCounted.add(submission)) {
            return Count.SUCCESSION;
        }
        Expr.Invocation call = submission.call();
        Count count = submission.kind() == Submission.Kind.BATCH && !call.arguments.isEmpty()
                ? Loops.size(model, call.arguments.get(0)).map(Count::of).orElse(Count.MANY)
                : Count.ONE;
        Node code = call;
        for (Frame run = submission.frame();
                run.call() != null && run.routine() == code.routine() && !isWhereMade(code);
                run = run.caller()) {
            count = count.repeated(roundsAround(code, null));
            code = Objects.requireNonNull(run.call());
        }
        count = count.isMany()
                ? count
                : (code instanceof Expr.MethodRef reference ? runsOfFunction(reference) : runsOf(code)).repeated(count);
        beingCounted.remove(submission);
        return count;
    }

    private boolean isWhereMade(Node code) {
        return pool.provision().isEmpty() && code.routine() == pool.holder().routine();
    }

    @Override
    Count runsOf(Node code) {
        if (isWhereMade(code) && model.values().flowOf(code.routine()).alwaysPrecedes(pool.holder(), code)) {
            return roundsAround(code, pool.holder());
        } else if (isWhereMade(code) && !isKeptByMaker()) {
            return roundsAround(code, null);
        }
        Count count = super.runsOf(code);
        if (count.isSuccession()) {
            ControlFlow flow = model.values().flowOf(code.routine());
            successions.add(code);
            if (successions.stream()
                    .anyMatch(other -> other != code
                            && other.routine() == code.routine()
                            && followsWithoutFailure(flow, code, other))) {
                return Count.MANY;
            }
        }
        return count;
    }

    /** A handler that tries again does so in place of the call that failed. */
    private static boolean followsWithoutFailure(ControlFlow flow, Node one, Node other) {
        return one.enclosing(Stmt.Catch.class) == other.enclosing(Stmt.Catch.class)
                && (flow.mayFollow(one, other) || flow.mayFollow(other, one));
    }

    @Override
    Count roundsOf(Stmt loop, Node code) {
        Count rounds = super.roundsOf(loop, code);
        if (picksPoolAnew(loop, code)) {
            return Count.ONE;
        }
        return rounds.isMany() && goesRoundOnceForEachThread(loop) ? Count.ONE_FOR_EACH_THREAD : rounds;
    }

    /** As {@code pools[i].execute(task)} does, where {@code i} is the loop's counter. */
    private boolean picksPoolAnew(Stmt loop, Node code) {
        Expr target = code instanceof Expr.Call call && Submission.at(model, new Value(call, Frame.NONE)) != null
                ? call.target()
                : null;
        Variable picker = model.resolver().variable(target instanceof Expr.Index element ? element.index : target);
        return picker != null && picker.parent() == loop;
    }

    private boolean goesRoundOnceForEachThread(Stmt loop) {
        Value threads = pool.settings().get(Setting.CORE);
        if (threads == null) {
            return false;
        }
        Values values = model.values();
        Expr limit = Loops.limit(model, loop);
        if (limit != null) {
            return values.same(threads, new Value(limit, Frame.NONE));
        }
        List<Value> sizes = values.origins(threads);
        Expr measured = sizes.size() == 1 ? Loops.measured(model, sizes.get(0).node()) : null;
        return measured != null
                && loop instanceof Stmt.ForEach each
                && values.same(new Value(measured, sizes.get(0).frame()), new Value(each.iterable, Frame.NONE));
    }

    @Override
    Count runsOfRoutine(Node routine) {
        List<Submission> running = pool.usage().workload().running(routine).stream()
                .filter(submission -> submission.mayGoTo(pool))
                .toList();
        if (running.isEmpty()) {
            return super.runsOfRoutine(routine);
        }
        Count asTask = sum(
                running,
                submission -> submission.kind() == Submission.Kind.PERIODIC ? Count.MANY : tasksOf(submission));
        boolean calledToo = routine instanceof Method method && !roles.fits(method, TaskRole.RUNS);
        return calledToo && !asTask.isMany() ? asTask.plus(super.runsOfRoutine(routine)) : asTask;
    }

    /** What this pool runs is counted as its task. */
    @Override
    Count runsOfFunction(Expr function) {
        boolean isOwnTask = function instanceof Expr.MethodRef
                && submissions.stream().anyMatch(submission -> submission.call() == function.parent());
        return isOwnTask ? Count.NONE : super.runsOfFunction(function);
    }

    @Override
    Count runsOfMethod(Method method) {
        return roles.is(method, LifecycleRole.STARTS) && isOwner(method.enclosingType())
                ? Count.ONE
                : super.runsOfMethod(method);
    }

    @Override
    Count objectsOf(TypeDecl type) {
        return isOwner(type) ? Count.ONE : super.objectsOf(type);
    }

    /** Whether each object of the class makes such a pool for itself. */
    private boolean isOwner(TypeDecl type) {
        return home != null && !home.isStatic() && isKeptByMaker() && isA(type, home.enclosingType());
    }

    private boolean isKeptByMaker() {
        return home != null
                && (home.isStatic() || isA(pool.holder().enclosingType().named(), home.enclosingType()));
    }

    private boolean isA(TypeDecl type, TypeDecl base) {
        return model.resolver().types().isA(Type.of(type), base.qualifiedName());
    }
}
