package dev.safepool.observed;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One recorded run of the shop, and what the linter makes of it. */
class ConfirmationIT {
    private static final Pattern MARK = Pattern.compile("// ((?:confirmed|calm) \\w+)$");

    @TempDir
    static Path recorded;

    @TempDir
    Path folder;

    private Programs programs;
    private Path shop;
    private Path recording;

    @BeforeAll
    static void recordTheShop() throws Exception {
        Programs programs = new Programs(recorded);
        programs.compile(Path.of("shop"));
        Programs.Ended run = programs.run(programs.java(Programs.WITH_AGENT, "shop.Shop", "1500"));
        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output()).doesNotContain("threadpool-lint-agent");
    }

    @BeforeEach
    void copyTheSourcesAndTheRecording() throws IOException {
        programs = new Programs(folder);
        Path sources = Files.createDirectories(folder.resolve("src/shop"));
        shop = Files.copy(Programs.RESOURCES.resolve("shop/Shop.java"), sources.resolve("Shop.java"));
        Files.copy(Programs.RESOURCES.resolve("shop/Pools.java"), sources.resolve("Pools.java"));
        recording = Files.copy(
                new Programs(recorded).recordings().get(0),
                Files.createDirectory(folder.resolve("observed")).resolve("shop.json"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 37})
    void harmIsConfirmedAndItsCalmTwinIsNot(int linesMoved) throws Exception {
        Files.writeString(shop, "\n".repeat(linesMoved) + Files.readString(shop));
        List<String> lines = Files.readAllLines(shop);
        List<String> expected = IntStream.range(0, lines.size())
                .boxed()
                .flatMap(i ->
                        MARK.matcher(lines.get(i)).results().map(mark -> "Shop.java:" + (i + 1) + " " + mark.group(1)))
                .toList();

        List<JsonObject> results = programs.results("src");

        List<String> verdicts = results.stream().map(Programs::verdict).toList();
        assertThat(verdicts).containsAll(expected);
        assertThat(results.subList(0, (int) verdicts.stream()
                        .filter(verdict -> verdict.contains("confirmed"))
                        .count()))
                .allMatch(result -> Programs.verdict(result).contains("confirmed")
                        && result.get("level").getAsString().equals("error"));
        assertThat(verdicts)
                .contains("Shop.java:" + (1 + lines.indexOf("        library.Client.flood(many, Shop::hold);"))
                        + " confirmed UnboundedQueue");
    }

    @Test
    void peaksAreExactAndNoMessageIsKept() throws Exception {
        assertThat(programs.places())
                .extracting(place -> place.get("kind").getAsString() + " " + place.get("peakQueue") + " "
                        + place.get("peakThreads") + " " + place.get("refused"))
                .contains("pool 1498 2 0", "pool 1499 1 0", "pool 0 214 0", "pool 5 1 1494", "safe-pool 1499 1 0");
        assertThat(Files.readString(recording)).doesNotContain("secret");
    }

    @Test
    void aBaselineHidesNothingThatIsConfirmed() throws Exception {
        assertThat(programs.lint("baseline", "src").exitCode()).isZero();

        Programs.Ended check = programs.lint("check", "src", "--observed", "observed", "--fail-on", "observed");

        assertThat(check.exitCode()).isOne();
        assertThat(check.output())
                .contains("confirmed by a recording: up to 1,498 tasks waiting", "confirmed by 1 recording")
                .doesNotContain("on record:", "stale");
    }

    @Test
    void fixesAreSizedByTheMeasurement() throws Exception {
        List<JsonObject> before = programs.results("src");
        assertThat(programs.lint(
                                "fix",
                                "src",
                                "--unsafe",
                                "--observed",
                                "observed",
                                "--target",
                                "jdk",
                                "--rule",
                                "UnboundedQueue,UnboundedThreads")
                        .exitCode())
                .isZero();

        assertThat(Files.readString(shop).replaceAll("\\s+", " "))
                .containsPattern(
                        "// Measured: up to 1,498 tasks queued and 2 threads, with 1,500 tasks run\\. [^;]* burst = [^;]*\\(3_?000\\)")
                .containsPattern(" calm = [^;]*\\(1_?000\\)")
                .containsPattern(" cached = [^;]*\\(\\s?0, 430,")
                .containsPattern(" cachedCalm = [^;]*\\(\\s?0, 32,")
                .contains("growing = Executors.newFixedThreadPool(1)");
        assertThat(before)
                .extracting(result ->
                        result.getAsJsonObject("properties").get("reason").getAsString())
                .anyMatch(
                        reason -> reason.matches(
                                "no bound fits .*: [\\d.]+ tasks came and [\\d.]+ ended each second, which takes \\d+ threads in place of 1"));
        programs.compile(folder.resolve("src"), Path.of("shop/Client.java"));
    }

    @Test
    void theHtmlReportPlotsBacklogsAndKeepsTextAsText() throws Exception {
        Files.writeString(
                recording,
                Files.readString(recording)
                        .replace("\"threadName\":\"", "\"threadName\":\"<script>订单")
                        .replace("library.Client.flood", "library.Client.<img src=x>"));

        assertThat(programs.lint("check", "src", "--observed", "observed", "--output", "report.html")
                        .exitCode())
                .isOne();

        assertThat(Files.readString(folder.resolve("report.html")))
                .contains(
                        "<select name=\"evidence\"",
                        "data-evidence=\"confirmed\"",
                        "<polygon points=\"0,100 ",
                        "On record:</b> up to 1,498 tasks",
                        "&lt;script&gt;订单",
                        "&lt;img")
                .doesNotContain("<script>订单", "<img src");
    }

    @Test
    @Tag("slow")
    void aFleetMergesWithoutAddingUpItsLeaks() throws Exception {
        List<String> alone =
                programs.results("src").stream().map(Programs::verdict).toList();
        for (int i = 1; i < 1_000; i++) {
            Files.copy(recording, recording.resolveSibling(i + ".json"));
        }

        assertThat(programs.results("src").stream().map(Programs::verdict)).containsExactlyElementsOf(alone);
    }
}
