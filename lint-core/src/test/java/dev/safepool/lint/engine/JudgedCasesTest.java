package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each case is judged only on the rules that its comments name. {@code expect: Rule} wants a warning or an error on its
 * line, {@code Rule=note} that very level, and {@code quiet: Rule} nothing above a note. The marks are model-labelled.
 */
class JudgedCasesTest {
    private static final Pattern MARK = Pattern.compile("// (expect|quiet): ([\\w=, ]+)");

    static Stream<Path> cases() throws IOException {
        try (Stream<Path> found = Files.walk(Lint.RESOURCES.resolve("judged"), 2)) {
            return found
                    .filter(path -> path.getNameCount() == Lint.RESOURCES.getNameCount() + 3)
                    .sorted()
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theNamedRulesReportTheMarksAndNothingElse(Path root) throws IOException {
        Set<String> judged = new HashSet<>(List.of("IncompleteAnalysis", "UnreadableSource"));
        List<String> expected = new ArrayList<>();
        for (Path file : Lint.list(root)) {
            List<String> lines = Files.readAllLines(file);
            for (int line = 1; line <= lines.size(); line++) {
                Matcher mark = MARK.matcher(lines.get(line - 1));
                for (String item : mark.find() ? mark.group(2).strip().split(", ", -1) : new String[0]) {
                    judged.add(item.split("=", -1)[0]);
                    if (mark.group(1).equals("expect")) {
                        expected.add(file.getFileName() + ":" + line + " " + item);
                    }
                }
            }
        }
        List<String> actual = new ArrayList<>();
        for (Finding finding : Lint.analyse(root).findings()) {
            String plain = finding.span().path() + ":" + finding.span().line() + " "
                    + finding.rule().id();
            String graded = plain + "=" + finding.severity().label();
            if (expected.contains(graded)) {
                actual.add(graded);
            } else if (judged.contains(finding.rule().id()) && finding.severity() != Severity.NOTE) {
                actual.add(plain);
            }
        }
        assertThat(judged).as("the rules that it names").hasSizeGreaterThan(2);
        assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
    }
}
