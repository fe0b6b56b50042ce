package dev.safepool.lint.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ConcurrentRewriteTest {
    private static final int RUNS = 40;

    @TempDir
    Path root;

    @Test
    void threadsAndProcessesLoseNoEntry() throws Exception {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        root.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            assertThat(other.getInputStream().read()).isNotNegative();
            FutureTask<Void> thread = new FutureTask<>(() -> {
                acceptFiles(root, "thread");
                return null;
            });
            new Thread(thread).start();
            acceptFiles(root, "main");
            thread.get();
            assertThat(other.waitFor()).isZero();
        } finally {
            other.destroy();
        }

        assertThat(Baseline.read(root.resolve(Baseline.FILE_NAME), root).size()).isEqualTo(3 * RUNS);
        assertThat(root.toFile().list()).containsExactly(Baseline.FILE_NAME);
    }

    @Test
    void theLockFileOfARunThatDiedIsNoObstacle() throws IOException {
        Files.createFile(root.resolve("." + Baseline.FILE_NAME + ".lock"));

        Baseline.rewrite(root.resolve(Baseline.FILE_NAME), root, old -> old);

        assertThat(root.toFile().list()).containsExactly(Baseline.FILE_NAME);
    }

    static final class OtherProcess {
        private OtherProcess() {}

        public static void main(String[] args) throws IOException {
            System.out.println("ready");
            acceptFiles(Path.of(args[0]), "process");
        }
    }

    /** Each run covers one file of its own. */
    private static void acceptFiles(Path root, String prefix) throws IOException {
        for (int run = 0; run < RUNS; run++) {
            String name = prefix + run + ".java";
            SourceFile file = new SourceFile(root.resolve(name), name, UTF_8, BuildModule.NONE, true);
            Span span = new Span(new SourceText(file, ""), 0, 0);
            Finding finding = new Finding(
                    RuleId.LEGACY_TIMER, Severity.WARNING, span, "", List.of(), Suggestion.manual("", ""), "A", "x");
            Analysis analysis = new Analysis(List.of(finding), List.of(), List.of(), List.of(), 1);
            Coverage coverage = new Coverage(root, List.of(), List.of(file), RuleLevels.of(Preset.RECOMMENDED));
            Baseline.rewrite(root.resolve(Baseline.FILE_NAME), root, old -> old.updated(analysis, coverage));
        }
    }
}
