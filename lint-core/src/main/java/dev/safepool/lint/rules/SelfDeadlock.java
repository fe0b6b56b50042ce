package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.TaskApi;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds tasks that hold a thread while they wait for work that needs a thread of the same pool. */
final class SelfDeadlock implements Rule {

    @Override
    public RuleId id() {
        return RuleId.SELF_DEADLOCK;
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (Pool pool : model.pools()) {
            if (!makesTasksWait(pool)) {
                continue;
            }
            for (Submission outer : pool.usage().submissions()) {
                for (Submission inner : pool.usage().submissionsBy(outer.task())) {
                    Node wait = endlessWait(model, pool.usage().stepsOf(outer.task()), inner);
                    if (wait != null) {
                        findings.accept(complain(pool, outer, inner, wait));
                    }
                }
            }
        }
    }

    /** With a hand-off, work that finds no thread is refused or run by its submitter, and never waits. */
    private static boolean makesTasksWait(Pool pool) {
        return !pool.kind().isForkJoin()
                && !pool.settings().core().mayBeUnlimited()
                && !pool.settings().queues().stream().allMatch(queue -> queue.isHandOff() || queue.overridesOffer())
                && (!pool.settings().max().mayBeUnlimited() || pool.settings().mayQueueWithoutBound());
    }

    /** The task's first wait for the inner work, if it has no time-out. After that wait, the work is done. */
    private static @Nullable Node endlessWait(Model model, List<Value> steps, Submission inner) {
        List<Submission.Wait> waits = inner.waits();
        boolean submitted = false;
        for (Value step : steps) {
            submitted |= step.node() == inner.call();
            for (Submission.Wait wait : submitted ? waits : List.<Submission.Wait>of()) {
                if (wait.call() == step.node()) {
                    return wait.timed() ? null : wait.call();
                }
            }
            if (submitted
                    && step.node() instanceof Expr.Call call
                    && call.arguments.isEmpty()
                    && waitsOnSignal(model, step, inner)) {
                return call;
            }
        }
        return null;
    }

    private static boolean waitsOnSignal(Model model, Value wait, Submission inner) {
        Resolver resolver = model.resolver();
        if (resolver.is(wait.node(), TaskApi.COMPLETION_WAIT)) {
            return shareReceiver(model, wait, new Value(inner.call(), inner.frame()));
        }
        if (!resolver.is(wait.node(), TaskApi.SIGNAL_WAITS)) {
            return false;
        }
        return receivers(model, wait).stream().anyMatch(inner.task()::isMadeBy)
                || inner.task().steps().stream()
                        .anyMatch(
                                step -> resolver.is(step.node(), TaskApi.SIGNALS) && shareReceiver(model, wait, step));
    }

    private static boolean shareReceiver(Model model, Value one, Value other) {
        List<Node> origins = receivers(model, one);
        return receivers(model, other).stream().anyMatch(origins::contains);
    }

    private static List<Node> receivers(Model model, Value call) {
        Expr target = ((Expr.Invocation) call.node()).target();
        return target == null
                ? List.of()
                : model.values().origins(target, call.frame()).stream()
                        .map(Value::node)
                        .toList();
    }

    private static Violation complain(Pool pool, Submission outer, Submission inner, Node wait) {
        String when = pool.settings().max().is(1)
                ? "its only thread is the one that waits"
                : "once every thread waits like this, none is left to run it";
        return Violation.at(
                        wait,
                        "a task of " + Phrases.pool(pool.heldView())
                                + " waits here for work that it gave to the same pool; " + when)
                .related(outer.call(), "the waiting task is submitted here")
                .related(inner.call(), "the work that it waits for is submitted here")
                .related(pool.holder(), "the pool is made here")
                .advise("run the inner work directly or on another pool, or compose futures instead of waiting", "");
    }
}
