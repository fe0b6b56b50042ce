package dev.safepool.lint.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.fix.Rewriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildFileDiffTest {
    private static final String ADDED = dependency("safe-pool");

    @ParameterizedTest
    @CsvSource({"0, false", "1, false", "2, false", "0, true", "1, true", "2, true"})
    void aDependencyIsOneWholeElementWhereverItGoes(int index, boolean onOneLine) {
        List<String> dependencies = new ArrayList<>(List.of(dependency("starter"), dependency("agent")));
        String before = pom(String.join("\r\n", dependencies));
        dependencies.add(index, ADDED);
        String after = pom(String.join("\r\n", dependencies));
        String layout = onOneLine ? "\\s" : "^$";

        assertThat(diff(before.replaceAll(layout, ""), after.replaceAll(layout, "")))
                .isEqualTo(rows("ADDED", ADDED.replaceAll(layout, "")));
    }

    @Test
    void aNewSectionIsWholeBesideOneOfTheSameName() {
        String managed =
                "<dependencyManagement>\n<dependencies>\n" + ADDED + "</dependencies>\n</dependencyManagement>\n";
        String section = "<dependencies>\n\n" + ADDED + "</dependencies>\n";

        assertThat(diff(managed + "<build/>", managed + section + "<build/>")).isEqualTo(rows("ADDED", section));
    }

    @Test
    void aChangedDependencyIsReplacedWhole() {
        String widened = ADDED.replace(">test<", ">compile<");

        assertThat(diff(pom(ADDED), pom(widened)))
                .startsWith(rows("REMOVED", ADDED).toArray(String[]::new))
                .endsWith(rows("ADDED", widened).toArray(String[]::new))
                .hasSize(10);
    }

    @Test
    void whatStandsBetweenTwoChangesIsNotShown() {
        String lists = "<includes>%s<include>a</include></includes><key>hunter2</key><includes>%1$s</includes>";

        assertThat(diff(lists.formatted(""), lists.formatted("<include>b</include>")))
                .containsExactly("ADDED <include>b</include>", "GAP ...", "ADDED <include>b</include>");
    }

    @Test
    void aModuleGainsALine() {
        assertThat(diff("module a {\n  requires b;\n}", "module a {\n  requires b;\n  requires c;\n}"))
                .containsExactly("ADDED   requires c;");
    }

    private static String dependency(String artifact) {
        return """
                \t<dependency>
                \t\t<groupId>dev.safepool</groupId>
                \t\t<artifactId>%s</artifactId>
                \t\t<scope>test</scope>
                \t</dependency>
                """.formatted(artifact);
    }

    private static String pom(String dependencies) {
        return "<project><!-- <dependency> --><key>hunter2</key>\n<dependencies>\n" + dependencies
                + "</dependencies></project>";
    }

    private static List<String> rows(String kind, String text) {
        return text.lines().map(line -> kind + " " + line).toList();
    }

    private static List<String> diff(String before, String after) {
        return BuildFileDiff.of(new FixPreview.OtherFile("pom.xml", before, Rewriter.difference(before, after)))
                .stream()
                .map(row -> row.kind() + " " + row.text())
                .toList();
    }
}
