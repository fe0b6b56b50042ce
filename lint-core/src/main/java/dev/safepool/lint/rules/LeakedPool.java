package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Expr;

/** Finds pools that each call makes anew and leaves running. */
final class LeakedPool extends PoolRule {

    @Override
    public RuleId id() {
        return RuleId.LEAKED_POOL;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        if (!Loads.isLeaked(pool)) {
            return;
        }
        Expr.Invocation holder = pool.holder();
        boolean fromHelper =
                holder instanceof Expr.Call && holder != pool.creation().node();
        String subject = fromHelper
                ? "`" + holder.name() + "()` makes a new pool on each call, and this one"
                : Phrases.pool(pool.heldView()) + " is made on each call and";
        findings.add(Violation.at(holder, subject + " is never shut down, so its threads pile up")
                .related(pool.creation().node(), "the pool is made here")
                .suggest(() -> context.replacements().shutDownAfterUse(pool)));
    }
}
