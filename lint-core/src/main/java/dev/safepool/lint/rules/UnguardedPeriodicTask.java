package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.FailureEscape;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;

/** Finds periodic tasks that one exception ends for good. */
final class UnguardedPeriodicTask extends PeriodicTaskRule {
    @Override
    public RuleId id() {
        return RuleId.UNGUARDED_PERIODIC_TASK;
    }

    @Override
    void check(Submission submission, Context context, Findings findings) {
        Expr.Invocation call = submission.call();
        if (call.arguments.size() < 2) {
            return;
        }
        submission
                .forEachCaller()
                .first(concrete -> concrete.task().failureEscape().level() == FailureEscape.Level.EXPOSED
                        && concrete.waits().every(Submission.Wait::timed)
                        && !concrete.isWatched())
                .filter(exposed -> !survivesFailures(context.model(), call))
                .ifPresent(exposed ->
                        findings.add(complain(context, call, exposed.task().failureEscape())));
    }

    private static Violation complain(Context context, Expr.Invocation call, FailureEscape escape) {
        return Violation.at(call, "one exception ends this periodic task for good, and nothing reports it")
                .related(escape.cause(), "this can throw, and nothing catches it")
                .suggest(() -> context.replacements().guarded(call));
    }

    /** A scheduler that overrides the method may guard the task itself. */
    private static boolean survivesFailures(Model model, Expr.Invocation call) {
        Search<Pool> pools = model.poolsOf(call);
        return model.resolver().callee(call).method() != null
                || (!pools.isEmpty()
                        && pools.every(pool -> pool.overrides(TaskRole.SCHEDULES_PERIODIC)
                                || !pool.usage()
                                        .calls(PoolRole.KEEPS_PERIODIC_ALIVE)
                                        .isEmpty()));
    }
}
