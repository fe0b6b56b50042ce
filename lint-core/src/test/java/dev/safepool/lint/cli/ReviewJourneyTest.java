package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands that reports suggest are run as they stand, and must do what the report says. */
class ReviewJourneyTest {
    private ShopProject shop;

    @BeforeEach
    void checkOut(@TempDir Path folder) throws Exception {
        shop = ShopProject.in(folder);
    }

    @Test
    void theConsolesNextCommandsWork() {
        String first = shop.run("check --format=console --queue-capacity=77");

        assertThat(first).startsWith(ShopProject.ORDERS + ":8:49: error[UnboundedQueue]");
        assertThat(shop.run(after("See every finding in full:", first)))
                .hasSizeGreaterThan(first.length())
                .doesNotContain("--verbose");
        assertThat(shop.run(after("Review the unsafe fixes:", first))).contains(".queueCapacity(77)");
        shop.run(after("Fail only on new findings:", first));
        shop.run(after("Apply the safe fixes:", first));
        String later = shop.run("check --verbose");
        assertThat(later).contains("Passed: no new findings");
        shop.run(after("Drop the stale entries:", later));
        assertThat(shop.run("check")).startsWith("Passed").hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UnboundedQueue", "UnnamedThreads"})
    void aFixsCommandMakesTheChangesThatItsDiffShows(String rule) {
        String html = shop.run("check --format=html --queue-capacity=77 " + shop.folder());
        Element finding = Jsoup.parse(html).select("[data-rule=" + rule + "]").get(0);

        List<String> patch =
                shop.run(finding.select(".command").text() + " --diff").lines().toList();

        assertThat(html).doesNotContain(shop.folder().toString(), "hunter2");
        assertThat(finding.select(".added").eachText())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(marked("+", patch));
        assertThat(finding.select(".removed").eachText()).containsExactlyInAnyOrderElementsOf(marked("-", patch));
    }

    @Test
    void theCommandsForAllFixesApplyWhatIsListedAndNameNoPathOfThisMachine() {
        String html = shop.run("check --format=html --queue-capacity=77 " + shop.folder());
        List<String> commands = Jsoup.parse(html).select("#fixes .command").eachText();

        assertThat(commands)
                .hasSize(3)
                .noneMatch(command -> command.contains(shop.folder().toString()));
        assertThat(shop.run(commands.get(1))).contains(".queueCapacity(77)", "Audit.java");
        shop.run(commands.get(0));
        assertThat(page().select(".fix").eachAttr("data-grade")).containsOnly("unsafe");
        shop.run(commands.get(2));
        assertThat(page().select(".fix")).isEmpty();
    }

    @Test
    void theCommandsForAllFixesKeepToWhatWasChecked() throws IOException {
        assertThat(Jsoup.parse(shop.run("check --format=html " + shop.folder().resolve(ShopProject.ORDERS)))
                        .select("#fixes .command")
                        .eachText())
                .isNotEmpty()
                .allMatch(command -> command.endsWith(" " + ShopProject.ORDERS));

        Files.writeString(
                shop.folder().resolve(ShopProject.ORDERS).resolveSibling("Jobs.java"), Checkout.unbounded("Jobs"));
        assertThat(Jsoup.parse(shop.run("check --format=html --since=HEAD"))
                        .select("#fixes .command")
                        .eachText())
                .isNotEmpty()
                .allMatch(command -> command.endsWith("/Jobs.java") && !command.contains("Orders"));
    }

    @Test
    void everyCommandIsGivenTheRecordingThatSizedItsFixes() throws IOException {
        Path recording = Files.copy(
                Path.of("src/test/resources/recordings/version-1.json"),
                shop.folder().resolve("run.json"));

        List<String> commands = Jsoup.parse(shop.run("check --format=html --observed=" + recording))
                .select(".command")
                .eachText();

        assertThat(commands).isNotEmpty().allMatch(command -> command.contains(" --observed=./run.json"));
        assertThat(shop.run(commands.get(0) + " --diff")).contains("SafePool.builder");
    }

    @Test
    void aBlankSettingIsShownAsFixFillsIt(@TempDir Path folder) throws IOException {
        SpringApp app = new SpringApp(folder);
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
        String pool = "spring.task.execution.pool.";
        Path settings = app.write(
                "application.properties", pool + "core-size=4\n" + pool + "max-size=4\n" + pool + "queueCapacity=\n");
        List<String> shown =
                Jsoup.parse(app.run("check --format=html")).select(".added").eachText();

        app.run("fix --unsafe");

        assertThat(shown).contains(pool + "queueCapacity=10000").isSubsetOf(Files.readAllLines(settings));
    }

    @Test
    void aFixInAFileOfConfigurationHasACommandToo(@TempDir Path folder) throws IOException {
        SpringApp app = new SpringApp(folder);
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
        Path settings = app.write(
                "application.yml", "password: hunter2\nspring.task.execution.pool:\n  queue-capacity: 2147483647\n");
        String html = app.run("check --format=html");
        Document page = Jsoup.parse(html);
        Element finding = page.select("[data-rule=UnboundedQueue]").get(0);

        app.run(finding.select(".command").text().replace("java -jar threadpool-lint.jar ", ""));

        assertThat(html).doesNotContain("hunter2");
        assertThat(page.select("#pools a").eachAttr("href")).contains("#" + finding.id());
        assertThat(settings).content().contains("queue-capacity: 10000");
    }

    @Test
    void whatFixCannotDoIsSaid() throws IOException {
        Path pom = shop.folder().resolve(ShopProject.MODULE + "/pom.xml");
        Files.writeString(
                pom,
                Files.readString(pom)
                        .replace("<properties>", "<properties><maven.compiler.release>7</maven.compiler.release>"));
        assertThat(page().select(".remark").text()).contains("would leave this file alone", "Java 7");
        assertThat(page().select(".command")).isEmpty();

        Files.move(pom, pom.resolveSibling("build.gradle"));
        assertThat(page().select(".remark").text())
                .contains("Add the dependency implementation(\"dev.safepool:safe-pool:", "build.gradle");
    }

    @Test
    void thePageNamesTheProjectAndWhatWasCheckedOut() throws Exception {
        assertThat(page().select(".project").text()).isEqualTo("shop-parent at " + shop.commit());

        Files.writeString(shop.folder().resolve(ShopProject.ORDERS), "class Orders {}");
        assertThat(page().select(".project").text()).endsWith(" with uncommitted changes");

        Files.move(shop.folder().resolve(".git"), shop.folder().resolve(".hg"));
        assertThat(page().select(".project").text()).isEqualTo("shop-parent");
    }

    private Document page() {
        return Jsoup.parse(shop.run("check --format=html"));
    }

    private static String after(String purpose, String console) {
        assertThat(console).contains(purpose);
        return console.substring(console.indexOf(purpose) + purpose.length())
                .lines()
                .findFirst()
                .orElseThrow()
                .strip();
    }

    private static List<String> marked(String sign, List<String> patch) {
        return patch.stream()
                .filter(line -> line.startsWith(sign) && !line.startsWith(sign.repeat(3)))
                .map(line -> line.substring(1).strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
