package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** Where the reader lands after a link, a filter, paging or Back. */
class HtmlNavigationBrowserIT extends AbstractBrowserIT {
    private static final int SHORT_SCREEN = 500;

    private static Report longReport;
    private static String longPage;

    @BeforeAll
    static void renderALongReport() throws IOException {
        longReport = Samples.large(120, 4);
        longPage = save("long", Samples.render(Format.HTML, longReport));
    }

    @ParameterizedTest
    @ValueSource(ints = {1280, 360})
    void aLowBarBringsItsFindingsIntoViewAndBackReturnsToTheBar(int width) {
        emulate("light", width, SHORT_SCREEN);
        visit(longPage);
        WebElement bar = find(".chart:last-child li:last-child button");
        browser.executeScript("scrollTo(0, 2000)");
        centre(bar);
        double before = edge(bar, "top");

        bar.click();

        assertThat(shownRules()).hasSize(4);
        assertThat(edge(find(".finding.shown"), "top")).isBetween(0.0, SHORT_SCREEN - 50.0);
        back();
        assertThat(edge(bar, "top")).isCloseTo(before, within(1.0));
    }

    @Test
    void backAndAReloadShowTheSameScreenAfterShowMore() {
        emulate("light", 1280, SHORT_SCREEN);
        visit(longPage);
        centre(find("#findings .paging button")).click();
        String finding = ".finding:nth-child(91)";
        centre(find(finding + " summary")).click();
        waitFor(finding + "[data-enriched]");
        WebElement link = centre(find(finding + " a[href^='#rule-']"));
        double before = edge(find(finding), "top");

        link.click();
        waitFor("#rules.current");
        back();
        assertIsShownAt(finding, before);

        openTab("pools");
        back();
        assertIsShownAt(finding, before);

        browser.navigate().refresh();
        assertIsShownAt(finding, before);
    }

    @Test
    void forwardReturnsToWhereTheReaderHadScrolled() {
        emulate("light", 1280, SHORT_SCREEN);
        visit(longPage);
        openTab("pools");
        browser.executeScript("scrollTo(0, 900)");
        await(() -> browser.executeScript("return history.state?.place?.top === 900"));
        back();

        browser.navigate().forward();

        waitFor("#pools.current");
        assertThat(browser.executeScript("return scrollY")).isEqualTo(900L);
    }

    @Test
    void aLinkFarDownTheListSaysWhatComesBeforeIt() {
        visit(longPage + "#f-"
                + new Fingerprints(longReport).of(longReport.findings().get(110)));

        assertThat(find("#findings output").getText()).isEqualTo("Showing 101 to 120 of 120");
        WebElement earlier = centre(find("#findings .earlier"));
        assertThat(earlier.getText()).startsWith("100 come before these");
        earlier.click();

        assertThat(find("#findings output").getText()).isEqualTo("Showing 120 of 120");
        assertThat(earlier.isDisplayed()).isFalse();
        assertThat(browser.switchTo().activeElement()).isEqualTo(find(".finding:nth-child(100) summary"));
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

    private static void assertIsShownAt(String finding, double top) {
        assertThat(find("#findings output").getText()).isEqualTo("Showing 120 of 120");
        assertThat(edge(find(finding + "[open]"), "top")).isCloseTo(top, within(1.0));
    }

    /** Clear of the header, which would take the click. */
    @CanIgnoreReturnValue
    private static WebElement centre(WebElement element) {
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        return element;
    }
}
