package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.finding;
import static dev.safepool.lint.report.Samples.render;
import static dev.safepool.lint.report.Samples.report;
import static dev.safepool.lint.report.Samples.source;
import static dev.safepool.lint.report.Samples.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.BaselineAnchors;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every format. */
class FormatTest {
    @ParameterizedTest
    @CsvSource({
        "ERROR, ERROR, true",
        "ERROR, WARNING, false",
        "WARNING, ERROR, true",
        "WARNING, WARNING, true",
        "WARNING, NOTE, false",
        "NEVER, ERROR, false"
    })
    void theVerdictFollowsTheThreshold(FailOn failOn, Severity severity, boolean failed) {
        Finding finding = finding(RuleId.RAW_THREAD, severity, span(source("A.java", "", "x"), "x"));

        assertThat(Report.of(report(finding).analysis(), failOn).failed()).isEqualTo(failed);
    }

    @ParameterizedTest
    @EnumSource(names = {"CONSOLE", "SARIF", "HTML", "MARKDOWN", "GITHUB"})
    void aFindingSaysHowItsOwnVariantFails(Format format) {
        Span span = span(source("A.java", "", "x"), "x");
        Finding variant = new Finding(
                RuleId.RAW_THREAD,
                Severity.ERROR,
                span,
                "m",
                "The caller hangs",
                List.of(),
                Suggestion.manual("a", ""),
                "A",
                "x",
                BaselineAnchors.NONE,
                LoadLevel.UNKNOWN);

        assertThat(render(format, report(variant))).contains("The caller hangs");
    }

    @Test
    void baselinedErrorsPass() {
        Analysis analysis = Samples.shop().analysis();
        Report report = new Report(
                analysis,
                new Baseline.Outcome(List.of(), analysis.findings(), List.of()),
                FailOn.WARNING,
                InputAccount.complete(12));

        assertThat(report.summary()).isEqualTo("Passed: no new findings in 12 files (4 baselined, 1 suppressed)");
    }

    @ParameterizedTest
    @EnumSource
    void bytesDependOnNeitherTheRunNorTheLocale(Format format) {
        String first = render(format, Samples.shop());
        Locale original = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        try {
            assertThat(render(format, Samples.shop()))
                    .isEqualTo(first)
                    .doesNotContain("\r")
                    .endsWith("\n");
        } finally {
            Locale.setDefault(original);
        }
    }

    @ParameterizedTest
    @EnumSource
    void lineEndsAndAByteOrderMarkChangeNothing(Format format) {
        String clean = render(format, savedAs("", "\n"));

        assertThat(render(format, savedAs("\uFEFF", "\r\n"))).isEqualTo(clean);
        assertThat(render(format, savedAs("", "\r"))).isEqualTo(clean);
    }

    @ParameterizedTest
    @EnumSource
    void usersTextReachesNoTerminalAndStartsNoWorkflowCommand(Format format) {
        String text = render(format, Samples.hostile());

        assertThat(text).doesNotContain("\033", "\007");
        assertThat(text.lines().filter(line -> line.strip().startsWith("::"))).hasSize(format == Format.GITHUB ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatCouldNotBeReadIsNamed(Format format) {
        Span nowhere = new Span(source("Locked.java", "", ""), 0, 0);

        assertThat(render(format, report(finding(RuleId.UNREADABLE_SOURCE, Severity.ERROR, nowhere))))
                .contains("Locked.java", "UnreadableSource");
    }

    private static Report savedAs(String mark, String lineEnd) {
        SourceText source = source("A.java", "", mark + "a(\n  b);\nc();\n".replace("\n", lineEnd));
        Span span = span(source, "a(" + lineEnd + "  b)");
        return report(new Finding(
                RuleId.RAW_THREAD, Severity.ERROR, span, "m", List.of(), Suggestion.manual("a", "b"), "A", "a(b)"));
    }
}
