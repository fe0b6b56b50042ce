package dev.safepool.lint.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Analysis;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With no heap to spare, trees and memos are dropped at every chance. Nothing in the result may show it. */
class SmallHeapTest {
    private static final int RULES_FOR_EACH_COLLECTION = 6;

    @ParameterizedTest
    @ValueSource(strings = {"rules", "projects/factories"})
    void givesTheSameResult(String folder) {
        Path root = Lint.RESOURCES.resolve(folder);
        AtomicInteger rulesDone = new AtomicInteger();
        Progress collecting = (stage, done, total) -> {
            if (stage.equals("checking") && rulesDone.getAndIncrement() % RULES_FOR_EACH_COLLECTION == 0) {
                System.gc();
            }
        };

        String roomy = describe(Lint.analyse(root, Long.MAX_VALUE, Progress.SILENT));

        assertThat(roomy).contains("UNBOUNDED_QUEUE");
        assertThat(describe(Lint.analyse(root, 0, collecting))).isEqualTo(roomy);
    }

    private static String describe(Analysis analysis) {
        return Stream.of(analysis.findings(), analysis.factoryCalls(), analysis.pools())
                .flatMap(List::stream)
                .map(Object::toString)
                .collect(joining("\n"));
    }
}
