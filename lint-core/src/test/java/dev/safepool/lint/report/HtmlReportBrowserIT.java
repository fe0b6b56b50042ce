package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.results.Results;
import com.deque.html.axecore.selenium.AxeBuilder;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.cli.ShopProject;
import dev.safepool.lint.finding.Finding;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Drives the report in Chromium, and leaves pages and screenshots in {@code target/browser}. */
@Timeout(120)
class HtmlReportBrowserIT {
    private static final Path OUTPUT = Path.of("target", "browser");

    private static ChromeDriver browser;
    private static ShopProject shop;
    private static String shopPage;

    @BeforeAll
    static void startBrowser(@TempDir Path folder) throws Exception {
        Files.createDirectories(OUTPUT);
        shop = ShopProject.in(folder);
        shopPage = save("project", shop.run("check --format=html"));
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments(
                        "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void useADesktop() {
        emulate("light", 1280);
    }

    @AfterEach
    void theConsoleIsClean() {
        assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"light, 1280", "dark, 1280", "light, 360", "dark, 360"})
    void fitsTheScreenAndPassesAnAccessibilityAudit(String scheme, int width) throws IOException {
        emulate(scheme, width);
        open("shop", Samples.shop());
        browser.executeScript("document.querySelectorAll('details').forEach(details => details.open = true)");
        waitFor(".rule[open] .keyword");

        for (String tab : List.of("findings", "pools", "rules")) {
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
    void backRetracesFiltersAndTabs() throws IOException {
        String page = open("shop", Samples.shop());
        find("[data-filter=module][value=orders]").click();
        find("#findings [name=text]").sendKeys("mail");
        openTab("pools");
        find("#pools [name=text]").sendKeys("sound");
        assertThat(browser.getCurrentUrl()).isEqualTo(page + "#tab=pools&text=sound");

        back();
        assertThat(find("#pools output").getText()).isEqualTo("Showing 2 of 2");
        back();
        assertThat(browser.getCurrentUrl()).isEqualTo(page + "#text=mail&module=orders");
        assertThat(shownRules()).containsExactly("UnnamedThreads");
        back();
        assertThat(shownRules()).containsExactly("UnboundedQueue", "UnnamedThreads");
        back();
        assertThat(shownRules()).hasSize(3);
    }

    @Test
    void aLinkToWhatIsGoneSaysSo() throws IOException {
        String page = save("shop", Samples.render(Format.HTML, Samples.shop()));
        visit(page + "#f-0123");
        assertThat(find("[role=alert]").getText()).startsWith("The linked finding is not in this report.");
        assertThat(shownRules()).hasSize(3);
        openTab("pools");
        assertThat(find("[role=alert]").isDisplayed()).isFalse();

        visit(page + "#rule=LeakedPool");
        assertThat(find("#findings output").getText()).isEqualTo("Nothing matches.");

        visit(save("clean", Samples.render(Format.HTML, Samples.report())) + "#f-0123");
        assertThat(find("[role=alert]").isDisplayed()).isTrue();
    }

    @Test
    void keyboardFocusSurvivesFiltering() throws IOException {
        open("shop", Samples.shop());

        for (String control : List.of("[data-filter=module][value=time]", "#findings [type=reset]")) {
            find(control).sendKeys(Keys.ENTER);
            assertThat(browser.switchTo().activeElement()).isEqualTo(find(control));
        }
        find(".finding.error summary").sendKeys(Keys.ENTER);
        back();

        assertThat(shownRules()).containsExactly("UnboundedScheduler");
        assertThat(browser.switchTo().activeElement()).isEqualTo(find("#findings"));
    }

    @Test
    void printingShowsEveryFindingInFullWhateverThePageOrFilter() throws IOException {
        visit(save("print", Samples.render(Format.HTML, Samples.large(120))) + "#tab=pools&text=pool0");

        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));

        String visible =
                "return [...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility()).length";
        assertThat(browser.executeScript(visible, ".finding .why")).isEqualTo(120L);
        assertThat(browser.executeScript(visible, "tr.item")).isEqualTo(60L);
        assertThat(browser.executeScript(visible, "form, nav")).isEqualTo(0L);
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
    void fiveThousandFindingsAreLaidOutAPageAtATimeAndAnyCanBeLinkedTo() throws IOException {
        Report report = Samples.large(5_000);
        String page = open("large", report);

        assertThat(find("#findings output").getText()).isEqualTo("Showing 50 of 5000");
        find("#findings .paging button").click();
        assertThat(find("#findings output").getText()).isEqualTo("Showing 250 of 5000");
        find("#findings [name=text]").sendKeys("orders2499");
        assertThat(shownRules()).hasSize(2);
        openTab("pools");
        find("#pools .paging button").click();
        WebElement farDown = browser.switchTo().activeElement();
        assertThat(farDown.findElement(By.className("name")).getText()).isEqualTo("pool100");
        farDown.findElement(By.tagName("a")).click();
        waitFor(".finding:target[open]");
        back();
        assertThat(browser.switchTo().activeElement()).isEqualTo(farDown);
        find("#pools [name=text]").sendKeys("pool4998");
        assertThat(find("#pools output").getText()).isEqualTo("Showing 1 of 1, filtered from 2500");

        visit(page + "#f-" + new Fingerprints(report).of(report.findings().get(4_999)));
        WebElement linked = waitFor(".finding.shown[open]");
        assertThat(linked.getText()).contains("Orders2499.java:6:28");
        assertThat(browser.executeScript("return arguments[0].getBoundingClientRect().top < innerHeight", linked))
                .isEqualTo(true);
    }

    @CanIgnoreReturnValue
    private static String open(String name, Report report) throws IOException {
        String page = save(name, Samples.render(Format.HTML, report));
        visit(page);
        return page;
    }

    private static String save(String name, String html) throws IOException {
        return Files.writeString(OUTPUT.resolve(name + ".html"), html).toUri().toString();
    }

    private static void visit(String address) {
        browser.get("about:blank");
        browser.get(address);
    }

    private static void openTab(String name) {
        find("[data-tab=" + name + "]").click();
        waitFor("#" + name + ".current");
    }

    /** Returns once the page has followed, as its own listener was added before this one. */
    private static void back() {
        browser.executeAsyncScript(
                "addEventListener('hashchange', () => arguments[0](), {once: true}); history.back()");
    }

    private static void emulate(String scheme, int width) {
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("media", "", "features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1800, "deviceScaleFactor", 1, "mobile", width < 600));
    }

    private static List<String> shownRules() {
        return browser.findElements(By.cssSelector(".finding.shown")).stream()
                .filter(WebElement::isDisplayed)
                .map(finding -> finding.getDomAttribute("data-rule"))
                .toList();
    }

    private static WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static WebElement waitFor(String selector) {
        return new WebDriverWait(browser, Duration.ofSeconds(20), Duration.ofMillis(20))
                .until(unused -> find(selector));
    }

    private static File onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() ->
                        new AssertionError(program + " is not on the PATH; install chromium and chromium-driver"));
    }
}
