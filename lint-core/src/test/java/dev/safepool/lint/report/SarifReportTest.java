package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.finding;
import static dev.safepool.lint.report.Samples.render;
import static dev.safepool.lint.report.Samples.report;
import static dev.safepool.lint.report.Samples.source;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SarifReportTest {
    @Test
    void isValidAgainstTheSchema() throws IOException {
        Schema schema;
        try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(in);
        }

        for (Report report : List.of(Samples.shop(), Samples.hostile(), report())) {
            assertThat(schema.validate(render(Format.SARIF, report), InputFormat.JSON))
                    .isEmpty();
        }
        String broken = render(Format.SARIF, Samples.shop()).replace("\"startLine\": 4", "\"startLine\": 0");
        assertThat(schema.validate(broken, InputFormat.JSON)).isNotEmpty();
    }

    @Test
    void listsOnlyNewFindingsAndCountsTheRest() {
        JsonElement run = run(Samples.shop());

        assertThat(at(run, "results").getAsJsonArray())
                .extracting(result -> text(result, "level") + " " + text(result, "ruleId"))
                .containsExactly("error UnboundedQueue", "warning UnnamedThreads", "note UnboundedScheduler");
        assertThat(at(run, "properties"))
                .isEqualTo(
                        JsonParser.parseString(
                                "{failed: true, files: 12, checked: 12, leftOut: {}, suppressed: 1, baselined: 1, older: 0, staleBaselineEntries: 1}"));
    }

    @Test
    void doublesTheBracesInAMessage() {
        JsonElement run = run(report(Samples.saying("the size is ${pool.size} or {0}")));

        assertThat(text(run, "results/0/message/text")).contains("${{pool.size}} or {{0}}");
    }

    @Test
    void hasWhatGithubNeeds() {
        JsonElement run = run(Samples.shop());
        JsonElement result = at(run, "results/1");
        JsonElement rule = at(run, "tool/driver/rules/" + text(result, "ruleIndex"));

        assertThat(text(run, "columnKind")).isEqualTo("utf16CodeUnits");
        assertThat(text(run, "tool/driver/version")).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(text(rule, "id")).isEqualTo("UnnamedThreads");
        assertThat(text(rule, "shortDescription/text")).startsWith("Threads with default names");
        assertThat(text(rule, "fullDescription/text")).startsWith("The default factory");
        assertThat(text(rule, "help/text")).contains("How it fails");
        assertThat(at(result, "locations/0/physicalLocation/region"))
                .isEqualTo(JsonParser.parseString("{startLine: 6, startColumn: 28, endLine: 7, endColumn: 37}"));
        assertThat(text(result, "message/text")).contains("[queue created here](1)", "NamedThreadFactory.of");
        assertThat(text(result, "relatedLocations/0/physicalLocation/region/startLine"))
                .isEqualTo("5");
        assertThat(text(result, "relatedLocations/1/message/text")).isEqualTo("hazard: a task submits to its own pool");
        assertThat(result.getAsJsonObject().has("fixes")).isFalse();
    }

    @Test
    void anyPathBecomesARelativeUri() {
        URI uri =
                URI.create(text(run(Samples.hostile()), "results/0/locations/0/physicalLocation/artifactLocation/uri"));

        assertThat(uri.isAbsolute()).isFalse();
        assertThat(uri.getPath()).isEqualTo(Samples.HOSTILE_PATH);
    }

    @Test
    void applyingTheFixGivesWhatTheRewriterGives() {
        Finding finding = Samples.shop().findings().get(0);
        SourceText source = finding.span().source();
        List<Edit> edits = new ArrayList<>();
        for (JsonElement change : at(run(report(finding)), "results/0/fixes/0/artifactChanges/0/replacements")
                .getAsJsonArray()) {
            edits.add(new Edit(
                    offset(source, change, "start"),
                    offset(source, change, "end"),
                    text(change, "insertedContent/text")));
        }

        assertThat(Rewriter.apply(source.text(), edits))
                .contains("= SafePool.builder")
                .isEqualTo(Rewriter.apply(source.text(), Rewriter.edits(List.of(finding))));
    }

    @Test
    void fingerprintsSurviveMovedLinesAndTellTwinsApart() {
        Finding first = call("pool();", 0);
        Finding moved = call("\n\npool(); pool();", 2);
        Finding twin = call("\n\npool(); pool();", 10);
        Report onlyTheTwinIsNew = new Report(
                report(moved, twin).analysis(),
                new Baseline.Outcome(List.of(twin), List.of(moved), List.of()),
                FailOn.ERROR,
                InputAccount.complete(1));

        List<JsonElement> both = fingerprints(report(moved, twin));
        assertThat(both)
                .doesNotHaveDuplicates()
                .startsWith(fingerprints(report(first)).get(0));
        assertThat(fingerprints(onlyTheTwinIsNew)).containsExactly(both.get(1));
    }

    private static Finding call(String text, int start) {
        return finding(RuleId.RAW_THREAD, Severity.ERROR, new Span(source("A.java", "", text), start, start + 6));
    }

    private static List<JsonElement> fingerprints(Report report) {
        return at(run(report), "results").getAsJsonArray().asList().stream()
                .map(result -> at(result, "partialFingerprints"))
                .toList();
    }

    private static int offset(SourceText source, JsonElement change, String edge) {
        return source.startOfLine(at(change, "deletedRegion/" + edge + "Line").getAsInt())
                + at(change, "deletedRegion/" + edge + "Column").getAsInt()
                - 1;
    }

    private static JsonElement run(Report report) {
        return at(JsonParser.parseString(render(Format.SARIF, report)), "runs/0");
    }

    private static String text(JsonElement json, String path) {
        return at(json, path).getAsString();
    }

    private static JsonElement at(JsonElement json, String path) {
        JsonElement found = json;
        for (String step : path.split("/", -1)) {
            found = found instanceof JsonArray array
                    ? array.get(Integer.parseInt(step))
                    : found.getAsJsonObject().get(step);
        }
        return found;
    }
}
