package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Grade;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs give the same result before and after their pools are bounded. */
@Timeout(120)
class BehaviourTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "Batch,SAFE,100000 done",
        "Flood,UNSAFE,100000 done",
        "InOrder,UNSAFE,100000 in order",
        "Rendezvous,UNSAFE,50 met on daemon threads"
    })
    void theResultStaysTheSame(String program, Grade grade, String result) throws Exception {
        Path file =
                Files.copy(Lint.RESOURCES.resolve("programs/" + program + ".java"), folder.resolve(program + ".java"));
        assertThat(run(program, file, "before")).isEqualTo(result);
        Fixer.fix(folder, grade);
        assertThat(Files.readString(file))
                .contains(grade == Grade.SAFE ? "new ThreadPoolExecutor(" : "SafePool.builder(")
                .doesNotContain("Executors.new");
        assertThat(run(program, file, "after")).isEqualTo(result);
    }

    private Object run(String program, Path file, String stage) throws Exception {
        Path classes = Files.createDirectory(folder.resolve(stage));
        Javac.assertCompiles(List.of(file), 8, classes);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            return loader.loadClass(program).getMethod("run").invoke(null);
        }
    }
}
