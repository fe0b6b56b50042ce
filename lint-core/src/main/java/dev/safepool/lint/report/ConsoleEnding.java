package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.report.Workspace.NextStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What stays on the screen when a check ends: the counts, what to run next, and the verdict. */
final class ConsoleEnding {
    private static final int LISTED = 20;

    private final Report report;
    private final List<Finding> findings;
    private final Presentation presentation;
    private final List<String> lines = new ArrayList<>();

    private ConsoleEnding(Report report, Presentation presentation) {
        this.report = report;
        this.findings = report.findings();
        this.presentation = presentation;
    }

    /** @param shortened whether some findings were given only a line or a count */
    static List<String> lines(Report report, Presentation presentation, boolean shortened) {
        ConsoleEnding ending = new ConsoleEnding(report, presentation);
        ending.stale();
        ending.addedToBaseline();
        if (!ending.findings.isEmpty()) {
            ending.counts("rule", finding -> finding.rule().id(), Integer.MAX_VALUE);
            ending.counts("module", new ModuleNames(ending.findings)::of, ending.limit());
        }
        ending.nextSteps(shortened);
        ending.verdict();
        return ending.lines;
    }

    private void stale() {
        List<Baseline.Entry> entries = report.baseline().stale();
        note(
                Words.staleEntries(entries.size()),
                entries.stream().map(Words::stale).toList());
    }

    private void addedToBaseline() {
        note(
                Words.ADDED_TO_BASELINE,
                report.baseline().added().stream().map(Words::ruleAt).toList());
    }

    private void note(String title, List<String> entries) {
        if (!entries.isEmpty()) {
            lines.add(AnsiColour.CYAN.on("note", presentation) + ": " + title);
            entries.stream().limit(limit()).forEach(entry -> lines.add("  - " + plain(entry)));
            if (entries.size() > limit()) {
                lines.add("  - and " + (entries.size() - limit()) + " more");
            }
            lines.add("");
        }
    }

    /** The name comes last, so that neither its length nor its script can shift a column. */
    private void counts(String by, Function<Finding, String> name, int limit) {
        List<Tally> tallies = Tally.by(findings, name);
        lines.add(AnsiColour.BOLD.on(row(severity -> severity.label() + "s", by), presentation));
        tallies.stream().limit(limit).forEach(tally -> lines.add(row(tally)));
        if (tallies.size() > limit) {
            List<Tally> rest = tallies.subList(limit, tallies.size());
            lines.add(row(new Tally(
                    Words.count(rest.size(), "other " + by),
                    rest.stream().flatMap(tally -> tally.findings().stream()).toList())));
        }
        lines.add("");
    }

    private static String row(Tally tally) {
        return row(
                severity -> tally.count(severity) == 0 ? "-" : Integer.toString(tally.count(severity)), tally.name());
    }

    private static String row(Function<Severity, String> cell, String name) {
        return "%6s  %8s  %5s  %s"
                .formatted(cell.apply(Severity.ERROR), cell.apply(Severity.WARNING), cell.apply(Severity.NOTE), name);
    }

    private void nextSteps(boolean shortened) {
        Map<NextStep, String> steps = new LinkedHashMap<>();
        if (hasFix(Grade.SAFE)) {
            steps.put(NextStep.APPLY_SAFE_FIXES, "Apply the safe fixes:");
        }
        if (hasFix(Grade.UNSAFE)) {
            steps.put(NextStep.PREVIEW_UNSAFE_FIXES, "Review the unsafe fixes:");
        }
        if (isFirstEncounter()) {
            steps.put(NextStep.RECORD_BASELINE, "Fail only on new findings:");
        }
        if (!report.baseline().stale().isEmpty()) {
            steps.put(NextStep.PRUNE_BASELINE, "Drop the stale entries:");
        }
        if (shortened) {
            steps.put(NextStep.SHOW_ALL, "See every finding in full:");
        }
        if (steps.isEmpty() && !findings.isEmpty()) {
            steps.put(NextStep.CHECK_AGAIN, "Fix by hand, then run:");
        }
        if (!steps.isEmpty()) {
            lines.add(AnsiColour.BOLD.on("Next:", presentation));
            steps.forEach((step, purpose) -> lines.add("  %-26s %s"
                    .formatted(purpose, plain(presentation.workspace().command(step, findings)))));
            lines.add("");
        }
    }

    private boolean hasFix(Grade grade) {
        return findings.stream()
                .filter(finding -> finding.severity() != Severity.NOTE)
                .map(Finding::suggestion)
                .anyMatch(fix -> fix.grade() == grade && !fix.edits().isEmpty());
    }

    /** Once old findings are passed over, a new one wants fixing. No baseline accepts an unreadable file. */
    private boolean isFirstEncounter() {
        return report.baseline().stale().isEmpty()
                && report.baseline().baselined().isEmpty()
                && report.baseline().added().isEmpty()
                && findings.size() == report.analysis().findings().size()
                && findings.stream()
                        .anyMatch(finding -> report.failOn().isReachedBy(finding)
                                && !finding.isConfirmed()
                                && finding.rule() != RuleId.UNREADABLE_SOURCE);
    }

    private void verdict() {
        Report.accountInWords(report.account()).ifPresent(lines::add);
        AnsiColour passed = report.account().notRead() > 0 ? AnsiColour.YELLOW : AnsiColour.GREEN;
        lines.add((report.failed() ? AnsiColour.RED : passed).on(report.summary(), presentation));
    }

    private int limit() {
        return presentation.verbose() ? Integer.MAX_VALUE : LISTED;
    }
}
