package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import com.github.mustachejava.DefaultMustacheFactory;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jspecify.annotations.Nullable;

/**
 * One self-contained page. All of its content is in the markup, so it can be read where scripts are forbidden, as on
 * a Jenkins server; the script adds tabs, filters, paging and highlighting. The records are what the template sees.
 */
final class HtmlReport {
    private static final int SHORT_COMMIT = 12;

    record Page(
            String version,
            String style,
            String script,
            String project,
            @Nullable String commit,
            boolean changed,
            boolean failed,
            String verdict,
            String totals,
            String asides,
            String threshold,
            boolean recorded,
            String account,
            List<String> addedToBaseline,
            List<Chart> charts,
            List<FindingCards.Card> findings,
            FixOverview fixes,
            List<PoolRows.PoolRow> pools,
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

        boolean hasAddedToBaseline() {
            return !addedToBaseline.isEmpty();
        }

        boolean hasStale() {
            return !stale.isEmpty();
        }
    }

    /** {@code by} is also the name of the filter that a bar sets. */
    record Chart(String by, List<Bar> bars) {}

    /** @param segments one for each severity, so that their counts stand in columns */
    record Bar(String name, List<Segment> segments) {}

    record Segment(String severity, int count, String label, int percent) {
        boolean isEmpty() {
            return count == 0;
        }
    }

    record RuleSection(String name, String summary, String html) {}

    private final Report report;

    private HtmlReport(Report report) {
        this.report = report;
    }

    static String render(Report report, Workspace workspace) {
        StringWriter html = new StringWriter();
        new DefaultMustacheFactory(name -> new StringReader(Tool.resource(name)))
                .compile("report.mustache")
                .execute(html, new HtmlReport(report).page(workspace));
        return html.toString();
    }

    private Page page(Workspace workspace) {
        List<Finding> findings = report.findings();
        Fingerprints fingerprints = new Fingerprints(report);
        ModuleNames modules = new ModuleNames(findings);
        PoolRows pools = new PoolRows(report, fingerprints);
        List<FindingCards.Card> cards = findings.stream()
                .map(new FindingCards(workspace, fingerprints, modules, pools)::of)
                .toList();
        Optional<Workspace.Commit> commit = workspace.commit();
        return new Page(
                Tool.version(),
                Tool.resource("report.css"),
                Tool.resource("report.js"),
                plain(workspace.project()),
                commit.map(head -> head.id().substring(0, SHORT_COMMIT)).orElse(null),
                commit.filter(Workspace.Commit::changed).isPresent(),
                report.failed(),
                report.verdict(),
                report.totals(),
                report.asides(),
                threshold(report.failOn()),
                report.analysis().recorded().recordings() > 0,
                AccountWords.counts(report.account()),
                report.baseline().added().stream()
                        .map(finding -> plain(Words.ruleAt(finding)))
                        .toList(),
                List.of(chart("rule", finding -> finding.rule().id()), chart("module", modules::of)),
                cards,
                FixOverview.of(findings, cards, workspace),
                pools.riskiestFirst(),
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
            case OBSERVED -> "Findings that a recording confirms fail this check.";
            case NEVER -> "This check is set never to fail.";
        };
    }

    private Chart chart(String by, Function<Finding, String> name) {
        List<Tally> tallies = Tally.by(report.findings(), name);
        int longest = tallies.stream().mapToInt(Tally::total).max().orElse(1);
        return new Chart(by, tallies.stream().map(tally -> bar(tally, longest)).toList());
    }

    private static Bar bar(Tally tally, int longest) {
        List<Segment> segments = Words.WORST_FIRST.stream()
                .map(severity -> {
                    int count = tally.count(severity);
                    return new Segment(
                            severity.label(), count, Words.count(count, severity.label()), 100 * count / longest);
                })
                .toList();
        return new Bar(tally.name(), segments);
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
}
