package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Bound;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolNames;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds handlers that drop a task without telling whoever submitted it. */
final class SilentRejection extends CreationRule {

    @Override
    public RuleId id() {
        return RuleId.SILENT_REJECTION;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(PoolRole.SETS_HANDLER);
    }

    @Override
    public void check(Context context, Findings findings) {
        super.check(context, findings);
        for (Expr.Invocation setter : context.model().callsOf(PoolRole.SETS_HANDLER)) {
            findings.examine(setter, () -> checkSetter(setter, context, findings));
        }
    }

    private static void checkSetter(Expr.Invocation setter, Context context, Findings findings) {
        Model model = context.model();
        Rejection rejection = setter.arguments.size() == 1
                ? Rejection.of(model, Value.of(setter.arguments.get(0)))
                : Rejection.UNKNOWN;
        if (rejection.isSilent()) {
            List<Pool> pools = model.poolsOf(setter).all();
            findings.add(complain(setter, "`" + Phrases.receiver(setter) + "`", rejection, pools)
                    .suggest(() -> context.replacements()
                            .loud(
                                    setter,
                                    rejection,
                                    pools.isEmpty()
                                            ? PoolNames.near(setter)
                                            : pools.get(0).name())));
        }
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        Value handler = pool.settings().get(Setting.HANDLER);
        Rejection rejection = pool.settings().rejection();
        if (handler == null || !rejection.isSilent()) {
            return null;
        } else if (context.model().roles().is(handler.node().parent(), PoolRole.SETS_HANDLER)
                && Rejection.of(context.model(), Value.of(handler.node())).isSilent()) {
            return null; // It is reported at the setter.
        }
        return complain(
                        pool.site(),
                        Phrases.pool(pool),
                        rejection,
                        pool.outermost().all())
                .suggest(() -> context.replacements().loud(pool));
    }

    private static Violation complain(Node site, String pool, Rejection rejection, List<Pool> pools) {
        boolean neverFull = !pools.isEmpty()
                && pools.stream()
                        .flatMap(candidate -> candidate.settings().queues().stream())
                        .allMatch(PoolQueue::isUnbounded);
        String when = neverFull ? " once it is shut down" : " when it is full";
        String loss = switch (rejection) {
            case DISCARD_OLDEST -> (neverFull ? " drops new tasks" : " drops its oldest task") + " in silence" + when;
            case EMPTY -> " has a handler that does nothing, so it drops tasks in silence" + when;
            case ONLY_LOGS -> " has a handler that only logs, so the submitter never learns that its task was dropped";
            default -> " drops new tasks in silence" + when;
        };
        String dropped = neverFull
                ? "A task that arrives after the shutdown never runs."
                : rejection == Rejection.DISCARD_OLDEST
                        ? "Under load, a task that was accepted earlier is taken out of the queue, and never runs."
                        : "Under load, a task that finds the pool full never runs.";
        // A SafePool cancels the future of a task that the JDK's policies drop.
        Optional<Submission.Wait> wait = Search.complete(pools)
                .filter(candidate -> !candidate.kind().isSafePool()
                        || rejection == Rejection.EMPTY
                        || rejection == Rejection.ONLY_LOGS)
                .flatMap(candidate -> candidate.usage().submissions())
                .flatMap(Submission::waits)
                .first(candidate -> !candidate.onlyLimits());
        boolean isHarmless = !pools.isEmpty()
                && pools.stream()
                        .allMatch(each -> neverFull ? getsNothingLate(each) : keepsOnlyNewest(each, rejection));
        return wait.isEmpty()
                ? Violation.at(site, pool + loss)
                        .graded(isHarmless ? Severity.NOTE : Severity.WARNING)
                        .failsBy(dropped + " The submitter is told nothing, and goes on as if the work were done.")
                : Violation.at(site, pool + loss + "; a dropped task's future never completes, and is awaited")
                        .failsBy(
                                dropped
                                        + " Its future is neither completed nor cancelled, so whoever waits for it hangs, or sits out a time-out.")
                        .graded(Severity.ERROR)
                        .related(wait.get().call(), "awaited here");
    }

    /** All its tasks come while it is set up. */
    private static boolean getsNothingLate(Pool pool) {
        Bound tasks = Loads.on(pool).backlog();
        return tasks instanceof Bound.Constant && !tasks.isAtMost(0);
    }

    /** One thread, one slot and the oldest task dropped is the idiom for "the newest wins". */
    private static boolean keepsOnlyNewest(Pool pool, Rejection rejection) {
        return rejection == Rejection.DISCARD_OLDEST
                && pool.settings().max().is(1)
                && pool.settings().queues().stream()
                        .allMatch(queue ->
                                queue.capacity() != null && queue.capacity().is(1));
    }
}
