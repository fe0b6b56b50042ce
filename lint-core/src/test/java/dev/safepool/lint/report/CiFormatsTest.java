package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.render;
import static dev.safepool.lint.report.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.StringReader;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class CiFormatsTest {
    @Test
    void githubGetsOneCommandForEachFinding() {
        assertThat(render(Format.GITHUB, Samples.shop()).lines())
                .satisfiesExactly(
                        error -> assertThat(error)
                                .startsWith("::error file=orders/src/Orders.java,line=4,endLine=4,col=31,endColumn=62,"
                                        + "title=UnboundedQueue::the queue of workers has no limit%0AWhy: When")
                                .contains("%0A    SafePool.builder", "%0AGrade: unsafe"),
                        warning -> assertThat(warning)
                                .startsWith("::warning file=orders/src/Orders.java,line=6,endLine=7,title=")
                                .contains("Orders.java:5:37: queue created here", "Orders.java:9:32"),
                        note -> assertThat(note).startsWith("::notice file=time/src/Clock.java,"));
    }

    @Test
    void githubPropertiesAndMessagesAreEscaped() {
        assertThat(render(Format.GITHUB, Samples.hostile()))
                .hasLineCount(1)
                .startsWith(
                        "::error file=%3A%3Aerror%3A%3A订单 dir/<img src=x>`|%2C%25\\u001b]0;t\\u0007%0A%3A%3Awarning")
                .contains("\\u001b[31m %250A,");
    }

    @Test
    void gitlabGetsItsRequiredFields() {
        JsonArray issues = gitlab(Samples.shop());
        JsonObject first = issues.get(0).getAsJsonObject();

        assertThat(issues)
                .extracting(issue -> issue.getAsJsonObject().get("severity").getAsString())
                .containsExactly("major", "minor", "info");
        assertThat(first.remove("fingerprint").getAsString()).matches("[0-9a-f]{32}");
        assertThat(first).isEqualTo(JsonParser.parseString("""
                {
                  "description": "the queue of workers has no limit. Fix: use a bounded pool",
                  "check_name": "UnboundedQueue",
                  "severity": "major",
                  "location": {"path": "orders/src/Orders.java", "lines": {"begin": 4, "end": 4}}
                }
                """));
        assertThat(gitlab(report())).isEmpty();
    }

    @Test
    void gitlabKeepsUsersTextAsItIs() {
        JsonObject issue = gitlab(Samples.hostile()).get(0).getAsJsonObject();

        assertThat(issue.get("description").getAsString()).startsWith(Samples.HOSTILE);
        assertThat(issue.getAsJsonObject("location").get("path").getAsString()).isEqualTo(Samples.HOSTILE_PATH);
    }

    @Test
    void checkstyleGroupsFindingsByFile() throws Exception {
        assertThat(checkstyle(Samples.shop(), "count(/checkstyle/file[@name='orders/src/Orders.java']/error)"))
                .isEqualTo("2");
        assertThat(checkstyle(Samples.shop(), "//error[@line=4][@column=31][@severity='error']/@source"))
                .isEqualTo("threadpool-lint.UnboundedQueue");
        assertThat(checkstyle(Samples.shop(), "/checkstyle/file[2]/error/@severity"))
                .isEqualTo("info");
        assertThat(checkstyle(report(), "count(/checkstyle/*)")).isEqualTo("0");
    }

    @Test
    void checkstyleStaysWellFormed() throws Exception {
        assertThat(checkstyle(Samples.hostile(), "//file/@name")).isEqualTo(Terminal.plain(Samples.HOSTILE_PATH));
        assertThat(checkstyle(Samples.hostile(), "//error/@message")).startsWith(Terminal.plain(Samples.HOSTILE));
    }

    private static JsonArray gitlab(Report report) {
        return JsonParser.parseString(render(Format.GITLAB, report)).getAsJsonArray();
    }

    private static String checkstyle(Report report, String xpath) throws Exception {
        InputSource xml = new InputSource(new StringReader(render(Format.CHECKSTYLE, report)));
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        xpath,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(xml));
    }
}
