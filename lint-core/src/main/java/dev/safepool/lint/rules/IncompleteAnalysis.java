package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.search.Cut;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says where the other rules gave up, so that a cut search never reads as a clean result. */
public final class IncompleteAnalysis {

    private final Map<Node, Cut> cuts = new LinkedHashMap<>();
    private final Map<Node, List<String>> rules = new HashMap<>();

    public void add(RuleId rule, Findings findings) {
        findings.unjudged().forEach((subject, cut) -> {
            cuts.putIfAbsent(subject, cut);
            rules.computeIfAbsent(subject, key -> new ArrayList<>()).add(rule.id());
        });
    }

    public Findings findings() {
        Findings violations = new Findings(subject -> true);
        cuts.forEach((subject, cut) -> {
            String skipped = String.join(", ", rules.getOrDefault(subject, List.of()));
            Span stop = Violation.spanOf(cut.place());
            violations.add(Violation.at(
                            subject,
                            cut.reason() + ", so the search stopped at " + stop.path() + ":" + stop.line()
                                    + "; not checked here: " + skipped)
                    .related(cut.place(), "the search stopped here")
                    .advise("review it by hand and suppress this warning, or simplify the code that leads here", ""));
        });
        return violations;
    }
}
