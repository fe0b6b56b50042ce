package dev.safepool.lint.report;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Workflow commands, which GitHub Actions turns into annotations on a pull request. */
final class GithubReport {
    private static final int RELATED_LISTED = 8;

    private GithubReport() {}

    static String render(Report report) {
        return report.findings().stream().map(GithubReport::annotation).collect(Collectors.joining());
    }

    private static String annotation(Finding finding) {
        Span span = finding.span();
        String command = finding.severity() == Severity.NOTE
                ? "notice"
                : finding.severity().label();
        // GitHub takes columns only for an annotation on one line.
        String columns =
                span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
        return "::" + command + " file=" + property(span.path()) + ",line=" + span.line() + ",endLine=" + span.endLine()
                + columns + ",title=" + finding.rule().id() + "::" + message(finding) + "\n";
    }

    private static String message(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(finding.message()));
        finding.related().stream()
                .limit(RELATED_LISTED)
                .forEach(place -> lines.add(place.span() + ": " + place.label()));
        lines.addAll(Words.guidance(finding));
        return data(String.join("\n", lines));
    }

    private static String data(String text) {
        return Terminal.plain(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
