package dev.safepool.lint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.Observed;
import dev.safepool.lint.finding.RecordingAccount;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.source.Omission;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * SARIF 2.1.0. Suppressed and baselined findings are counted but not listed, since GitHub raises an alert for every
 * result, whatever its suppressions say.
 */
final class SarifReport {
    private static final String SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";
    private static final int RELATED_LINKED = 8;

    private final JsonWriter json;
    private final Report report;
    private final Fingerprints fingerprints;

    private SarifReport(JsonWriter json, Report report) {
        this.json = json;
        this.report = report;
        this.fingerprints = new Fingerprints(report);
    }

    static String render(Report report) throws IOException {
        return Json.document(json -> new SarifReport(json, report).log());
    }

    private void log() throws IOException {
        json.beginObject();
        json.name("$schema").value(SCHEMA);
        json.name("version").value("2.1.0");
        json.name("runs").beginArray().beginObject();
        tool();
        invocation();
        json.name("columnKind").value("utf16CodeUnits");
        json.name("newlineSequences")
                .beginArray()
                .value("\r\n")
                .value("\n")
                .value("\r")
                .endArray();
        json.name("results").beginArray();
        // Placing the imports of each fix is most of this report's work.
        List<Finding> findings = report.findings();
        List<List<Edit>> fixes = findings.parallelStream()
                .map(finding -> Rewriter.edits(List.of(finding)))
                .toList();
        for (int i = 0; i < fixes.size(); i++) {
            result(findings.get(i), fixes.get(i));
        }
        json.endArray();
        json.name("properties").beginObject();
        json.name("failed").value(report.failed());
        json.name("files").value(report.analysis().files());
        json.name("checked").value(report.account().checked());
        json.name("leftOut").beginObject();
        for (Map.Entry<Omission, Integer> count : report.account().leftOut().entrySet()) {
            json.name(AccountWords.key(count.getKey())).value(count.getValue());
        }
        json.endObject();
        json.name("suppressed").value(report.analysis().suppressed().size());
        json.name("baselined").value(report.baseline().baselined().size());
        json.name("older").value(report.baseline().older().size());
        if (!report.baseline().added().isEmpty()) {
            json.name("addedToBaseline").value(report.baseline().added().size());
        }
        RecordingAccount recorded = report.analysis().recorded();
        if (recorded.recordings() > 0) {
            json.name("recordings").value(recorded.recordings());
            json.name("unmatchedPlaces").value(recorded.unmatched());
        }
        json.name("staleBaselineEntries").value(report.baseline().stale().size());
        json.endObject();
        json.endObject().endArray().endObject();
    }

    private void invocation() throws IOException {
        json.name("invocations").beginArray().beginObject();
        json.name("executionSuccessful").value(true);
        json.endObject().endArray();
    }

    private void tool() throws IOException {
        json.name("tool").beginObject().name("driver").beginObject();
        json.name("name").value(Tool.NAME);
        json.name("version").value(Tool.version());
        json.name("rules").beginArray();
        for (RuleId rule : RuleId.values()) {
            rule(rule);
        }
        json.endArray().endObject().endObject();
    }

    private void rule(RuleId rule) throws IOException {
        RulePage page = RulePage.of(rule);
        json.beginObject();
        json.name("id").value(rule.id());
        text("shortDescription", page.summary());
        text("fullDescription", page.failure());
        json.name("help").beginObject();
        json.name("text").value(page.text());
        json.name("markdown").value(page.markdown());
        json.endObject();
        json.name("defaultConfiguration").beginObject();
        json.name("enabled").value(rule.recommended().isPresent());
        json.name("level").value(rule.recommended().orElse(Severity.WARNING).label());
        json.endObject();
        json.name("properties").beginObject();
        json.name("tags").beginArray().value("reliability").value("concurrency").endArray();
        json.endObject().endObject();
    }

    private void result(Finding finding, List<Edit> fix) throws IOException {
        Suggestion suggestion = finding.suggestion();
        json.beginObject();
        json.name("ruleId").value(finding.rule().id());
        json.name("ruleIndex").value(List.of(RuleId.values()).indexOf(finding.rule()));
        json.name("level").value(finding.severity().label());
        message("message", explanation(finding));
        json.name("locations").beginArray().beginObject();
        physicalLocation(finding.span());
        if (!finding.member().isEmpty()) {
            json.name("logicalLocations").beginArray().beginObject();
            json.name("fullyQualifiedName").value(finding.member());
            json.endObject().endArray();
        }
        json.endObject().endArray();
        relatedLocations(finding);
        json.name("partialFingerprints").beginObject();
        json.name("threadpoolLint/v1").value(fingerprints.of(finding));
        json.endObject();
        if (!suggestion.edits().isEmpty()) {
            fix(finding, fix);
        }
        json.name("properties").beginObject();
        json.name("grade").value(suggestion.grade().label());
        json.name("reason").value(suggestion.reason());
        json.name("advice").value(suggestion.advice());
        json.name("replacement").value(suggestion.code());
        if (finding.observed() != null) {
            observed(finding.observed());
        }
        json.endObject().endObject();
    }

    private void observed(Observed observed) throws IOException {
        Measurement measured = observed.measured();
        json.name("observed").beginObject().name("confirmed").value(observed.confirmed());
        json.name("peakQueue").value(measured.peakQueue()).name("peakThreads").value(measured.peakThreads());
        json.endObject();
    }

    /** GitHub shows a related place only where the message links to it, and shows no fixes. */
    private static String explanation(Finding finding) {
        List<String> lines = new ArrayList<>(List.of(withoutLinks(Words.sentence(finding.message()))));
        List<Related> related = finding.related();
        for (int i = 0; i < Math.min(related.size(), RELATED_LINKED); i++) {
            String label = Terminal.plain(related.get(i).label());
            lines.add("[" + label.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]") + "](" + (i + 1) + ")");
        }
        Words.guidance(finding).forEach(line -> lines.add(withoutLinks(line)));
        return String.join("\n", lines);
    }

    private static String withoutLinks(String text) {
        return Terminal.plain(text).replace("](", "\\]\\(");
    }

    private void relatedLocations(Finding finding) throws IOException {
        List<Related> places = Words.places(finding);
        if (places.isEmpty()) {
            return;
        }
        json.name("relatedLocations").beginArray();
        for (int i = 0; i < places.size(); i++) {
            json.beginObject().name("id").value(i + 1L);
            physicalLocation(places.get(i).span());
            message("message", withoutLinks(places.get(i).label()));
            json.endObject();
        }
        json.endArray();
    }

    private void fix(Finding finding, List<Edit> edits) throws IOException {
        Suggestion suggestion = finding.suggestion();
        json.name("fixes").beginArray().beginObject();
        message("description", withoutLinks(suggestion.advice() + " (" + Words.grade(suggestion.grade()) + ")"));
        json.name("artifactChanges").beginArray().beginObject();
        artifactLocation(finding.span().path());
        json.name("replacements").beginArray();
        for (Edit edit : edits) {
            json.beginObject();
            region("deletedRegion", new Span(finding.span().source(), edit.start(), edit.end()));
            text("insertedContent", edit.replacement());
            json.endObject();
        }
        json.endArray().endObject().endArray().endObject().endArray();
    }

    private void physicalLocation(Span span) throws IOException {
        json.name("physicalLocation").beginObject();
        artifactLocation(span.path());
        region("region", span);
        json.endObject();
    }

    private void artifactLocation(String path) throws IOException {
        String uri = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
        json.name("artifactLocation").beginObject();
        json.name("uri").value(uri);
        json.name("uriBaseId").value("%SRCROOT%");
        json.endObject();
    }

    private void region(String name, Span span) throws IOException {
        json.name(name).beginObject();
        json.name("startLine").value(span.line());
        json.name("startColumn").value(span.column());
        json.name("endLine").value(span.endLine());
        json.name("endColumn").value(span.endColumn());
        json.endObject();
    }

    /** In a message, a single brace would open a placeholder. */
    private void message(String name, String text) throws IOException {
        text(name, text.replace("{", "{{").replace("}", "}}"));
    }

    private void text(String name, String text) throws IOException {
        json.name(name).beginObject().name("text").value(text).endObject();
    }
}
