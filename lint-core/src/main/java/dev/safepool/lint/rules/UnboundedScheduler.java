package dev.safepool.lint.rules;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import org.jspecify.annotations.Nullable;

/** Finds the JDK's and Spring's schedulers, none of which can bound its queue. */
final class UnboundedScheduler extends OverloadRule {

    @Override
    public RuleId id() {
        return RuleId.UNBOUNDED_SCHEDULER;
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        if (!(pool.kind().isJdkScheduler() || pool.kind() == PoolKind.SPRING_SCHEDULER)
                || pool.isUnfinishedSubclass()
                || (pool.kind().isSpring() && pool.overrides(PoolRole.MAKES_QUEUE))) {
            return null;
        }
        boolean getsAsyncCalls = pool.usage().submissions().soFar().stream().anyMatch(Submission::isHandedOverByProxy);
        if (!getsAsyncCalls
                && pool.containerOrigin().filter(made -> !made.isLent()).isPresent()) {
            return null; // Spring's own holds one task for each job, and nobody wrote it.
        }
        return Violation.at(
                        pool.site(),
                        Phrases.pool(pool)
                                + (getsAsyncCalls
                                        ? " also gets the `@Async` calls, and queues them without limit"
                                        : " queues delayed tasks without limit"))
                .graded(getsAsyncCalls ? Severity.ERROR : Severity.WARNING)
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
        boolean onlyPeriodic = Loads.on(outermost).level() == LoadLevel.UNKNOWN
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
                && (!pool.usage().escapes() || submissions.every(Submission::isByContainer))
                && submissions.every(submission -> submission.kind() == Submission.Kind.PERIODIC);
    }
}
