package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import org.jspecify.annotations.Nullable;

/** Finds the JDK's schedulers, none of which can bound its queue. */
final class UnboundedScheduler extends CreationRule {

    @Override
    public RuleId id() {
        return RuleId.UNBOUNDED_SCHEDULER;
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        if (!pool.kind().isJdkScheduler() || pool.isUnfinishedSubclass()) {
            return null;
        }
        boolean onlyPeriodic = pool.outermost().every(UnboundedScheduler::runsOnlyPeriodicTasks);
        String message = onlyPeriodic
                ? " has a queue without limit, though it is seen to run only periodic tasks"
                : " queues delayed tasks without limit; overload can exhaust the heap";
        return Violation.at(pool.site(), Phrases.pool(pool) + message)
                .graded(onlyPeriodic ? Severity.NOTE : Severity.WARNING)
                .suggest(() -> context.replacements().bounded(pool));
    }

    private static boolean runsOnlyPeriodicTasks(Pool pool) {
        Search<Submission> submissions = pool.usage().submissions();
        return !submissions.isEmpty()
                && !pool.usage().escapes()
                && submissions.every(submission -> submission.kind() == Submission.Kind.PERIODIC);
    }
}
