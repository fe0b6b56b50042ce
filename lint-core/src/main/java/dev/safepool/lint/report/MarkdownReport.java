package dev.safepool.lint.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.UnaryOperator.identity;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.InputAccount;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A pull-request comment or job summary. The worst findings come first. When space runs short the later ones get a
 * line each, and then only a count.
 */
final class MarkdownReport {
    /** GitHub takes 65,536 characters. Counting bytes, with room to spare, is within that however it counts them. */
    private static final int LIMIT = 64_000;

    private static final int LIMIT_FOR_DETAILS = 48_000;
    private static final int RELATED_LISTED = 8;
    private static final int ENTRIES_LISTED = 10;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]|~$]");
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    private final StringBuilder out = new StringBuilder();
    private int bytes;

    private MarkdownReport() {}

    static String render(Report report) {
        MarkdownReport markdown = new MarkdownReport();
        markdown.append(
                "## " + Tool.NAME + "\n\n**" + report.verdict() + ":** " + report.totals() + report.asides() + "\n");
        markdown.account(report.account());
        markdown.append(table(report));
        markdown.stale(report.baseline().stale());
        markdown.addedToBaseline(report.baseline().added());
        markdown.findings(report.findings());
        return markdown.out.toString();
    }

    private static String table(Report report) {
        if (report.findings().isEmpty()) {
            return "";
        }
        StringBuilder table = new StringBuilder("\n| Rule | Errors | Warnings | Notes |\n|---|--:|--:|--:|\n");
        for (Tally tally : Tally.by(report.findings(), finding -> finding.rule().id())) {
            table.append("| ").append(tally.name());
            for (Severity severity : Words.WORST_FIRST) {
                table.append(" | ").append(tally.count(severity));
            }
            table.append(" |\n");
        }
        return table.toString();
    }

    private void account(InputAccount account) {
        if (!account.leftOut().isEmpty()) {
            append("\n" + AccountWords.counts(account) + "\n");
        }
    }

    private void stale(List<Baseline.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        append("\n" + Words.staleEntries(entries.size()) + ". To remove what is fixed, run " + Words.HOW_TO_PRUNE
                + ".\n\n");
        list(entries.stream().map(Words::stale).toList());
    }

    private void addedToBaseline(List<Finding> added) {
        if (!added.isEmpty()) {
            append("\nNote: " + Words.ADDED_TO_BASELINE + ".\n\n");
            list(added.stream().map(Words::ruleAt).toList());
        }
    }

    private void list(List<String> entries) {
        entries.stream().limit(ENTRIES_LISTED).forEach(entry -> append("- " + code(Excerpt.shown(entry)) + "\n"));
        if (entries.size() > ENTRIES_LISTED) {
            append("- and " + (entries.size() - ENTRIES_LISTED) + " more\n");
        }
    }

    private void findings(List<Finding> findings) {
        int shown = 0;
        while (shown < findings.size() && appendWithin(LIMIT_FOR_DETAILS, details(findings.get(shown)))) {
            shown++;
        }
        if (shown < findings.size()) {
            append("\n### Further findings\n\n");
        }
        while (shown < findings.size() && appendWithin(LIMIT, "- " + title(findings.get(shown)) + "\n")) {
            shown++;
        }
        if (shown < findings.size()) {
            append("\nLeft out to fit GitHub's size limit: " + Words.count(findings.size() - shown, "more finding")
                    + ". The HTML and SARIF reports list them all.\n");
        }
    }

    private static String title(Finding finding) {
        return finding.severity().label() + ": " + finding.rule().id() + " at "
                + code(finding.span().toString());
    }

    private static String details(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        StringBuilder text = new StringBuilder("\n#### " + title(finding) + "\n\n");
        text.append("**What:** ").append(prose(finding.message())).append('\n');
        text.append(fenced(
                "text", Listing.fitting(List.of(finding.span()), identity()).draw(finding.span(), "^", identity())));
        text.append(related(finding.related()));
        text.append("\n**Why:** ").append(prose(Words.failure(finding))).append('\n');
        text.append("\n**Fix:** ").append(prose(suggestion.advice())).append('\n');
        text.append(fenced(
                "diff",
                FixDiff.shortened(finding).stream()
                        .map(MarkdownReport::diffLine)
                        .toList()));
        text.append("\n**Grade:** ")
                .append(Words.grade(suggestion.grade()))
                .append(": ")
                .append(prose(suggestion.reason()));
        if (suggestion.hazard() != null) {
            text.append("; see ").append(code(suggestion.hazard().toString()));
        }
        return text.append('\n').toString();
    }

    private static String related(List<Related> places) {
        StringBuilder list = new StringBuilder(places.isEmpty() ? "" : "\n");
        places.stream()
                .limit(RELATED_LISTED)
                .forEach(place ->
                        list.append("- " + code(place.span().toString()) + ": " + prose(place.label()) + "\n"));
        if (places.size() > RELATED_LISTED) {
            list.append("- and " + Words.count(places.size() - RELATED_LISTED, "more place") + "\n");
        }
        return list.toString();
    }

    private static String diffLine(FixDiff.DiffRow line) {
        return switch (line.kind()) {
            case KEPT -> "  " + line.text();
            case REMOVED -> "- " + line.text();
            case ADDED -> "+ " + line.text();
            case GAP -> line.text();
        };
    }

    private static String prose(String message) {
        return Phrase.split(message).stream()
                .map(phrase -> escape(phrase.words()) + (phrase.code().isEmpty() ? "" : code(phrase.code())))
                .collect(Collectors.joining());
    }

    /** The comment after an at sign keeps an annotation's name from notifying the GitHub user who has it. */
    private static String escape(String words) {
        return MARKUP.matcher(words)
                .replaceAll("\\\\$0")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "@<!-- -->");
    }

    private static String code(String text) {
        String plain = Terminal.plain(text);
        int longest = longestBackticks(plain);
        String padding = longest > 0 ? " " : "";
        String quote = "`".repeat(longest + 1);
        return quote + padding + plain + padding + quote;
    }

    private static String fenced(String language, List<String> lines) {
        if (lines.isEmpty()) {
            return "";
        }
        String content = String.join("\n", lines);
        String fence = "`".repeat(Math.max(3, longestBackticks(content) + 1));
        return "\n" + fence + language + "\n" + content + "\n" + fence + "\n";
    }

    private static int longestBackticks(String text) {
        return BACKTICKS
                .matcher(text)
                .results()
                .mapToInt(run -> run.end() - run.start())
                .max()
                .orElse(0);
    }

    private boolean appendWithin(int limit, String text) {
        boolean fits = bytes + text.getBytes(UTF_8).length <= limit;
        if (fits) {
            append(text);
        }
        return fits;
    }

    private void append(String text) {
        out.append(text);
        bytes += text.getBytes(UTF_8).length;
    }
}
