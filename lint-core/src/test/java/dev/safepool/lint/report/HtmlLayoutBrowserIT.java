package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The counts and the tables, on the screen and on paper. */
class HtmlLayoutBrowserIT extends AbstractBrowserIT {
    /** What the margins leave of an A4 sheet. */
    private static final int PAPER_WIDTH = 717;

    @ParameterizedTest
    @CsvSource({"screen, 1280", "screen, 360", "print, " + PAPER_WIDTH})
    void eachCountOfAChartStandsUnderItsSeverity(String media, int width) throws IOException {
        open("shop", Samples.shop());
        layOutFor(media, width);

        assertThat(texts(".chart:last-child .chart-head span")).containsExactly("errors", "warnings", "notes");
        assertThat(texts("[value=orders] .tally")).containsExactly("1", "1", "-");
        assertThat(texts("[value=time] .tally")).containsExactly("-", "-", "1");
        for (int column = 2; column <= 4; column++) {
            String cell = " > :nth-child(" + column + ")";
            assertThat(edge(find("button[value=orders]" + cell), "right"))
                    .isCloseTo(edge(find(".chart:last-child .chart-head" + cell), "right"), within(1.0));
        }
    }

    @Test
    void paperStartsWithTheSummaryAndKeepsTheWordsOfThePoolTableWhole() throws IOException {
        open("shop", Samples.shop());
        browser.executeScript("dispatchEvent(new Event('beforeprint'))");
        layOutFor("print", PAPER_WIDTH);

        assertThat(List.of(".verdict", "#key dl", ".charts", ".finding", "#fixes", "#pools", "#rules"))
                .map(part -> edge(find(part), "top"))
                .isSorted()
                .doesNotHaveDuplicates();
        String brokenWords = """
                const texts = document.createTreeWalker(arguments[0], NodeFilter.SHOW_TEXT);
                const broken = [];
                while (texts.nextNode()) {
                  for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
                    const range = new Range();
                    range.setStart(texts.currentNode, word.index);
                    range.setEnd(texts.currentNode, word.index + word[0].length);
                    if (range.getClientRects().length !== 1) broken.push(word[0]);
                  }
                }
                return broken""";
        assertThat(find("table").getText()).contains("Threads", "unbounded", "UnboundedScheduler");
        assertThat(browser.executeScript(brokenWords, find("table"))).isEqualTo(List.of());
    }

    @Test
    void printingShowsEveryFindingInFullWhateverThePageOrFilter() throws IOException {
        visit(save("print", Samples.render(Format.HTML, Samples.large(120))) + "#tab=pools&text=pool0");

        layOutFor("print", PAPER_WIDTH);

        String visible =
                "return [...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility()).length";
        assertThat(browser.executeScript(visible, ".finding .why")).isEqualTo(120L);
        assertThat(browser.executeScript(visible, ".fix")).isEqualTo(60L);
        assertThat(browser.executeScript(visible, "tr.item")).isEqualTo(60L);
        assertThat(browser.executeScript(visible, "form, nav")).isEqualTo(0L);
    }

    private static void layOutFor(String media, int width) {
        emulate("light", width);
        browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", media));
    }
}
