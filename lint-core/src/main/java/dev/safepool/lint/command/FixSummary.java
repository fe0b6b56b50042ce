package dev.safepool.lint.command;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Tool;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.writing.FixPlan;
import dev.safepool.lint.writing.Prerequisite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says what {@code fix} changed, what needs review, and what it left and why. */
final class FixSummary {
    private final FixSelection selection;
    private final FixPlan plan;
    private final Codebase codebase;
    private final Options options;
    private final boolean preview;
    private final Map<String, FixPlan.SourceRewrite> written = new HashMap<>();
    private final List<String> lines = new ArrayList<>();

    FixSummary(FixSelection selection, FixPlan plan, Codebase codebase, Options options) {
        this.selection = selection;
        this.plan = plan;
        this.codebase = codebase;
        this.options = options;
        this.preview = options.has(Option.DIFF);
        if (!preview) {
            plan.rewrites().forEach(rewrite -> written.put(rewrite.file().name(), rewrite));
        }
    }

    List<String> lines(boolean dependencyIsLeftToUser, int baselined) {
        List<Finding> fixed = plan.rewrites().stream()
                .flatMap(rewrite -> rewrite.findings().stream())
                .toList();
        section(
                preview ? "The patch fixes:" : "Fixed:",
                fixed.stream().map(this::fixedLine).toList());
        section(
                preview ? "The patch adds:" : "Added:",
                plan.additions().stream()
                        .map(addition -> codebase.name(addition.change().path()) + ": "
                                + addition.kind().addition())
                        .toList());
        section(
                "Needs review:",
                selection.forReview().stream().map(this::reasonLine).toList());
        if (!selection.forReview().isEmpty()) {
            lines.add("Apply them with: " + options.syntax().line(Command.FIX, List.of(Option.UNSAFE)));
            lines.add("");
        }
        section(
                "Left to fix by hand:",
                selection.manual().stream().map(this::manualLine).toList());
        section(
                "Could not be changed:",
                plan.refusals().entrySet().stream()
                        .map(refusal -> refusal.getKey() + ": " + refusal.getValue())
                        .toList());
        if (dependencyIsLeftToUser) {
            section("The fixed code needs safe-pool. Add it to your build, if it is not there:", dependency());
        }
        lines.add(totals(fixed.size(), baselined));
        return lines;
    }

    private void section(String title, List<String> entries) {
        if (!entries.isEmpty()) {
            lines.add(title);
            entries.forEach(entry -> lines.add("  " + entry));
            lines.add("");
        }
    }

    private String fixedLine(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        return heading(finding) + (suggestion.grade() == Grade.SAFE ? " (safe)" : " (unsafe): " + suggestion.reason());
    }

    private String reasonLine(Finding finding) {
        return heading(finding) + ": " + finding.suggestion().reason();
    }

    private String manualLine(Finding finding) {
        Span hazard = finding.suggestion().hazard();
        if (hazard == null) {
            return reasonLine(finding) + "; " + finding.suggestion().advice();
        }
        Span place = now(hazard);
        return reasonLine(finding)
                + (hazard.path().equals(finding.span().path()) ? " (line " + place.line() + ")" : "; see " + place);
    }

    private String heading(Finding finding) {
        return now(finding.span()) + " " + finding.rule().id();
    }

    /** Where a span starts in the file as it now is on disk, so that the place can still be clicked. */
    private Span now(Span span) {
        FixPlan.SourceRewrite rewrite = written.get(span.path());
        if (rewrite == null) {
            return span;
        }
        int start = span.start();
        for (Edit edit : rewrite.edits()) {
            if (edit.end() <= span.start()) {
                start += edit.replacement().length() - (edit.end() - edit.start());
            } else if (edit.start() < span.start()) {
                start -= span.start() - edit.start();
            }
        }
        return new Span(rewrite.result(), start, start);
    }

    private static List<String> dependency() {
        String version = Tool.version();
        return List.of(
                "<dependency>",
                "  <groupId>" + Prerequisite.GROUP + "</groupId>",
                "  <artifactId>" + Prerequisite.ARTIFACT + "</artifactId>",
                "  <version>" + version + "</version>",
                "</dependency>",
                "or in Gradle: implementation(\"%s:%s:%s\")"
                        .formatted(Prerequisite.GROUP, Prerequisite.ARTIFACT, version));
    }

    private String totals(int fixed, int baselined) {
        List<String> parts = new ArrayList<>();
        parts.add(
                fixed == 0
                        ? "Nothing changed"
                        : (preview ? "Would fix " : "Fixed ") + Plural.of(fixed, "finding") + " in "
                                + Plural.of(plan.rewrites().size(), "file"));
        addTotal(parts, selection.forReview().size(), "to review");
        addTotal(parts, selection.manual().size(), "to fix by hand");
        addTotal(parts, selection.suppressed(), "left alone as suppressed");
        addTotal(parts, baselined, "left alone as baselined");
        addTotal(parts, selection.chosen().size() - fixed, "in files that could not be changed");
        return String.join("; ", parts) + ".";
    }

    private static void addTotal(List<String> parts, int number, String words) {
        if (number > 0) {
            parts.add(number + " " + words);
        }
    }
}
