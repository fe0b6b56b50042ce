package dev.safepool.lint.engine;

import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.load.Inventory;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.observed.Observations;
import dev.safepool.lint.rules.Findings;
import dev.safepool.lint.rules.Rule;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Node;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentMap;

/** One thread's share of the rules' work. A model remembers its answers, so each thread has one of its own. */
final class RuleShare {
    private final Rule.Context context;
    private final ConcurrentMap<SourceText, RuleShare> takers;
    private final Map<RuleId, Findings> findings = new EnumMap<>(RuleId.class);

    private List<PoolSummary> pools = List.of();

    /** The examinations of one run share the map, in which each file goes to the first that comes to it. */
    RuleShare(Rule.Context context, ConcurrentMap<SourceText, RuleShare> takers) {
        this.context = context;
        this.takers = takers;
    }

    void run(List<Rule> rules, boolean listsPools, Runnable ruleDone) {
        for (Rule rule : rules) {
            run(rule);
            ruleDone.run();
        }
        pools = listsPools ? Inventory.of(model(), this::takes) : List.of();
    }

    Findings findings(RuleId rule) {
        return Objects.requireNonNull(findings.get(rule), "the rule has not run");
    }

    List<PoolSummary> pools() {
        return pools;
    }

    private void run(Rule rule) {
        Findings found = new Findings(this::takes);
        rule.check(context, found);
        findings.put(rule.id(), found);
        // Of each place's violations, the one that is shown is the worst in some share. Its suggestion is dear.
        for (List<Violation> violations : found.byPlace()) {
            Violation worst =
                    violations.stream().reduce(Violation.worse(rule.id())).orElseThrow();
            if (worst.node().unit().source.file().reported()) {
                model().resolver().makeRoom();
                Suggestion unused = worst.suggestion();
            }
        }
    }

    Observations observations() {
        return context.observations();
    }

    Model model() {
        return context.model();
    }

    /**
     * Whether the code falls to this share. That goes by file, since the pools and calls of one file ask much the same.
     * It is asked before each judgement, which is also the time to make room.
     */
    private boolean takes(Node code) {
        model().resolver().makeRoom();
        return takers.computeIfAbsent(code.unit().source, file -> this) == this;
    }
}
