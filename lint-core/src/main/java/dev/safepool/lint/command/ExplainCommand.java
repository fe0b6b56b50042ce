package dev.safepool.lint.command;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.RulePage;
import java.util.List;

/** Prints the pages of rules. */
public final class ExplainCommand {
    private ExplainCommand() {}

    /** With no rule named, lists them all. */
    public static void run(List<String> ids, Console console) {
        List<RuleId> rules = ids.stream().map(Options::rule).toList();
        if (rules.isEmpty()) {
            for (RuleId rule : RuleId.values()) {
                String level = rule.recommended().map(Severity::label).orElse("off");
                console.println("%-23s %-8s %s"
                        .formatted(rule.id(), level, RulePage.of(rule).summary()));
            }
        } else {
            List<String> pages = rules.stream()
                    .map(rule -> RulePage.of(rule).text().stripTrailing() + "\n")
                    .toList();
            console.print(String.join("\n", pages));
        }
    }
}
