package dev.safepool.lint.report;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.baseline.Identity;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import java.util.ArrayList;
import java.util.List;

/** The phrases that several formats share. */
public final class Words {
    static final String ADDED_TO_BASELINE =
            "the changes added these to the baseline, which excuses none that they brought";

    static final List<Severity> WORST_FIRST = List.of(Severity.ERROR, Severity.WARNING, Severity.NOTE);
    static final String HOW_TO_PRUNE =
            "baseline --prune (in Maven, -Dthreadpool-lint.prune; in Gradle, threadpoolLintBaseline --prune)";

    private Words() {}

    /** Such as "1 file" or "2 files". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String staleEntries(int count) {
        return count + " stale baseline " + (count == 1 ? "entry" : "entries");
    }

    static String stale(Baseline.Entry entry) {
        Identity identity = entry.identity();
        return identity.path() + ": " + identity.rule()
                + (identity.member().isEmpty() ? "" : " in " + identity.member())
                + (entry.count() == 1 ? "" : " (" + entry.count() + " times)");
    }

    /** The grade, and what it means for the reader. */
    static String grade(Grade grade) {
        return switch (grade) {
            case SAFE -> "safe, applied by fix";
            case UNSAFE -> "unsafe, applied by fix --unsafe";
            case MANUAL -> "manual";
        };
    }

    /** The label of the place that shows a hazard. */
    static String hazard(Suggestion suggestion) {
        return "hazard: " + suggestion.reason();
    }

    /** The related places, and then the hazard. */
    static List<Related> places(Finding finding) {
        List<Related> places = new ArrayList<>(finding.related());
        if (finding.suggestion().hazard() != null) {
            places.add(new Related(finding.suggestion().hazard(), hazard(finding.suggestion())));
        }
        return places;
    }

    /** The message and the advice, for formats that give a finding one line. */
    static String withAdvice(Finding finding) {
        return sentence(finding.message()) + " Fix: " + finding.suggestion().advice();
    }

    static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    /** How the variant that was found fails, or else how the rule's findings do in general. */
    static String failure(Finding finding) {
        return finding.failure().isEmpty() ? RulePage.of(finding.rule()).summary() : finding.failure();
    }

    /** How a finding fails and what to do about it, for formats that give it nothing but a message. */
    static List<String> guidance(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        List<String> lines = new ArrayList<>();
        lines.add("Why: " + failure(finding));
        lines.add("Fix: " + suggestion.advice());
        suggestion.code().lines().forEach(line -> lines.add("    " + line));
        lines.add("Grade: " + grade(suggestion.grade()) + ": " + suggestion.reason()
                + (suggestion.hazard() == null ? "" : "; see " + suggestion.hazard()));
        return lines;
    }

    static String ruleAt(Finding finding) {
        return finding.span() + " " + finding.rule().id();
    }
}
