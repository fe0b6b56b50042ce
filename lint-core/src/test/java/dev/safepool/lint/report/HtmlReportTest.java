package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.finding;
import static dev.safepool.lint.report.Samples.render;
import static dev.safepool.lint.report.Samples.report;
import static dev.safepool.lint.report.Samples.source;
import static dev.safepool.lint.report.Samples.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

/** The markup alone, as a reader without scripts gets it. */
class HtmlReportTest {
    private final Document page = Jsoup.parse(render(Format.HTML, Samples.shop()));

    @Test
    void opensWithTheVerdictAndTheCharts() {
        assertThat(page.select(".failed h1").text()).isEqualTo(Samples.shop().summary());
        assertThat(page.select("[data-filter=module]").eachText()).containsExactly("orders 1 1 -", "time - - 1");
        assertThat(page.select("[data-filter=rule]")).hasSize(3);
    }

    @Test
    void aFindingHasItsCodeFailureAndFix() {
        Element error = page.select(".finding").get(0);
        Element warning = page.select(".finding").get(1);

        assertThat(error.select("mark").text()).isEqualTo("Executors.newFixedThreadPool(4)");
        assertThat(error.select(".source .line").eachAttr("data-line")).containsExactly("2", "3", "4", "5", "6");
        assertThat(error.select(".why").text()).contains("heap runs out");
        assertThat(error.select(".removed").text()).contains("newFixedThreadPool");
        assertThat(error.select(".added").text()).contains("SafePool.builder");
        assertThat(error.text()).contains("unsafe, applied by fix --unsafe check that callers may wait");
        assertThat(warning.select(".related").eachText())
                .containsExactly(
                        "queue created here orders/src/Orders.java:5:37",
                        "the hazard is here orders/src/Orders.java:9:32");
    }

    @Test
    void theInventoryHasSoundPoolsAndSaysWhatIsUnknown() {
        assertThat(page.select("#pools tbody tr").eachText())
                .containsExactly(
                        "workers field Executors.newFixedThreadPool, threads named orders* orders/src/Orders.java:4 4 unbounded abort fixed gets 3 tasks UnboundedQueue UnboundedScheduler",
                        "sound SafePool orders/src/Orders.java:9 unknown 100 reject unknown has no use in sight 1 old or suppressed");
    }

    @Test
    void theCommandsForAllFixesPassOverNotes() {
        Finding error = Samples.shop().findings().get(0);
        Finding note =
                finding(RuleId.UNBOUNDED_SCHEDULER, Severity.NOTE, error.span()).with(error.suggestion());
        Document both = Jsoup.parse(render(Format.HTML, report(error, note)));

        assertThat(both.select(".fix")).hasSize(2);
        assertThat(both.select(".overview").text())
                .contains("Review 1 unsafe fix as a patch shop patch 1", "Apply 1 unsafe fix shop fix 1", "1 note");
        assertThat(Jsoup.parse(render(Format.HTML, report(note))).select("#fixes .command"))
                .isEmpty();
    }

    @Test
    void aLineTooLongForAConsoleKeepsItsNames() {
        String line = "this.theNameThatMatters = " + "wrap(".repeat(40) + "pool()" + ")".repeat(40) + ";";
        Finding finding = finding(RuleId.RAW_THREAD, Severity.ERROR, span(source("A.java", "", line), "pool()"));

        assertThat(Jsoup.parse(render(Format.HTML, report(finding)))
                        .select(".source")
                        .text())
                .isEqualTo(line);
    }

    @Test
    void quotedCodeStaysCode() {
        assertThat(render(Format.HTML, report(Samples.saying("pool `a<b>`, <i>"))))
                .contains("pool <code>a&lt;b&gt;</code>, &lt;i&gt; <span");
    }

    @Test
    void withoutABuildFoldersStandInForModules() {
        Finding[] findings = Stream.of("libs/flink-a/x/A.java", "libs/flink-b/B.java", "libs/C.java")
                .map(path -> finding(RuleId.RAW_THREAD, Severity.ERROR, span(source(path, "", "x"), "x")))
                .toArray(Finding[]::new);

        assertThat(Jsoup.parse(render(Format.HTML, report(findings)))
                        .select(".finding")
                        .eachAttr("data-module"))
                .containsExactly("flink-a", "flink-b", "(top folder)");
    }

    @Test
    void needsNothingOutsideTheFile() {
        assertThat(page.select("[src], link")).isEmpty();
        assertThat(page.select("style").html()).doesNotContain("url(", "@import");
        assertThat(page.select("[href]").eachAttr("href"))
                .isNotEmpty()
                .allMatch(href -> href.startsWith("#")
                        && (href.contains("=") || page.select(href).size() == 1));
    }

    @Test
    void aCleanReportHasNoEmptySections() {
        Document clean = Jsoup.parse(render(Format.HTML, report()));

        assertThat(clean.select(".passed h1").text()).isEqualTo("Passed: no findings in 1 file");
        assertThat(clean.select(".chart, #findings, #rules, #stale, table")).isEmpty();
        assertThat(page.select("#stale li").text()).startsWith("Gone.java");
    }

    @Test
    void usersTextStaysText() {
        Document hostile = Jsoup.parse(render(Format.HTML, Samples.hostile()));
        String shown = Terminal.plain(Samples.HOSTILE);

        assertThat(hostile.select("body script, img")).isEmpty();
        assertThat(hostile.select("mark").eachText()).contains(shown);
        assertThat(hostile.select(".finding").attr("data-module")).isEqualTo(shown);
        assertThat(hostile.select(".owner, .project b, .pools a, td[data-heading=Queue]")
                        .eachText())
                .hasSize(4)
                .containsOnly(shown);
    }
}
