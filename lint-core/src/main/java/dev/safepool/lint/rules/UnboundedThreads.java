package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import org.jspecify.annotations.Nullable;

/** Finds pools that start a thread for every task that has to wait. */
final class UnboundedThreads extends OverloadRule {

    @Override
    public RuleId id() {
        return RuleId.UNBOUNDED_THREADS;
    }

    @Override
    String consequence() {
        return "a burst of slow tasks can exhaust native memory";
    }

    @Override
    String failureOnceLoadGrows() {
        return "Once other code feeds it, each task that finds no idle thread starts one, until the process can start no more.";
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        PoolSettings settings = pool.settings();
        if (!settings.max().mayBeUnlimited()
                && settings.queues().stream().anyMatch(PoolQueue::mayFill)
                && settings.rejection() == Rejection.STARTS_THREAD) {
            return Violation.at(
                            pool.site(),
                            Phrases.pool(pool) + " has a handler that starts a thread for each task that it refuses")
                    .causedBy(Rejection.STARTS_THREAD)
                    .advise("let the handler throw, wait for room, or run the task in the submitter's thread", "");
        }
        if ((pool.kind() == PoolKind.THREAD_PER_TASK && !settings.usesPlatformThreads())
                || pool.kind().isSafePool()
                || (pool.has(PoolTrait.PACED) && pool.outermost().none(Loads::isOpen))
                || settings.hasLaterMaximum()
                || !settings.max().mayBeUnlimited()) {
            return null;
        }
        boolean reachable = settings.core().mayBeUnlimited()
                || settings.growsBeforeQueueing()
                || settings.queues().stream().anyMatch(queue -> queue.mayFill() || queue.overridesOffer());
        if (!reachable || settings.usesVirtualThreads()) {
            return null;
        }
        Value max = settings.get(Setting.MAX);
        return Violation.at(pool.site(), Phrases.pool(pool) + " starts threads without limit")
                .related(max == null || pool.site().contains(max.node()) ? null : max.node(), "maximum set here")
                .suggest(() -> context.replacements().bounded(pool));
    }
}
