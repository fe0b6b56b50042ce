package dev.safepool.lint.command;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Sorts findings by what {@code fix} does about them.
 *
 * @param suppressed those that are silenced, or whose fix would rewrite code that is
 */
record FixSelection(
        List<Finding> chosen, List<Finding> forReview, List<Finding> manual, int notes, int suppressed, int baselined) {
    static FixSelection of(Baseline.Outcome known, List<Finding> suppressed, Options options) {
        Map<String, List<Span>> silenced =
                suppressed.stream().map(Finding::span).collect(Collectors.groupingBy(Span::path));
        List<Finding> chosen = new ArrayList<>();
        List<Finding> forReview = new ArrayList<>();
        List<Finding> manual = new ArrayList<>();
        int notes = 0;
        int leftAlone = (int) suppressed.stream()
                .filter(finding -> options.fixes(finding.rule()))
                .count();
        for (Finding finding : known.fresh()) {
            if (finding.rule() == RuleId.UNREADABLE_SOURCE || !options.fixes(finding.rule())) {
                continue;
            }
            Grade grade = finding.suggestion().grade();
            if (options.passesOver(finding)) {
                notes++;
            } else if (grade == Grade.MANUAL || finding.suggestion().edits().isEmpty()) {
                manual.add(finding);
            } else if (touches(finding, silenced.getOrDefault(finding.span().path(), List.of()))) {
                leftAlone++;
            } else if (grade == Grade.SAFE || options.has(Option.UNSAFE)) {
                chosen.add(finding);
            } else {
                forReview.add(finding);
            }
        }
        return new FixSelection(
                chosen, forReview, manual, notes, leftAlone, known.baselined().size());
    }

    private static boolean touches(Finding finding, List<Span> spans) {
        return finding.suggestion().edits().stream()
                .anyMatch(edit ->
                        spans.stream().anyMatch(span -> edit.start() < span.end() && span.start() < edit.end()));
    }
}
