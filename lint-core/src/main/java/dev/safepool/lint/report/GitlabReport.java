package dev.safepool.lint.report;

import com.google.gson.stream.JsonWriter;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.source.Span;
import java.io.IOException;

/** A GitLab Code Quality report. */
final class GitlabReport {
    private GitlabReport() {}

    static String render(Report report) throws IOException {
        Fingerprints fingerprints = new Fingerprints(report);
        return Json.document(json -> {
            json.beginArray();
            for (Finding finding : report.findings()) {
                issue(json, finding, fingerprints.of(finding));
            }

            json.endArray();
        });
    }

    private static void issue(JsonWriter json, Finding finding, String fingerprint) throws IOException {
        json.beginObject();
        json.name("description").value(Words.withAdvice(finding));
        json.name("check_name").value(finding.rule().id());
        json.name("fingerprint").value(fingerprint);
        json.name("severity").value(severity(finding.severity()));
        location(json, finding.span());
        json.endObject();
    }

    private static void location(JsonWriter json, Span span) throws IOException {
        json.name("location").beginObject();
        json.name("path").value(span.path());
        json.name("lines").beginObject();
        json.name("begin").value(span.line());
        json.name("end").value(span.endLine());
        json.endObject().endObject();
    }

    private static String severity(Severity severity) {
        return switch (severity) {
            case ERROR -> "major";
            case WARNING -> "minor";
            case NOTE -> "info";
        };
    }
}
