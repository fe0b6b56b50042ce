package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.tree.Expr;

/** Finds {@code java.util.Timer}, whose one thread dies with the first task that throws. */
final class LegacyTimer implements Rule {

    @Override
    public RuleId id() {
        return RuleId.LEGACY_TIMER;
    }

    @Override
    public void check(Context context, Findings findings) {
        for (Expr.Invocation creation : context.model().creations(Types.TIMER)) {
            findings.add(Violation.at(
                            creation,
                            "a Timer runs all its tasks on one thread, and the first task that throws ends them all")
                    .suggest(() -> context.replacements().schedulerFor(creation)));
        }
    }
}
