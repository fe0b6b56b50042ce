package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Workload;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds tasks that hold a thread while they wait for work that needs a thread of the same pool. */
final class SelfDeadlock extends PoolRule {
    @Override
    public RuleId id() {
        return RuleId.SELF_DEADLOCK;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        OwnEndWait.check(context.model(), pool, findings);
        boolean mayQueue = makesTasksWait(pool)
                || (!pool.isAsWritten() && pool.variants().stream().anyMatch(SelfDeadlock::makesTasksWait));
        if (mayQueue && !pool.usage().staysWithMaker()) {
            pool.usage()
                    .workload()
                    .awaitedNestedIn(pool)
                    .forEach(nested -> endlessWait(context.model(), nested)
                            .ifPresent(wait -> findings.add(complain(pool, nested, wait))));
        }
    }

    /** With a hand-off, work that finds no thread is refused or run by its submitter, and never waits. */
    private static boolean makesTasksWait(Pool pool) {
        if (pool.settings().blocksAtLimit()) {
            return pool.settings().get(Setting.MAX) != null
                    && !pool.settings().max().mayBeUnlimited();
        }
        return !pool.kind().isForkJoin()
                && !pool.settings().core().mayBeUnlimited()
                && !pool.settings().queues().stream().allMatch(queue -> queue.isHandOff() || queue.overridesOffer())
                && (!pool.settings().max().mayBeUnlimited() || pool.settings().mayQueueWithoutBound());
    }

    /** The task's first wait for the inner work, if it has no time-out. After that wait, the work is done. */
    private static Optional<Value> endlessWait(Model model, Workload.Nested nested) {
        Submission inner = nested.inner();
        List<Submission.Wait> waits =
                inner.waits().filter(wait -> !isOnlyIfDone(model, wait.call())).all();
        List<Value> goals = new ArrayList<>(List.of(inner.value()));
        waits.forEach(wait -> goals.add(Value.of(wait.call())));
        boolean submitted = false;
        for (Value step : nested.outer()
                .task()
                .stepsTowards(() -> model.calls().to(goals))
                .all()) {
            submitted |= step.node() == inner.call();
            for (Submission.Wait wait : submitted ? waits : List.<Submission.Wait>of()) {
                if (wait.call() == step.node()) {
                    return wait.timed() ? Optional.empty() : Optional.of(step);
                }
            }
            if (submitted
                    && step.node() instanceof Expr.Call call
                    && call.arguments.isEmpty()
                    && waitsOnSignal(model, step, inner)) {
                return Optional.of(step);
            }
        }
        return Optional.empty();
    }

    /** A look at whether the work is done, and a wait that is made only if it is. A loop that polls is neither. */
    private static boolean isOnlyIfDone(Model model, Expr.Invocation call) {
        Roles roles = model.roles();
        if (roles.fits(call, TaskRole.TESTS_DONE)) {
            return !(call.enclosingLoop() instanceof Stmt.Loop);
        }
        return model.values().flowOf(call.routine()).guards(call).stream()
                .flatMap(guard -> guard.parts().stream())
                .anyMatch(guard -> guard.outcome() && roles.fits(guard.test(), TaskRole.TESTS_DONE));
    }

    private static boolean waitsOnSignal(Model model, Value wait, Submission inner) {
        Roles roles = model.roles();
        if (roles.is(wait.node(), TaskRole.TAKES_COMPLETED)) {
            return !Collections.disjoint(nodes(receivers(model, wait)), nodes(receivers(model, inner.value())));
        }
        for (Value awaited :
                roles.is(wait.node(), TaskRole.AWAITS_SIGNAL) ? receivers(model, wait) : List.<Value>of()) {
            if (inner.task().isMadeBy(awaited.node())
                    || inner.task()
                            .runsAny(model.callsOn(awaited)
                                    .filter(call -> roles.fits(call, TaskRole.SIGNALS))
                                    .all())) {
                return true;
            }
        }
        return false;
    }

    private static List<Value> receivers(Model model, Value call) {
        Expr target = ((Expr.Invocation) call.node()).target();
        return target == null ? List.of() : model.values().origins(target, call.frame());
    }

    private static List<Node> nodes(List<Value> values) {
        return values.stream().map(Value::node).toList();
    }

    /** The wait, or if it is in a class that submits and waits for whatever task it is given, the call into that class. */
    private static Node placeOf(Value wait, Submission inner) {
        TypeDecl helper = wait.node().enclosingType();
        if (inner.call().enclosingType() != helper
                || inner.task().runs().stream().anyMatch(run -> helper.contains(run.routine()))) {
            return wait.node();
        }
        return wait.frame().wayTo(wait.node()).stream()
                .map(Value::node)
                .filter(call -> !helper.contains(call))
                .findFirst()
                .orElse(wait.node());
    }

    private static Violation complain(Pool pool, Workload.Nested nested, Value wait) {
        String when = pool.settings().max().is(1)
                ? "its only thread is the one that waits"
                : "once every thread waits like this, none is left to run it";
        return Violation.at(
                        placeOf(wait, nested.inner()),
                        "a task of " + Phrases.pool(pool.heldView())
                                + " waits here for work that it gave to the same pool; " + when)
                .failsBy(
                        pool.settings().max().is(1)
                                ? "The inner work is queued behind the task that waits for it, so the first such task stops the pool for good."
                                : "Under light load a thread is free for the inner work. Once all threads run such tasks, each waits for work that is queued behind it, and the pool stops for good.")
                .related(wait.node(), "the helper waits here")
                .related(nested.outer().call(), "the waiting task is submitted here")
                .related(nested.inner().call(), "the work that it waits for is submitted here")
                .related(pool.holder(), "the pool is made here")
                .advise("run the inner work directly or on another pool, or compose futures instead of waiting", "");
    }
}
