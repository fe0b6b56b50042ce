package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Inventory;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import org.jspecify.annotations.Nullable;

/** Finds a maximum size that has no effect, because the queue never fills. */
final class UnreachableMaxThreads extends OverloadRule {

    @Override
    public RuleId id() {
        return RuleId.UNREACHABLE_MAX_THREADS;
    }

    @Override
    String consequence() {
        return "";
    }

    @Override
    String failureOnceLoadGrows() {
        return "Its tasks still share only the core threads, however high the maximum is.";
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        PoolSettings settings = pool.settings();
        Value maxSize = settings.get(Setting.MAX);
        if (maxSize == null
                || pool.kind().isScheduler()
                || pool.kind().isForkJoin()
                || settings.hasLaterMaximum()
                || !settings.queues().stream()
                        .allMatch(queue -> (queue.isUnbounded() || queue.isVast()) && !queue.overridesOffer())
                || settings.hasOneSize()
                || settings.growsBeforeQueueing()) {
            return null;
        }
        Quantity reached = settings.core().apply("max", Quantity.of(1));
        Quantity max = settings.max();
        for (Quantity later : settings.laterCoreSizes()) {
            if (!later.isAlways("<", max)) {
                return null;
            }
            reached = reached.apply("max", later);
        }
        int cpus = max.apply(">", reached).firstCpusWhereTrue();
        if (cpus == 0 && (max.isAlways("<=", reached) || settings.sizesComeFromCallers())) {
            return null;
        }
        Value coreSize = settings.get(Setting.CORE);
        String sizes = cpus > 0 && max.isConstant() && reached.isConstant()
                ? " never grows past " + Inventory.describe(reached) + " of its " + Inventory.describe(max) + " threads"
                : " never grows past "
                        + (coreSize == null || reached.is(1) ? "one thread" : Phrases.quote(coreSize.node()))
                        + " towards " + Phrases.quote(maxSize.node());
        PoolQueue queue = settings.queues().get(0);
        return Violation.at(
                        pool.site(),
                        Phrases.pool(pool) + sizes
                                + ": it adds threads only when its queue is full, and the queue has no bound")
                .graded(cpus > 0 ? Severity.ERROR : Severity.WARNING)
                .related(queue.api() == null ? null : queue.origin(), "queue created here")
                .suggest(() -> context.replacements().withReachableMaximum(pool));
    }
}
