package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.results.Results;
import com.deque.html.axecore.selenium.AxeBuilder;
import dev.safepool.lint.cli.ShopProject;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.Observed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.support.ui.Select;

/** What the report shows, and its filters. */
class HtmlReportBrowserIT extends AbstractBrowserIT {
    private static ShopProject shop;
    private static String shopPage;

    @BeforeAll
    static void checkTheShop(@TempDir Path folder) throws Exception {
        shop = ShopProject.in(folder);
        shopPage = save("project", shop.run("check --format=html"));
    }

    @ParameterizedTest
    @CsvSource({"light, 1280", "dark, 360"})
    void fitsTheScreenAndPassesAnAccessibilityAudit(String scheme, int width) throws IOException {
        emulate(scheme, width);
        open("shop", Samples.shop());
        browser.executeScript("document.querySelectorAll('details').forEach(details => details.open = true)");
        waitFor(".rule[open] .keyword");

        for (String tab : List.of("findings", "fixes", "pools", "rules")) {
            openTab(tab);
            Files.write(
                    OUTPUT.resolve(tab + "-" + scheme + "-" + width + ".png"),
                    browser.getScreenshotAs(OutputType.BYTES));
            assertThat(browser.executeScript("return document.documentElement.scrollWidth <= " + width))
                    .isEqualTo(true);
            Results audit = new AxeBuilder()
                    .withTags(List.of("wcag2a", "wcag2aa", "wcag21aa"))
                    .setLegacyMode(true)
                    .analyze(browser);
            assertThat(audit.getPasses()).anyMatch(rule -> rule.getId().equals("color-contrast"));
            assertThat(audit.getViolations()).isEmpty();
        }
    }

    @Test
    void namesTheProjectAndCommitAndOpensOnTheRiskiestFinding() throws Exception {
        visit(shopPage);

        assertThat(find(".project").getText()).isEqualTo("shop-parent at " + shop.commit());
        assertThat(browser.getTitle()).startsWith("shop-parent - Failed");
        WebElement first = find(".finding");
        assertThat(first.getText()).contains("MAIL", "fed by a loop over data", "How it fails");
        assertThat(first.getRect().getY()).isLessThan(300);
    }

    @Test
    void aPoolAndTheFindingInItsFactoryLinkToEachOther() {
        visit(shopPage + "#tab=pools&text=trail");
        assertThat(find("tr.shown").getText()).contains("TRAIL", "2 per CPU", "unbounded", "unknown");

        find("tr.shown a").click();
        WebElement finding = waitFor(".finding:target[open]");
        assertThat(finding.getText()).contains("Audit.java:10:16");
        finding.findElement(By.linkText("TRAIL")).click();

        assertThat(waitFor(".current tr:target:focus .name").getText()).isEqualTo("TRAIL");
    }

    @Test
    void theInventoryShowsEachLoadUnderTheNameThatFindingsUse() {
        visit(shopPage);
        String name = find(".finding summary code").getText();
        openTab("pools");

        new Select(find("[name=load]")).selectByValue("open");

        assertThat(find("tr.shown .name").getText()).isEqualTo(name);
        assertThat(find("tr.shown [data-heading=Load]").getText())
                .isEqualTo("open\nis fed by a loop over data in Orders.confirm");
        assertThat(find("#pools output").getText()).isEqualTo("Showing 1 of 1, filtered from 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 360})
    void noNameOrValueIsCut(int width) {
        emulate("light", width);
        visit(shopPage);
        String cut = """
                return [...document.querySelectorAll('.current :is(.name, th, td, small, .where)')]
                    .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth).map(each => each.textContent)""";

        assertThat(find("[data-filter=module] .name").getText()).isEqualTo(ShopProject.MODULE);
        assertThat(browser.executeScript(cut)).isEqualTo(List.of());
        openTab("pools");
        assertThat(browser.executeScript(cut)).isEqualTo(List.of());
    }

    @Test
    void aFixShowsItsImportsItsDependencyAndItsCommand() {
        visit(shopPage);

        assertThat(find(".finding").getText())
                .containsSubsequence(
                        "import dev.safepool.SafePool;",
                        "SafePool.builder(",
                        ShopProject.MODULE + "/pom.xml",
                        "<artifactId>safe-pool</artifactId>",
                        "java -jar threadpool-lint.jar fix --unsafe --rule=UnboundedQueue " + ShopProject.ORDERS);
    }

    @Test
    void aFindingKeepsItsOwnAccountOfHowItFails() throws IOException {
        Finding usual = Samples.saying("m");
        Finding variant = new Finding(
                usual.rule(),
                usual.severity(),
                usual.span(),
                "m",
                "The caller hangs.",
                List.of(),
                usual.suggestion(),
                "A",
                "x",
                usual.anchors(),
                usual.load());
        open("variant", Samples.report(variant));

        assertThat(waitFor(".finding[data-enriched] .why").getText()).isEqualTo("The caller hangs.");
    }

    @Test
    void filtersCombineAndSurviveAReload() throws IOException {
        open("shop", Samples.shop());

        find("[data-filter=module][value=orders]").click();
        assertThat(shownRules()).containsExactly("UnboundedQueue", "UnnamedThreads");
        new Select(find("[name=grade]")).selectByValue("manual");
        assertThat(shownRules()).containsExactly("UnnamedThreads");
        browser.navigate().refresh();
        assertThat(shownRules()).containsExactly("UnnamedThreads");
        find("#findings [name=text]").sendKeys("clock");
        assertThat(find("#findings output").getText()).isEqualTo("Nothing matches.");
        find("[type=reset]").click();
        assertThat(shownRules()).hasSize(3);
    }

    @Test
    void worksByKeyboardAlone() throws IOException {
        open("shop", Samples.shop());

        new Actions(browser).sendKeys("/", "mail").perform();
        assertThat(shownRules()).containsExactly("UnnamedThreads");
        new Actions(browser).sendKeys(Keys.TAB.toString().repeat(6), Keys.ENTER).perform();

        assertThat(waitFor(".finding.shown[open] .keyword").getText()).isEqualTo("new");
        assertThat(find(".finding.shown .why").getText()).startsWith("The default factory");
    }

    @Test
    void aPoolLinksToItsFindingThroughAFilter() throws IOException {
        open("shop", Samples.shop());
        new Select(find("[name=severity]")).selectByValue("note");

        openTab("pools");
        find("#pools a.badge").click();

        assertThat(waitFor(".finding.shown:target[open]").getText()).contains("newFixedThreadPool");
    }

    @Test
    void usersTextStaysText() throws IOException {
        open("hostile", Samples.hostile());
        waitFor(".finding[data-enriched]");

        assertThat(browser.findElements(By.cssSelector("body script, img"))).isEmpty();
        assertThat(find(".finding pre").getText()).contains(Terminal.plain(Samples.HOSTILE));
        find("[data-filter=module]").click();
        assertThat(shownRules()).hasSize(1);
    }

    @Test
    void aCleanReportLoads() throws IOException {
        open("clean", Samples.report());

        assertThat(find("h1").getText()).startsWith("Passed");
    }

    @Test
    void theKeyExplainsEachSeverityLoadAndGrade() {
        visit(shopPage);

        find("#key summary").click();

        assertThat(texts("#key dt"))
                .containsExactly("error", "warning", "note", "open", "unknown", "fixed", "safe", "unsafe", "manual");
        assertThat(texts("#key dd")).hasSize(9).allMatch(meaning -> meaning.endsWith("."));
    }

    @Test
    void recordingsAddAFilterAndPlotTheBacklogOfWhatTheyConfirm() throws IOException {
        List<Finding> findings = Samples.shop().findings();
        Measurement measured = new Measurement(
                1,
                0,
                400,
                0,
                4,
                9,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                null,
                new Measurement.Timeline(1_000, List.of(0, 100, 400)));
        open(
                "observed",
                Samples.recorded(
                        findings.get(0).with(new Observed(measured, true)),
                        findings.get(1).with(new Observed(measured, false)),
                        findings.get(2)));
        Select evidence = new Select(find("[name=evidence]"));

        evidence.selectByValue("recorded, not confirmed");
        assertThat(shownRules()).containsExactly("UnnamedThreads");
        evidence.selectByValue("not recorded");
        assertThat(shownRules()).containsExactly("UnboundedScheduler");
        evidence.selectByValue("confirmed");
        assertThat(shownRules()).containsExactly("UnboundedQueue");

        assertThat(texts(".backlog")).containsExactly("Backlog over 3.0 s, up to 400 tasks");
        String filledHeights = """
                const plot = arguments[0].getBoundingClientRect();
                const isFilled = (x, y) => document.elementFromPoint(
                    plot.left + x * plot.width, plot.bottom - y * plot.height).matches('polygon');
                return [1 / 6, 3 / 6, 5 / 6].map(x => [1 / 8, 3 / 8, 5 / 8, 7 / 8].filter(y => isFilled(x, y)).length)""";
        assertThat(browser.executeScript(filledHeights, find(".backlog svg"))).isEqualTo(List.of(0L, 1L, 4L));
    }
}
