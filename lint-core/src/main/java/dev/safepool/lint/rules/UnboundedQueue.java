package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.tree.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds pools whose backlog can grow until memory runs out. */
final class UnboundedQueue extends OverloadRule {

    @Override
    public RuleId id() {
        return RuleId.UNBOUNDED_QUEUE;
    }

    @Override
    String consequence() {
        return "overload can exhaust the heap";
    }

    @Override
    String failureOnceLoadGrows() {
        return "Once other code feeds it, nothing keeps its queue from growing until the heap runs out.";
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        PoolKind kind = pool.kind();
        if (kind.isScheduler() || kind.isSafePool() || kind == PoolKind.FORK_JOIN || isLibrarysAffair(pool)) {
            return null;
        }
        List<PoolQueue> queues = pool.settings().queues();
        for (PoolQueue queue : queues) {
            if (queue.isVast()) {
                return Violation.at(pool.site(), Phrases.pool(pool) + " has a queue so long that it is no limit")
                        .related(queue.origin(), "capacity set here")
                        .causedBy(queue.origin())
                        .advise(
                                "lower the capacity to what the heap can hold, and the pool can work off in good time",
                                "");
            } else if (queue.mayBeUnbounded()) {
                String when = queues.stream().allMatch(PoolQueue::isUnbounded) ? "" : " on some path";
                return Violation.at(pool.site(), Phrases.pool(pool) + " queues tasks without limit" + when)
                        .related(
                                queue.origin() == pool.creation().node() ? null : queue.origin(),
                                queue.api() == null && !(queue.origin() instanceof Expr.New)
                                        ? "capacity set here"
                                        : "queue created here")
                        .causedBy(queue.origin())
                        .suggest(() -> context.replacements().bounded(pool));
            }
        }
        return null;
    }

    private static boolean isLibrarysAffair(Pool pool) {
        return pool.has(PoolTrait.EVENT_LOOPS)
                || (pool.has(PoolTrait.PACED) && pool.outermost().none(Loads::isOpen));
    }
}
