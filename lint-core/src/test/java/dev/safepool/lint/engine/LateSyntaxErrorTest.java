package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LateSyntaxErrorTest {
    private static final String UNNAMED = """
            import java.util.concurrent.*;
            class A {
                static final ExecutorService POOL =
                        new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(8));
            }
            """;

    @Test
    void anErrorThatOnlyTheLastRuleMeetsStillMakesAFixUnsafe(@TempDir Path folder) throws IOException {
        String other = "class B { Thread owner; void use() { ThreadLocal<String> user = new ThreadLocal<>()%s } }";
        Files.writeString(folder.resolve("B.java"), other.formatted(";"));
        assertThat(gradeOfNaming(folder)).isEqualTo(Grade.SAFE);

        Files.writeString(folder.resolve("B.java"), other.formatted(" +;"));
        assertThat(gradeOfNaming(folder)).isNotEqualTo(Grade.SAFE);
    }

    private static Grade gradeOfNaming(Path folder) throws IOException {
        Finding naming = Lint.analyse(folder, UNNAMED).findings().stream()
                .filter(finding -> finding.rule() == RuleId.UNNAMED_THREADS)
                .findFirst()
                .orElseThrow();
        return naming.suggestion().grade();
    }
}
