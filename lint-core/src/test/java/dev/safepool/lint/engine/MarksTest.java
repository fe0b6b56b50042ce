package dev.safepool.lint.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.rules.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A mark, {@code // expect: Rule} or {@code Rule(severity)}, stands on its finding's line. The marks are model-labelled. */
class MarksTest {
    private static final String MARK = "// expect: ";

    static List<Path> cases() {
        return Lint.list(Lint.RESOURCES.resolve("cases"));
    }

    static List<RuleId> rules() {
        return Rule.all().stream().map(Rule::id).toList();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void eachCaseHasItsMarksAndNoOtherFinding(Path file) throws IOException {
        assertMarks(List.of(file), Lint.analyse(file).findings());
    }

    @ParameterizedTest
    @MethodSource("rules")
    void eachRuleReportsTheMarksOfItsFixture(RuleId rule) throws IOException {
        Path fixture = Lint.RESOURCES.resolve("rules/" + rule.id() + ".java");
        assertThat(Files.readString(fixture)).contains(MARK);
        assertMarks(
                List.of(fixture),
                Lint.analyse(fixture).findings().stream()
                        .filter(finding -> finding.rule() == rule || finding.rule() == RuleId.UNREADABLE_SOURCE)
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"cases", "projects/factories", "projects/libraries"})
    void marksHoldAcrossFiles(String folder) throws IOException {
        Path root = Lint.RESOURCES.resolve(folder);
        assertMarks(Lint.list(root), Lint.analyse(root).findings());
    }

    @Test
    void theFixturesAreValidJava(@TempDir Path classes) {
        List<Path> files = new ArrayList<>(Lint.list(Lint.RESOURCES.resolve("rules")));
        files.addAll(Lint.list(Lint.RESOURCES.resolve("projects/factories")));
        Javac.assertCompiles(files, 17, classes);
    }

    @Test
    void aFactoryIsReportedOnceWithItsCallers() {
        Finding factory = Lint.analyse(Lint.RESOURCES.resolve("projects/factories")).findings().stream()
                .filter(finding -> finding.span().path().equals("Pools.java"))
                .findFirst()
                .orElseThrow();
        assertThat(factory.related())
                .extracting(place -> place.span().text())
                .containsExactly("fixed(2)", "Pools.fixed(4)", "Pools.fixed(0)", "fixed(1)", "fixed(1)");
    }

    @Test
    void theInventoryShowsSoundPoolsAndLeavesUnknownsOpen(@TempDir Path folder) throws IOException {
        List<PoolSummary> pools = Lint.analyse(folder, """
                import java.util.concurrent.*;
                class A {
                    static final ExecutorService ORDER_POOL = new ThreadPoolExecutor(2, 8, 1, TimeUnit.SECONDS,
                            new ArrayBlockingQueue<>(50), new ThreadPoolExecutor.CallerRunsPolicy());
                    Executor mailer(int n, BlockingQueue<Runnable> queue, RejectedExecutionHandler handler) {
                        return new ThreadPoolExecutor(n, n, 1, TimeUnit.SECONDS, queue, handler);
                    }
                }
                """).pools();
        assertThat(pools)
                .extracting(pool ->
                        String.join("|", pool.name(), pool.threads(), pool.queue(), pool.policy(), pool.owner()))
                .containsExactly(
                        "ORDER_POOL|2 to 8|capacity 50|caller runs|static field A.ORDER_POOL",
                        "mailer()|null|null|null|callers of A.mailer()");
    }

    @Test
    void neitherThreadsNorTheOrderOfFilesChangeTheResult() {
        List<Path> files = new ArrayList<>(Lint.list(Lint.RESOURCES.resolve("rules")));
        String one = Lint.analyse(files, UTF_8, 1).toString();
        Collections.reverse(files);
        assertThat(Lint.analyse(files, UTF_8, 8).toString()).isEqualTo(one).contains("UNBOUNDED_QUEUE");
    }

    private static void assertMarks(List<Path> files, List<Finding> findings) throws IOException {
        List<String> expected = new ArrayList<>();
        for (Path file : files) {
            List<String> lines = Files.readAllLines(file);
            for (int line = 1; line <= lines.size(); line++) {
                String text = lines.get(line - 1);
                for (String mark : text.contains(MARK)
                        ? text.substring(text.indexOf(MARK) + MARK.length()).split(", ", -1)
                        : new String[0]) {
                    expected.add(file.getFileName() + ":" + line + " " + mark);
                }
            }
        }
        List<String> actual = new ArrayList<>();
        for (Finding finding : findings) {
            String plain = finding.span().path() + ":" + finding.span().line() + " "
                    + finding.rule().id();
            String graded = plain + "(" + finding.severity().label() + ")";
            actual.add(expected.contains(graded) ? graded : plain);
        }
        assertThat(actual).containsExactlyInAnyOrderElementsOf(expected);
    }
}
