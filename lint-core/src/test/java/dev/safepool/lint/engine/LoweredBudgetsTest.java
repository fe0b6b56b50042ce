package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.search.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** With the budgets lowered at random, the check may know less, and says so. It never knows more. */
class LoweredBudgetsTest {
    private static final int ROUNDS = 6;

    static Stream<Path> inputs() throws IOException {
        return Stream.of(
                        JudgedCasesTest.cases(),
                        Lint.list(Lint.RESOURCES.resolve("rules")).stream(),
                        Stream.of(Lint.RESOURCES.resolve("projects/factories"), Lint.RESOURCES.resolve("programs")))
                .flatMap(paths -> paths);
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void aFindingStaysOrGivesWayToAWarning(Path input) {
        Map<String, Finding> whole = byPlace(Lint.analyse(input, Budgets.USUAL));
        Random random = new Random(input.getFileName().toString().hashCode());
        for (int round = 0; round < ROUNDS; round++) {
            Budgets budgets = lowered(random);
            Analysis cut = Lint.analyse(input, budgets);
            Map<String, Finding> left = byPlace(cut);

            assertThat(whole.keySet()).as("no new fault, with %s", budgets).containsAll(left.keySet());
            left.forEach((place, finding) -> assertThat(finding.suggestion().grade())
                    .as("the grade at %s, with %s", place, budgets)
                    .isGreaterThanOrEqualTo(whole.get(place).suggestion().grade()));
            whole.forEach((place, finding) -> assertThat(left.containsKey(place) || admitsSkipping(cut, finding.rule()))
                    .as("%s stays or gives way, with %s", place, budgets)
                    .isTrue());
        }
    }

    @Test
    void theWarningStandsAtThePoolAndSaysWhereAndWhyTheSearchStopped(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("A.java"), """
                import java.util.concurrent.*;
                class A {
                    void leak(Runnable job) {
                        ExecutorService pool = Executors.newFixedThreadPool(2);
                        ExecutorService same = pool;
                        same.shutdown();
                    }
                }
                """);
        List<Finding> findings =
                Lint.analyse(folder, Budgets.USUAL.with(Limit.USES, 2)).findings();

        assertThat(Lint.lines(findings)).containsExactly("4 UnboundedQueue", "4 IncompleteAnalysis");
        assertThat(findings.get(0).suggestion().grade()).isEqualTo(Grade.MANUAL);
        assertThat(findings.get(1).message())
                .contains("LeakedPool", "a value goes to more than 2 places", "the search stopped at A.java:6");
    }

    private static Budgets lowered(Random random) {
        // The look for evidence is short by design, and its end is not reported.
        List<Limit> limits = Stream.of(Limit.values())
                .filter(limit -> limit != Limit.EVIDENCE)
                .toList();
        Budgets budgets = Budgets.USUAL;
        for (int i = random.nextInt(3); i >= 0; i--) {
            budgets =
                    budgets.with(limits.get(random.nextInt(limits.size())), random.nextInt(1 << random.nextInt(1, 6)));
        }
        return budgets;
    }

    private static boolean admitsSkipping(Analysis analysis, RuleId rule) {
        return analysis.findings().stream()
                .anyMatch(finding -> finding.rule() == RuleId.INCOMPLETE_ANALYSIS
                        && finding.message().contains(rule.id()));
    }

    private static Map<String, Finding> byPlace(Analysis analysis) {
        return analysis.findings().stream()
                .filter(finding -> finding.rule() != RuleId.INCOMPLETE_ANALYSIS)
                .collect(Collectors.toMap(
                        finding -> finding.span() + "-" + finding.span().end() + " "
                                + finding.rule().id(),
                        finding -> finding));
    }
}
