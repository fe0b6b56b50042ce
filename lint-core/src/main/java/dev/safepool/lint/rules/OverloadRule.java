package dev.safepool.lint.rules;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.load.Load;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Pool;

/** A rule about a missing limit, which is as grave as the load that the pool can get. */
abstract class OverloadRule extends CreationRule {
    /** What overload does, as the end of a message; empty if the fault says it. */
    abstract String consequence();

    /** How the pool would come to harm, if it were given more than it is now. */
    abstract String failureOnceLoadGrows();

    Severity severityWithFixedLoad() {
        return Severity.WARNING;
    }

    @Override
    Violation weigh(Violation violation, Pool outermost) {
        Load load = Loads.on(outermost);
        load.evidence().forEach(violation::related);
        if (load.level() == LoadLevel.FIXED) {
            return violation
                    .under(load.level(), "; so far it " + (load.backlog().isAtMost(0) ? "" : "only ") + load.words())
                    .graded(Loads.isNeverMade(outermost) ? Severity.NOTE : severityWithFixedLoad())
                    .failsBy("Today this pool " + load.words() + ", so it cannot be overloaded. "
                            + failureOnceLoadGrows());
        }
        return violation.under(
                load.level(), "; it " + load.words() + (consequence().isEmpty() ? "" : ", and " + consequence()));
    }
}
