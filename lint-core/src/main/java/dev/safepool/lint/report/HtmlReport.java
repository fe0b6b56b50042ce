package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;
import static java.util.stream.Collectors.groupingBy;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.Span;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jspecify.annotations.Nullable;

/**
 * One self-contained page. All of its content is in the markup, so it can be read where scripts are forbidden, as on
 * a Jenkins server; the script adds filters, paging and highlighting. The records are what the template sees.
 */
final class HtmlReport {
    private static final int CONTEXT_LINES = 2;
    private static final int RELATED_WITH_CODE = 3;

    record Page(
            String version,
            String style,
            String script,
            boolean failed,
            String verdict,
            String totals,
            String asides,
            String threshold,
            String account,
            List<String> unread,
            List<Chart> charts,
            List<Card> findings,
            List<PoolRow> pools,
            List<String> stale,
            String howToPrune,
            List<RuleSection> rules) {
        int findingCount() {
            return findings.size();
        }

        int poolCount() {
            return pools.size();
        }

        boolean hasFindings() {
            return !findings.isEmpty();
        }

        boolean hasPools() {
            return !pools.isEmpty();
        }

        boolean hasUnread() {
            return !unread.isEmpty();
        }

        boolean hasStale() {
            return !stale.isEmpty();
        }
    }

    /** {@code by} is also the name of the filter that a bar sets. */
    record Chart(String by, List<Bar> bars) {}

    record Bar(String name, int total, List<Segment> segments) {}

    record Segment(String severity, String label, int percent) {}

    record Card(
            String id,
            String severity,
            String rule,
            String module,
            List<Phrase> message,
            ShownPlace place,
            List<ShownPlace> related,
            String why,
            Fix fix) {}

    record ShownPlace(String where, List<Phrase> label, boolean hasCode, List<Excerpt.SourceLine> lines) {}

    record Fix(
            List<Phrase> advice,
            String grade,
            String gradeInWords,
            List<Phrase> reason,
            @Nullable ShownPlace hazard,
            boolean hasDiff,
            List<DiffLine> diff) {}

    record DiffLine(String kind, String text) {}

    record PoolRow(String name, String kind, String folder, String file, List<Cell> cells, List<FindingLink> links) {}

    record Cell(String heading, @Nullable String value) {}

    record FindingLink(String id, String rule, String severity) {}

    record RuleSection(String name, String summary, String html) {}

    private final Report report;
    private final Fingerprints fingerprints;
    private final String sharedFolder;

    private HtmlReport(Report report) {
        this.report = report;
        this.fingerprints = new Fingerprints(report);
        this.sharedFolder = report.findings().stream()
                .map(finding -> folder(finding.span().path()))
                .reduce(HtmlReport::sharedFolder)
                .orElse("");
    }

    static String render(Report report) {
        StringWriter html = new StringWriter();
        new DefaultMustacheFactory(name -> new StringReader(Tool.resource(name)))
                .compile("report.mustache")
                .execute(html, new HtmlReport(report).page());
        return html.toString();
    }

    private Page page() {
        return new Page(
                Tool.version(),
                Tool.resource("report.css"),
                Tool.resource("report.js"),
                report.failed(),
                report.verdict(),
                report.totals(),
                report.asides(),
                threshold(report.failOn()),
                AccountWords.counts(report.account()),
                report.account().unreadPoolFiles().stream()
                        .map(file -> plain(AccountWords.place(file)))
                        .toList(),
                List.of(
                        chart("rule", finding -> finding.rule().id()),
                        chart("module", finding -> module(finding.span()))),
                report.findings().stream().map(this::card).toList(),
                pools(),
                report.baseline().stale().stream()
                        .map(entry -> plain(Words.stale(entry)))
                        .toList(),
                Words.HOW_TO_PRUNE,
                rules());
    }

    private static String threshold(FailOn failOn) {
        return switch (failOn) {
            case ERROR -> "Errors fail this check.";
            case WARNING -> "Errors and warnings fail this check.";
            case NEVER -> "This check is set never to fail.";
        };
    }

    private Chart chart(String by, Function<Finding, String> name) {
        List<Tally> tallies = Tally.by(report.findings(), name);
        return new Chart(
                by,
                tallies.stream()
                        .map(tally -> bar(tally, tallies.get(0).total()))
                        .toList());
    }

    private static Bar bar(Tally tally, int longest) {
        List<Segment> segments = Words.WORST_FIRST.stream()
                .filter(severity -> tally.count(severity) > 0)
                .map(severity -> {
                    int count = tally.count(severity);
                    return new Segment(severity.label(), Words.count(count, severity.label()), 100 * count / longest);
                })
                .toList();
        return new Bar(tally.name(), tally.total(), segments);
    }

    private Card card(Finding finding) {
        List<Related> related = finding.related();
        return new Card(
                fingerprints.of(finding),
                finding.severity().label(),
                finding.rule().id(),
                module(finding.span()),
                Phrase.split(finding.message()),
                place(finding.span(), "", Excerpt.of(finding.span(), CONTEXT_LINES)),
                IntStream.range(0, related.size())
                        .mapToObj(i -> related(related.get(i), i < RELATED_WITH_CODE))
                        .toList(),
                Words.failure(finding),
                fix(finding));
    }

    private static Fix fix(Finding finding) {
        Suggestion suggestion = finding.suggestion();
        List<DiffLine> diff = FixDiff.of(finding).stream()
                .map(line -> new DiffLine(line.kind().name().toLowerCase(Locale.ROOT), line.text()))
                .toList();
        return new Fix(
                Phrase.split(suggestion.advice()),
                suggestion.grade().label(),
                Words.grade(suggestion.grade()),
                Phrase.split(suggestion.reason()),
                suggestion.hazard() == null
                        ? null
                        : related(new Related(suggestion.hazard(), Words.hazard(suggestion)), true),
                !diff.isEmpty(),
                diff);
    }

    private static ShownPlace related(Related related, boolean withCode) {
        return place(related.span(), related.label(), withCode ? Excerpt.of(related.span(), 0) : List.of());
    }

    private static ShownPlace place(Span span, String label, List<Excerpt.SourceLine> lines) {
        return new ShownPlace(plain(span.toString()), Phrase.split(label), !lines.isEmpty(), lines);
    }

    private List<PoolRow> pools() {
        Map<String, List<Finding>> byPath = report.findings().stream()
                .collect(groupingBy(finding -> finding.span().path()));
        return report.analysis().pools().stream()
                .map(pool -> row(pool, byPath.getOrDefault(pool.span().path(), List.of())))
                .toList();
    }

    private PoolRow row(PoolSummary pool, List<Finding> inSameFile) {
        Span span = pool.span();
        List<Cell> cells = List.of(
                cell("Threads", pool.threads()),
                cell("Queue", pool.queue()),
                cell("When full", pool.policy()),
                cell("Owner", pool.owner()),
                cell("Load", pool.load()));
        List<FindingLink> links = inSameFile.stream()
                .filter(finding ->
                        finding.span().start() >= span.start() && finding.span().start() < span.end())
                .map(finding -> new FindingLink(
                        fingerprints.of(finding),
                        finding.rule().id(),
                        finding.severity().label()))
                .toList();
        String folder = folder(span.path());
        String file = span.path().substring(folder.length()) + ":" + span.line();
        return new PoolRow(plain(pool.name()), plain(pool.kind()), plain(folder), plain(file), cells, links);
    }

    private static Cell cell(String heading, @Nullable String value) {
        return new Cell(heading, value == null ? null : Excerpt.shown(value));
    }

    private List<RuleSection> rules() {
        Parser parser = Parser.builder().build();
        HtmlRenderer renderer = HtmlRenderer.builder().escapeHtml(true).build();
        return report.findings().stream()
                .map(Finding::rule)
                .distinct()
                .sorted(Comparator.comparing(RuleId::id))
                .map(rule -> {
                    RulePage page = RulePage.of(rule);
                    String nested = page.sections().replaceAll("(?m)^## ", "### ");
                    return new RuleSection(rule.id(), page.summary(), renderer.render(parser.parse(nested)));
                })
                .toList();
    }

    /** Outside a build, the first folder in which the findings' paths differ stands in for the module. */
    private String module(Span span) {
        String module = span.source().file().module().name();
        if (!module.isEmpty()) {
            return plain(module);
        }
        int end = span.path().indexOf('/', sharedFolder.length());
        return end < 0 ? "(top folder)" : plain(span.path().substring(sharedFolder.length(), end));
    }

    private static String sharedFolder(String one, String other) {
        String shared = one;
        while (!other.startsWith(shared)) {
            shared = folder(shared.substring(0, shared.length() - 1));
        }
        return shared;
    }

    /** Ends in a slash, unless it is empty. */
    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
