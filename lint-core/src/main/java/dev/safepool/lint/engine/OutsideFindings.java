package dev.safepool.lint.engine;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Observed;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.observed.OutsidePool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The findings and the rows of the inventory for pools that only recordings show. */
final class OutsideFindings {
    private static final Suggestion IN_ITS_OWN_CODE = Suggestion.manual(
            "set that library up with a limit or a pool of yours, or correct the code that makes the pool", "");

    final List<Finding> findings = new ArrayList<>();
    final List<Finding> suppressed = new ArrayList<>();
    final List<PoolSummary> rows = new ArrayList<>();

    OutsideFindings(List<OutsidePool> pools, RuleLevels levels, Suppressions suppressions) {
        for (OutsidePool pool : pools) {
            if (pool.span().source().file().reported()) {
                List<Finding> own = new ArrayList<>();
                pool.faults().forEach((rule, fault) -> {
                    if (levels.isOn(rule)) {
                        Finding finding = finding(pool, rule, fault);
                        own.add(finding);
                        (pool.nearest() != null && suppressions.covers(rule, pool.nearest()) ? suppressed : findings)
                                .add(finding);
                    }
                });
                rows.add(pool.row().with(own));
            }
        }
    }

    private static Finding finding(OutsidePool pool, RuleId rule, String fault) {
        return new Finding(
                        rule,
                        Severity.ERROR,
                        pool.span(),
                        "a pool that `" + pool.maker() + "` makes outside the checked code " + fault,
                        List.of(),
                        IN_ITS_OWN_CODE,
                        pool.nearest() == null ? "" : CodeWording.member(pool.nearest()),
                        pool.maker())
                .with(new Observed(Objects.requireNonNull(pool.row().measured()), true));
    }
}
