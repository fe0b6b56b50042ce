package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.tree.Expr;
import java.util.List;
import java.util.function.Consumer;

/** Finds schedulers that keep cancelled tasks until their delay has passed. */
final class CancelledTaskRetention implements Rule {

    @Override
    public RuleId id() {
        return RuleId.CANCELLED_TASK_RETENTION;
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        for (Pool pool : context.model().pools()) {
            boolean keepsCancelled = pool.kind().isJdkScheduler() || pool.kind() == PoolKind.SPRING_SCHEDULER;
            if (!keepsCancelled || removesCancelled(context.model(), pool)) {
                continue;
            }
            for (Submission submission : pool.usage().submissions()) {
                for (Use use :
                        submission.kind() == Submission.Kind.DELAYED ? submission.futureUses() : List.<Use>of()) {
                    if (use.kind() == Use.Kind.CALLED && use.node().name().equals("cancel")) {
                        findings.accept(Violation.at(
                                        pool.holder(),
                                        Phrases.pool(pool.heldView())
                                                + " keeps each cancelled task in its queue until the task's delay has passed")
                                .related(submission.call(), "scheduled here")
                                .related(use.node(), "cancelled here")
                                .advise(
                                        "use a SafeScheduler, which frees a cancelled task at once, or set the policy on a ScheduledThreadPoolExecutor",
                                        Phrases.variable(pool) + ".setRemoveOnCancelPolicy(true);"));
                    }
                }
            }
        }
    }

    private static boolean removesCancelled(Model model, Pool pool) {
        for (Use use : pool.usage().calls("setRemoveOnCancelPolicy", "purge", "remove")) {
            List<Expr> arguments = ((Expr.Invocation) use.node()).arguments;
            if (arguments.isEmpty()
                    || !model.values()
                            .number(new Value(arguments.get(0), use.frame()))
                            .is(0)) {
                return true;
            }
        }
        return false;
    }
}
