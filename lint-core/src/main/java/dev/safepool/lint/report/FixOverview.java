package dev.safepool.lint.report;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.report.FindingCards.Card;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The automatic fixes of the HTML report, and the commands that apply them all, as its template sees them.
 *
 * @param notes how many of those fixes the commands pass over, in words; or empty
 * @param manual how many findings have a manual fix, in words; or empty
 */
record FixOverview(List<Card> automatic, List<Step> steps, String notes, String manual) {
    record Step(String purpose, String command) {}

    /** @param cards one for each finding, in the same order */
    static FixOverview of(List<Finding> findings, List<Card> cards, Workspace workspace) {
        // Unless a command names its rule, fix passes over a note.
        List<Finding> all = IntStream.range(0, cards.size())
                .filter(i -> cards.get(i).automatic())
                .mapToObj(findings::get)
                .filter(finding -> finding.severity() != Severity.NOTE)
                .toList();
        List<Finding> safe = graded(Grade.SAFE, all);
        List<Step> steps = new ArrayList<>();
        if (!safe.isEmpty()) {
            steps.add(step("Apply " + fixes(safe, "safe"), workspace.commandsToApplyAll(safe, false)));
        }
        if (safe.size() < all.size()) {
            String fixes = fixes(all, safe.isEmpty() ? "unsafe" : "safe and unsafe");
            steps.add(step("Review " + fixes + " as a patch", workspace.commandsToApplyAll(all, true)));
            steps.add(step("Apply " + fixes, workspace.commandsToApplyAll(all, false)));
        }
        List<Finding> manual = graded(Grade.MANUAL, findings);
        List<Card> automatic = cards.stream().filter(Card::automatic).toList();
        int notes = automatic.size() - all.size();
        return new FixOverview(
                automatic,
                steps,
                notes == 0 ? "" : Words.count(notes, "note"),
                manual.isEmpty() ? "" : fixes(manual, "manual"));
    }

    int count() {
        return automatic.size();
    }

    boolean hasAutomatic() {
        return !automatic.isEmpty();
    }

    boolean hasSteps() {
        return !steps.isEmpty();
    }

    private static List<Finding> graded(Grade grade, List<Finding> findings) {
        return findings.stream()
                .filter(finding -> finding.suggestion().grade() == grade)
                .toList();
    }

    private static String fixes(List<Finding> findings, String grades) {
        return findings.size() + " " + grades + (findings.size() == 1 ? " fix" : " fixes");
    }

    private static Step step(String purpose, List<String> commands) {
        return new Step(purpose, commands.stream().map(Terminal::plain).collect(Collectors.joining("\n")));
    }
}
