package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.options.CommandFixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@code expect: Rule} wants a warning or an error on its line, and {@code Rule=level} that very level. The marks are
 * model-labelled.
 */
class SpringCasesTest {
    private static final Path CASES = Lint.RESOURCES.resolve("spring");
    private static final Pattern MARK = Pattern.compile("(?://|#|<!--) (expect|quiet): ([\\w=|, ]+)");

    @TempDir
    Path folder;

    static List<Path> projects() throws IOException {
        try (Stream<Path> found = Files.list(CASES.resolve("projects"))) {
            return found.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("projects")
    void theRulesThatAProjectNamesReportItsMarks(Path project) throws IOException {
        for (Path file : files(project)) {
            String name = file.equals(project)
                    ? file.getFileName().toString()
                    : project.relativize(file).toString();
            CommandFixtures.write(folder, name, Files.readString(file));
        }
        Set<String> judged = new HashSet<>(Set.of("UnreadableSource", "IncompleteAnalysis"));
        List<String> marks = marks(judged);

        assertMatch(
                marks,
                new SpringApp(folder)
                        .findings("--preset all").stream()
                                .filter(finding -> judged.contains(finding.replaceAll(".* |=.*", "")))
                                .toList());
    }

    /** A scenario has a title, lines about its build, and files. Without Java code it gets the plainest application. */
    static List<Named<String>> scenarios() throws IOException {
        List<Named<String>> scenarios = new ArrayList<>();
        for (Path file : files(CASES.resolve("scenarios"))) {
            Arrays.stream(Files.readString(file).split("(?m)^=== ", -1))
                    .skip(1)
                    .forEach(text ->
                            scenarios.add(Named.of(text.lines().findFirst().orElseThrow(), text)));
        }
        return scenarios;
    }

    @ParameterizedTest
    @MethodSource("scenarios")
    void aScenarioHasItsMarksAndNoOtherFinding(String scenario) throws IOException {
        SpringApp app = new SpringApp(folder);
        List<String> parts = List.of(scenario.split("(?m)^--- ", -1));
        app.build(parts.get(0)
                .lines()
                .skip(1)
                .map(line -> line.split(": ", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        app.write("App.java", SpringApp.ASYNC_APP);
        for (String file : parts.subList(1, parts.size())) {
            app.write(file.split("\\R", 2)[0], file.split("\\R", 2)[1]);
        }

        assertMatch(marks(new HashSet<>()), app.findings("--preset recommended"));
    }

    private static void assertMatch(List<String> marks, List<String> findings) {
        assertThat(findings.stream()
                        .filter(finding -> !finding.endsWith("=info"))
                        .map(finding -> marks.stream()
                                .filter(mark -> Arrays.stream(mark.split(" ", -1)[1].split("\\|", -1))
                                        .map(choice -> mark.split(" ", -1)[0] + " " + choice)
                                        .anyMatch(wanted -> finding.equals(wanted) || finding.startsWith(wanted + "=")))
                                .findFirst()
                                .orElse(finding)))
                .containsExactlyInAnyOrderElementsOf(marks);
    }

    private List<String> marks(Set<String> judged) throws IOException {
        List<String> marks = new ArrayList<>();
        for (Path file : files(folder)) {
            List<String> lines = Files.readAllLines(file);
            for (int line = 1; line <= lines.size(); line++) {
                Matcher mark = MARK.matcher(lines.get(line - 1));
                for (String item : mark.find() ? mark.group(2).strip().split(", ", -1) : new String[0]) {
                    judged.addAll(List.of(item.replaceAll("=\\w+", "").split("\\|", -1)));
                    if (mark.group(1).equals("expect")) {
                        marks.add(folder.relativize(file).toString().replace('\\', '/') + ":" + line + " " + item);
                    }
                }
            }
        }
        return marks;
    }

    private static List<Path> files(Path root) throws IOException {
        try (Stream<Path> found = Files.walk(root)) {
            return found.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
