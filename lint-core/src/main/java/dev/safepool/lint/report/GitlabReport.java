package dev.safepool.lint.report;

import com.google.gson.stream.JsonWriter;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.source.InputAccount.UnreadPoolFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.UUID;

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
            for (UnreadPoolFile file : report.account().unreadPoolFiles()) {
                notice(json, file);
            }
            json.endArray();
        });
    }

    private static void notice(JsonWriter json, UnreadPoolFile file) throws IOException {
        byte[] identity = (AccountWords.NOT_READ + ":" + file.path()).getBytes(StandardCharsets.UTF_8);
        json.beginObject();
        json.name("description").value(AccountWords.message(file));
        json.name("check_name").value(AccountWords.NOT_READ);
        json.name("fingerprint").value(UUID.nameUUIDFromBytes(identity).toString());
        json.name("severity").value(severity(Severity.NOTE));
        location(json, file.path(), file.line(), file.line());
        json.endObject();
    }

    private static void issue(JsonWriter json, Finding finding, String fingerprint) throws IOException {
        json.beginObject();
        json.name("description").value(Words.withAdvice(finding));
        json.name("check_name").value(finding.rule().id());
        json.name("fingerprint").value(fingerprint);
        json.name("severity").value(severity(finding.severity()));
        location(
                json,
                finding.span().path(),
                finding.span().line(),
                finding.span().endLine());
        json.endObject();
    }

    private static void location(JsonWriter json, String path, int begin, int end) throws IOException {
        json.name("location").beginObject();
        json.name("path").value(path);
        json.name("lines").beginObject();
        json.name("begin").value(begin);
        json.name("end").value(end);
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
