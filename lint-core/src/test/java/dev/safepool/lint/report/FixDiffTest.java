package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.source;
import static dev.safepool.lint.report.Samples.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.util.List;
import org.junit.jupiter.api.Test;

class FixDiffTest {
    @Test
    void showsChangedLinesAndMarksTheDistanceBetweenThem() {
        SourceText source = source("A.java", "", "a;\r\nb;\r\nc;\r\nd;\r\ne = old(\r\n  kept,\r\n  1);");
        Span call = span(source, "old(\r\n  kept,\r\n  1)");

        assertThat(diff(
                        call,
                        new Edit(0, 0, "first;\r\n"),
                        new Edit(call.start(), call.end(), "fresh(\r\n  kept,\r\n  2)")))
                .containsExactly(
                        "ADDED first;",
                        "GAP ...",
                        "REMOVED e = old(",
                        "ADDED e = fresh(",
                        "KEPT   kept,",
                        "REMOVED   1);",
                        "ADDED   2);");
    }

    @Test
    void aHugeChangeIsCutShort() {
        Span all = span(source("A.java", "", "x"), "x");

        assertThat(diff(all, new Edit(0, 1, "y\n".repeat(100)))).hasSize(61).endsWith("GAP ... 41 more lines");
    }

    @Test
    void theWholeDiffIsNotCut() {
        Finding finding = Samples.saying("m");
        List<Edit> edits = List.of(new Edit(0, 1, ("y".repeat(300) + "\n").repeat(100)));
        Suggestion fix = new Suggestion("a", "", Grade.SAFE, "r", null, edits, List.of());

        assertThat(FixDiff.of(
                        new Finding(finding.rule(), finding.severity(), finding.span(), "m", List.of(), fix, "A", "c"),
                        () -> edits))
                .hasSize(101)
                .endsWith(new FixDiff.DiffRow(FixDiff.RowKind.ADDED, "y".repeat(300)));
    }

    private static List<String> diff(Span span, Edit... edits) {
        Suggestion fix = new Suggestion("a", "", Grade.SAFE, "r", null, List.of(edits), List.of());
        return FixDiff.shortened(new Finding(RuleId.RAW_THREAD, Severity.ERROR, span, "m", List.of(), fix, "A", "c"))
                .stream()
                .map(line -> line.kind() + " " + line.text())
                .toList();
    }
}
