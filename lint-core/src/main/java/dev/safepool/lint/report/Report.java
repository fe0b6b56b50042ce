package dev.safepool.lint.report;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.RecordingAccount;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.source.InputAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The result of a check, which every {@link Format} renders. */
public record Report(Analysis analysis, Baseline.Outcome baseline, FailOn failOn, InputAccount account) {

    /** A check without a baseline, which left no file out. */
    public static Report of(Analysis analysis, FailOn failOn) {
        return new Report(
                analysis,
                new Baseline.Outcome(analysis.findings(), List.of(), List.of()),
                failOn,
                InputAccount.complete(analysis.files()));
    }

    /** A line for a console that says what a run left out. There is none if it checked everything. */
    public static Optional<String> accountInWords(InputAccount account) {
        return account.leftOut().isEmpty() ? Optional.empty() : Optional.of(AccountWords.counts(account));
    }

    /** The findings that are neither suppressed nor baselined, the riskiest first. */
    public List<Finding> findings() {
        return baseline.fresh().stream().sorted(Finding.RISKIEST_FIRST).toList();
    }

    public boolean failed() {
        return baseline.fresh().stream().anyMatch(finding -> failOn.isReachedBy(finding));
    }

    /** One line, such as {@code Failed: 2 errors, 1 warning in 120 files (14 baselined)}. */
    public String summary() {
        return verdict() + ": " + totals() + asides();
    }

    String verdict() {
        return failed() ? "Failed" : "Passed";
    }

    String totals() {
        List<String> counts = new ArrayList<>();
        for (Severity severity : Words.WORST_FIRST) {
            if (count(severity) > 0) {
                counts.add(Words.count(count(severity), severity.label()));
            }
        }
        String none = baseline.baselined().isEmpty() && baseline.older().isEmpty() ? "no findings" : "no new findings";
        return (counts.isEmpty() ? none : String.join(", ", counts)) + " in " + Words.count(analysis.files(), "file");
    }

    /** What the totals leave out, in brackets after a space; or nothing. */
    String asides() {
        List<String> asides = new ArrayList<>();
        if (account.notRead() > 0) {
            asides.add(Words.count(account.notRead(), "file") + " not read");
        }
        if (!baseline.baselined().isEmpty()) {
            asides.add(baseline.baselined().size() + " baselined");
        }
        if (!baseline.added().isEmpty()) {
            asides.add(baseline.added().size() + " added to the baseline");
        }
        if (!baseline.older().isEmpty()) {
            asides.add(baseline.older().size() + " from before the changes");
        }
        if (!analysis.suppressed().isEmpty()) {
            asides.add(analysis.suppressed().size() + " suppressed");
        }
        if (!baseline.stale().isEmpty()) {
            asides.add(Words.staleEntries(baseline.stale().size()));
        }
        asides.addAll(recorded());
        return asides.isEmpty() ? "" : " (" + String.join(", ", asides) + ")";
    }

    private List<String> recorded() {
        RecordingAccount recorded = analysis.recorded();
        if (recorded.recordings() == 0) {
            return List.of();
        }
        List<String> parts = new ArrayList<>();
        parts.add(baseline.fresh().stream().filter(Finding::isConfirmed).count() + " confirmed by "
                + Words.count(recorded.recordings(), "recording") + " of "
                + Words.count(recorded.matched() + recorded.outside() + recorded.unmatched(), "place"));
        if (recorded.outside() > 0) {
            parts.add(Words.count(recorded.outside(), "place") + " outside the checked code");
        }
        if (recorded.unmatched() > 0) {
            parts.add(Words.count(recorded.unmatched(), "place") + " that nothing in the code matches");
        }
        if (recorded.omittedPools() > 0) {
            parts.add(Measurement.count(recorded.omittedPools(), "pool") + " not recorded");
        }
        return parts;
    }

    private int count(Severity severity) {
        return (int) baseline.fresh().stream()
                .filter(finding -> finding.severity() == severity)
                .count();
    }
}
