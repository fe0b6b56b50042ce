package dev.safepool.lint.report;

import java.io.IOException;
import java.util.Locale;

/** The ways to write a report. Lines end in LF on every platform, and a file must be encoded as UTF-8. */
public enum Format {
    CONSOLE,
    SARIF,
    HTML,
    MARKDOWN,
    GITHUB,
    GITLAB,
    CHECKSTYLE;

    /** The name that users see and write. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public void write(Report report, Appendable out, Presentation presentation) throws IOException {
        out.append(
                switch (this) {
                    case CONSOLE -> ConsoleReport.render(report, presentation);
                    case SARIF -> SarifReport.render(report);
                    case HTML -> HtmlReport.render(report, presentation.workspace());
                    case MARKDOWN -> MarkdownReport.render(report);
                    case GITHUB -> GithubReport.render(report);
                    case GITLAB -> GitlabReport.render(report);
                    case CHECKSTYLE -> CheckstyleReport.render(report);
                });
    }
}
