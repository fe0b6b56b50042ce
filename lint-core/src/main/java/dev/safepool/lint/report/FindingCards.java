package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Observed;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The findings of the HTML report, as its template sees them. */
record FindingCards(Workspace workspace, Fingerprints fingerprints, ModuleNames modules, PoolRows pools) {
    private static final String CONFIRMED = "confirmed";
    private static final int CONTEXT_LINES = 2;
    private static final int RELATED_WITH_CODE = 3;

    record Card(
            String id,
            String severity,
            String rule,
            String module,
            List<Phrase> message,
            ShownPlace place,
            List<PoolRows.PoolLink> poolLinks,
            List<ShownPlace> related,
            String why,
            String evidence,
            @Nullable BacklogPlot plot,
            Fix fix) {
        boolean confirmed() {
            return evidence.equals(CONFIRMED);
        }

        boolean automatic() {
            return !fix.command().isEmpty();
        }

        String poolHeading() {
            return poolLinks.isEmpty() ? "" : poolLinks.size() == 1 ? "Pool" : poolLinks.size() + " pools";
        }
    }

    record ShownPlace(String where, List<Phrase> label, boolean hasCode, List<Excerpt.SourceLine> lines) {}

    /** @param command empty unless {@code fix} can apply it */
    record Fix(
            List<Phrase> advice,
            String grade,
            String gradeInWords,
            List<Phrase> reason,
            @Nullable ShownPlace hazard,
            List<FileDiff> diffs,
            List<Remark> remarks,
            String command) {}

    /** @param file empty for suggested code, which is no edit of a file */
    record FileDiff(String file, List<DiffLine> diff) {}

    record DiffLine(String kind, String text) {}

    record Remark(List<Phrase> phrases) {}

    Card of(Finding finding) {
        List<Related> related = finding.related();
        Observed observed = finding.observed();
        return new Card(
                fingerprints.of(finding),
                finding.severity().label(),
                finding.rule().id(),
                modules.of(finding),
                Phrase.split(finding.message()),
                place(finding.span(), "", Excerpt.wrapping(finding.span(), CONTEXT_LINES)),
                pools.linksFrom(finding),
                IntStream.range(0, related.size())
                        .mapToObj(i -> related(related.get(i), i < RELATED_WITH_CODE))
                        .toList(),
                Words.failure(finding),
                observed == null ? "not recorded" : observed.confirmed() ? CONFIRMED : "recorded, not confirmed",
                observed != null && observed.confirmed() ? BacklogPlot.of(observed.measured()) : null,
                fix(finding));
    }

    private Fix fix(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        List<FileDiff> diffs = new ArrayList<>();
        List<Remark> remarks = new ArrayList<>();
        String command = "";
        if (suggestion.edits().isEmpty()) {
            add(diffs, "", FixDiff.of(finding, List::of));
        } else {
            FixPreview preview = workspace.preview(finding);
            add(diffs, finding.span().path(), FixDiff.of(finding, preview::edits));
            preview.additions().forEach(file -> add(diffs, file.name(), BuildFileDiff.of(file)));
            preview.remarks().forEach(remark -> remarks.add(new Remark(Phrase.split(remark))));
            command = preview.refused() ? "" : plain(workspace.commandToApply(finding, preview));
        }
        return new Fix(
                Phrase.split(suggestion.advice()),
                suggestion.grade().label(),
                Words.grade(suggestion.grade()),
                Phrase.split(suggestion.reason()),
                suggestion.hazard() == null
                        ? null
                        : related(new Related(suggestion.hazard(), "the hazard is here"), true),
                diffs,
                remarks,
                command);
    }

    private static void add(List<FileDiff> diffs, String file, List<FixDiff.DiffRow> rows) {
        if (!rows.isEmpty()) {
            diffs.add(new FileDiff(
                    plain(file),
                    rows.stream()
                            .map(row -> new DiffLine(row.kind().name().toLowerCase(Locale.ROOT), row.text()))
                            .toList()));
        }
    }

    private static ShownPlace related(Related related, boolean withCode) {
        return place(related.span(), related.label(), withCode ? Excerpt.wrapping(related.span(), 0) : List.of());
    }

    private static ShownPlace place(Span span, String label, List<Excerpt.SourceLine> lines) {
        return new ShownPlace(plain(span.toString()), Phrase.split(label), !lines.isEmpty(), lines);
    }
}
