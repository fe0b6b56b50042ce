package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;

/** Diagnostics as a compiler prints them. All that it adds to users' text is ASCII, for any console's encoding. */
final class ConsoleReport {
    private static final int RELATED_WITH_CODE = 3;
    private static final int RELATED_LISTED = 8;
    private static final int STALE_LISTED = 20;

    private enum Style {
        BOLD("1"),
        RED("1;31"),
        GREEN("1;32"),
        YELLOW("1;33"),
        BLUE("1;34"),
        CYAN("1;36"),
        ADDED("32");

        private final String code;

        Style(String code) {
            this.code = code;
        }
    }

    private final StringBuilder out = new StringBuilder();
    private final boolean colour;

    private ConsoleReport(boolean colour) {
        this.colour = colour;
    }

    static String render(Report report, boolean colour) {
        ConsoleReport console = new ConsoleReport(colour);
        report.findings().forEach(console::finding);
        console.stale(report.baseline().stale());
        Report.accountInWords(report.account()).forEach(console::line);
        Style passed = report.account().notRead() > 0 ? Style.YELLOW : Style.GREEN;
        console.line(console.paint(report.failed() ? Style.RED : passed, report.summary()));
        return console.out.toString();
    }

    private void finding(Finding finding) {
        Style style = style(finding.severity());
        String title = finding.severity().label() + "[" + finding.rule().id() + "]";
        line(lineStart(finding.span().toString()) + ": " + paint(style, title) + ": "
                + paint(Style.BOLD, plain(finding.message())));
        Listing listing = Listing.fitting(spans(finding), gutter -> paint(Style.BLUE, gutter));
        listing.draw(finding.span(), "^", underline -> paint(style, underline)).forEach(this::line);
        related(listing, finding.related());
        remark(listing, "why", Words.failure(finding));
        suggestion(listing, finding.suggestion());
        line("");
    }

    private void related(Listing listing, List<Related> places) {
        for (int i = 0; i < Math.min(places.size(), RELATED_LISTED); i++) {
            place(listing, places.get(i), i < RELATED_WITH_CODE);
        }
        if (places.size() > RELATED_LISTED) {
            line(listing.gutter("", ">") + " and " + Words.count(places.size() - RELATED_LISTED, "more place"));
        }
    }

    private void place(Listing listing, Related place, boolean withCode) {
        line(listing.gutter("", ">") + " " + plain(place.span() + ": " + place.label()));
        if (withCode) {
            listing.draw(place.span(), "-", underline -> paint(Style.BLUE, underline))
                    .forEach(this::line);
        }
    }

    private void suggestion(Listing listing, Suggestion suggestion) {
        remark(listing, "fix", suggestion.advice());
        for (String code : suggestion.code().lines().toList()) {
            line(listing.gutter("", "|") + "     " + paint(Style.ADDED, Excerpt.shown(code)));
        }
        remark(
                listing,
                "grade",
                Words.grade(suggestion.grade()) + (suggestion.hazard() == null ? ": " + suggestion.reason() : ""));
        if (suggestion.hazard() != null) {
            place(listing, new Related(suggestion.hazard(), Words.hazard(suggestion)), true);
        }
    }

    private void remark(Listing listing, String label, String text) {
        line(listing.gutter("", "=") + " " + paint(Style.BOLD, label + ":") + " " + plain(text));
    }

    private void stale(List<Baseline.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        line(paint(Style.CYAN, "note") + ": " + Words.staleEntries(entries.size()) + "; to remove what is fixed, run "
                + Words.HOW_TO_PRUNE);
        entries.stream().limit(STALE_LISTED).forEach(entry -> line("  - " + plain(Words.stale(entry))));
        if (entries.size() > STALE_LISTED) {
            line("  - and " + (entries.size() - STALE_LISTED) + " more");
        }
        line("");
    }

    private static List<Span> spans(Finding finding) {
        List<Span> spans = new ArrayList<>(List.of(finding.span()));
        finding.related().stream().limit(RELATED_WITH_CODE).forEach(place -> spans.add(place.span()));
        if (finding.suggestion().hazard() != null) {
            spans.add(finding.suggestion().hazard());
        }
        return spans;
    }

    /** GitHub's runner obeys a log line that starts with two colons, as a file's name can. */
    private static String lineStart(String place) {
        return (place.stripLeading().startsWith("::") ? "./" : "") + plain(place);
    }

    private static Style style(Severity severity) {
        return switch (severity) {
            case ERROR -> Style.RED;
            case WARNING -> Style.YELLOW;
            case NOTE -> Style.CYAN;
        };
    }

    private String paint(Style style, String text) {
        return colour ? "\033[" + style.code + "m" + text + "\033[0m" : text;
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
