package dev.safepool.lint.rules;

import dev.safepool.lint.model.Pool;

/** A rule that judges each pool. */
abstract class PoolRule implements Rule {
    abstract void check(Pool pool, Context context, Findings findings);

    @Override
    public void check(Context context, Findings findings) {
        context.model().pools().forEach(pool -> findings.examine(pool, () -> check(pool, context, findings)));
        context.model().unfinishedPools().forEach((pool, cut) -> findings.examine(pool, cut::abandon));
    }
}
