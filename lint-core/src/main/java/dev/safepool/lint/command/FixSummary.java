package dev.safepool.lint.command;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Words;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.writing.FixPlan;
import dev.safepool.lint.writing.ManualDependency;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Says what {@code fix} changed, what needs review, and what it left and why. Places are those after the edits. */
final class FixSummary {
    private final FixPlan plan;
    private final Codebase codebase;
    private final Options options;
    private final boolean preview;
    private final List<String> lines = new ArrayList<>();

    FixSummary(FixPlan plan, Codebase codebase, Options options) {
        this.plan = plan;
        this.codebase = codebase;
        this.options = options;
        this.preview = options.has(Option.DIFF);
    }

    /** @param lackingDependency where the user has to add safe-pool */
    List<String> lines(List<FixPasses.Fixed> fixed, FixSelection left, List<ManualDependency> lackingDependency) {
        List<Finding> unapplied = left.chosen().stream()
                .filter(finding -> !plan.refusals().containsKey(finding.span().path()))
                .toList();
        boolean unsafe = options.has(Option.UNSAFE);
        List<Finding> forReview = inOrder(left.forReview(), unsafe ? List.of() : unapplied);
        List<Finding> manual = inOrder(left.manual(), unsafe ? unapplied : List.of());

        section(
                preview ? "The patch fixes:" : "Fixed:",
                fixed.stream().map(this::fixedLine).toList());
        section(
                preview ? "The patch adds:" : "Added:",
                plan.additions().stream()
                        .map(addition ->
                                codebase.name(addition.change().path()) + ": " + String.join(", ", addition.what()))
                        .toList());
        section("Needs review:", forReview.stream().map(FixSummary::reasonLine).toList());
        if (!forReview.isEmpty()) {
            lines.add("Apply them with: " + options.syntax().line(Command.FIX, List.of(Option.UNSAFE)));
            lines.add("");
        }
        section(
                "Left to fix by hand:",
                manual.stream().map(FixSummary::manualLine).toList());
        section(
                "Could not be changed:",
                plan.refusals().entrySet().stream()
                        .map(refusal -> refusal.getKey() + ": " + refusal.getValue())
                        .toList());
        section(
                "The fixed code needs safe-pool, which you have to add (with %s set to jdk, fixes need no library):"
                        .formatted(options.syntax().name(Option.TARGET)),
                lackingDependency.stream().map(FixSummary::dependencyLine).toList());

        List<String> totals = new ArrayList<>();
        totals.add(
                plan.rewrites().isEmpty()
                        ? "Nothing changed"
                        : (preview ? "Would fix " : "Fixed ") + Words.count(fixed.size(), "finding") + " in "
                                + Words.count(plan.rewrites().size(), "file"));
        int buildFiles = (int) plan.additions().stream()
                .filter(addition -> !addition.change().isNew())
                .count();
        if (buildFiles > 0) {
            totals.add(Words.count(buildFiles, "build file") + " changed to match");
        }
        addTotal(totals, forReview.size(), "to review");
        addTotal(totals, manual.size(), "to fix by hand");
        addTotal(totals, left.notes(), "left alone as notes");
        addTotal(totals, left.suppressed(), "left alone as suppressed");
        addTotal(totals, left.baselined(), "left alone as baselined");
        addTotal(totals, left.chosen().size() - unapplied.size(), "in files that could not be changed");
        lines.add(String.join("; ", totals) + ".");
        return lines;
    }

    private static List<Finding> inOrder(List<Finding> some, List<Finding> others) {
        return Stream.concat(some.stream(), others.stream())
                .sorted(Comparator.comparing(Finding::span))
                .toList();
    }

    private void section(String title, List<String> entries) {
        if (!entries.isEmpty()) {
            lines.add(title);
            entries.forEach(entry -> lines.add("  " + entry));
            lines.add("");
        }
    }

    private String fixedLine(FixPasses.Fixed fixed) {
        SourceText result =
                Objects.requireNonNull(plan.rewrites().get(fixed.file())).result();
        Suggestion suggestion = fixed.suggestion();
        return new Span(result, fixed.offset(), fixed.offset()) + " "
                + fixed.rule().id()
                + (suggestion.grade() == Grade.SAFE ? " (safe)" : " (unsafe): " + suggestion.reason());
    }

    private static String reasonLine(Finding finding) {
        return heading(finding) + finding.suggestion().reason();
    }

    private static String manualLine(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        Span hazard = suggestion.hazard();
        if (suggestion.grade() != Grade.MANUAL && !suggestion.edits().isEmpty()) {
            return heading(finding) + "it still stands after its edit; " + suggestion.advice();
        } else if (hazard == null) {
            return reasonLine(finding) + "; " + suggestion.advice();
        }
        return reasonLine(finding)
                + (hazard.path().equals(finding.span().path()) ? " (line " + hazard.line() + ")" : "; see " + hazard);
    }

    private static String heading(Finding finding) {
        return finding.span() + " " + finding.rule().id() + ": ";
    }

    private static String dependencyLine(ManualDependency dependency) {
        return (dependency.place().isEmpty() ? "your build" : dependency.place()) + ": " + dependency.line();
    }

    private static void addTotal(List<String> totals, int number, String words) {
        if (number > 0) {
            totals.add(number + " " + words);
        }
    }
}
