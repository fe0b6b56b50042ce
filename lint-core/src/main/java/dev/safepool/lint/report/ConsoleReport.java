package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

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
    private static final int RELATED_LISTED = 3;

    private final StringBuilder out = new StringBuilder();
    private final Presentation presentation;

    private ConsoleReport(Presentation presentation) {
        this.presentation = presentation;
    }

    /** What fails the build is the gravest, so the ranking puts it first. */
    static String render(Report report, Presentation presentation) {
        ConsoleReport console = new ConsoleReport(presentation);
        List<Finding> brief = new ArrayList<>();
        for (Finding finding : report.findings()) {
            Severity severity = finding.severity();
            if (presentation.verbose()
                    || severity == Severity.ERROR
                    || report.failOn().isReachedBy(finding)) {
                console.withCode(finding);
            } else {
                brief.add(finding);
            }
        }
        console.inBrief(brief);
        ConsoleEnding.lines(report, presentation, !brief.isEmpty()).forEach(console::line);
        return console.out.toString();
    }

    private void inBrief(List<Finding> findings) {
        List<Finding> warnings = findings.stream()
                .filter(finding -> finding.severity() == Severity.WARNING)
                .toList();
        warnings.forEach(this::headline);
        int notes = findings.size() - warnings.size();
        if (notes > 0) {
            line(paint(AnsiColour.CYAN, Words.count(notes, "note")) + " not shown.");
        }
        if (!findings.isEmpty()) {
            line("");
        }
    }

    private void headline(Finding finding) {
        String title = finding.severity().label() + "[" + finding.rule().id() + "]";
        line(lineStart(finding.span().toString()) + ": " + paint(AnsiColour.of(finding.severity()), title) + ": "
                + paint(AnsiColour.BOLD, plain(finding.message())));
    }

    private void withCode(Finding finding) {
        headline(finding);
        Listing listing = Listing.fitting(quotedSpans(finding), gutter -> paint(AnsiColour.BLUE, gutter));
        listing.draw(finding.span(), "^", underline -> paint(AnsiColour.of(finding.severity()), underline))
                .forEach(this::line);
        related(listing, finding.related());
        remark(listing, "why", Words.failure(finding));
        suggestion(listing, finding.suggestion());
        line("");
    }

    private void related(Listing listing, List<Related> places) {
        int listed = presentation.verbose() ? places.size() : Math.min(places.size(), RELATED_LISTED);
        for (int i = 0; i < listed; i++) {
            place(listing, places.get(i), i < RELATED_WITH_CODE);
        }
        if (places.size() > listed) {
            line(listing.gutter("", ">") + " and " + Words.count(places.size() - listed, "more place"));
        }
    }

    private void place(Listing listing, Related place, boolean deservesCode) {
        line(listing.gutter("", ">") + " " + plain(place.span() + ": " + place.label()));
        if (deservesCode && presentation.verbose()) {
            listing.draw(place.span(), "-", underline -> paint(AnsiColour.BLUE, underline))
                    .forEach(this::line);
        }
    }

    private void suggestion(Listing listing, Suggestion suggestion) {
        remark(listing, "fix", suggestion.advice());
        for (String code : suggestion.code().lines().toList()) {
            line(listing.gutter("", "|") + "     " + paint(AnsiColour.ADDED, Excerpt.shown(code)));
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
        line(listing.gutter("", "=") + " " + paint(AnsiColour.BOLD, label + ":") + " " + plain(text));
    }

    private List<Span> quotedSpans(Finding finding) {
        List<Span> spans = new ArrayList<>(List.of(finding.span()));
        if (presentation.verbose()) {
            Words.places(finding).forEach(place -> spans.add(place.span()));
        }
        return spans;
    }

    /** GitHub's runner obeys a log line that starts with two colons, as a file's name can. */
    private static String lineStart(String place) {
        return (place.stripLeading().startsWith("::") ? "./" : "") + plain(place);
    }

    private String paint(AnsiColour colour, String text) {
        return colour.on(text, presentation);
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
