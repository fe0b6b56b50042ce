package dev.safepool.lint.report;

import static java.util.stream.Collectors.groupingBy;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The findings of one rule or module. */
record Tally(String name, List<Finding> findings) {

    /** The group with the most errors comes first, and of equals, the one with the most warnings. */
    static List<Tally> by(List<Finding> findings, Function<Finding, String> name) {
        return findings.stream().collect(groupingBy(name)).entrySet().stream()
                .map(group -> new Tally(group.getKey(), group.getValue()))
                .sorted(Comparator.comparingInt((Tally tally) -> tally.count(Severity.ERROR))
                        .thenComparingInt(tally -> tally.count(Severity.WARNING))
                        .thenComparingInt(Tally::total)
                        .reversed()
                        .thenComparing(Tally::name))
                .toList();
    }

    int total() {
        return findings.size();
    }

    int count(Severity severity) {
        return (int) findings.stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }
}
