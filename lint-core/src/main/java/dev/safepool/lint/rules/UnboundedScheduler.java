package dev.safepool.lint.rules;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import org.jspecify.annotations.Nullable;

/** Finds the JDK's schedulers, none of which can bound its queue. */
final class UnboundedScheduler extends OverloadRule {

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
        return Violation.at(pool.site(), Phrases.pool(pool) + " queues delayed tasks without limit")
                .suggest(() -> context.replacements().bounded(pool));
    }

    @Override
    String consequence() {
        return "overload can exhaust the heap";
    }

    @Override
    String failureOnceLoadGrows() {
        return "Once other code schedules tasks on it, nothing keeps its queue from growing until the heap runs out.";
    }

    @Override
    Severity severityWithFixedLoad() {
        return Severity.NOTE;
    }

    /** A periodic task holds one place in the queue however long it runs, so only an open load can pile them up. */
    @Override
    Violation weigh(Violation violation, Pool outermost) {
        boolean onlyPeriodic = outermost.load().level() == LoadLevel.UNKNOWN
                && Search.answer(() -> runsOnlyPeriodicTasks(outermost)).soFar().contains(true);
        return onlyPeriodic
                ? violation
                        .under(LoadLevel.UNKNOWN, "; it is seen to run only periodic tasks")
                        .graded(Severity.NOTE)
                        .failsBy(failureOnceLoadGrows())
                : super.weigh(violation, outermost);
    }

    private static boolean runsOnlyPeriodicTasks(Pool pool) {
        Search<Submission> submissions = pool.usage().submissions();
        return !submissions.isEmpty()
                && !pool.usage().escapes()
                && submissions.every(submission -> submission.kind() == Submission.Kind.PERIODIC);
    }
}
