package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;

/** Finds schedulers that keep cancelled tasks until their delay has passed. */
final class CancelledTaskRetention extends PoolRule {
    @Override
    public RuleId id() {
        return RuleId.CANCELLED_TASK_RETENTION;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();
        boolean keepsCancelled = pool.kind().isJdkScheduler() || pool.kind() == PoolKind.SPRING_SCHEDULER;
        if (!keepsCancelled || pool.usage().calls(PoolRole.REMOVES_CANCELLED).any(use -> isSwitchedOn(model, use))) {
            return;
        }
        pool.usage()
                .workload()
                .ofKind(Submission.Kind.DELAYED, pool)
                .filter(submission -> submission.call().arguments.stream()
                        .noneMatch(when -> model.resolver().isA(when, SpringTypes.TRIGGER)))
                .forEach(submission -> submission
                        .futureUses()
                        .first(use -> use.kind() == Use.Kind.CALLED
                                && model.roles().fits(use.node(), TaskRole.CANCELS)
                                && !isPurged(model, pool, use.node()))
                        .ifPresent(cancel -> findings.add(Violation.at(
                                        pool.holder(),
                                        Phrases.pool(pool.heldView())
                                                + " keeps each cancelled task in its queue until the task's delay has passed")
                                .related(submission.call(), "scheduled here")
                                .related(cancel.node(), "cancelled here")
                                .suggest(() -> context.replacements().removingCancelled(pool)))));
    }

    private static boolean isSwitchedOn(Model model, Use removal) {
        List<Expr> arguments = ((Expr.Invocation) removal.node()).arguments;
        return arguments.isEmpty()
                || !model.values()
                        .number(new Value(arguments.get(0), removal.frame()))
                        .is(0);
    }

    /** A shutdown clears the cancelled tasks out. */
    private static boolean isPurged(Model model, Pool pool, Node cancel) {
        return pool.usage()
                .shutdowns()
                .map(Use::outermostCall)
                .any(shutdown -> shutdown.routine() == cancel.routine()
                        && model.values().flowOf(cancel.routine()).mayFollow(cancel, shutdown));
    }
}
