package dev.safepool.lint.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.safepool.lint.command.ParentProcess;
import dev.safepool.lint.launch.AnalysisJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void aFailedWriteKeepsTheOldContentAndLeavesNoDraft() throws IOException {
        Path report = Files.writeString(folder.resolve("report.html"), "old");

        assertThatIOException()
                .isThrownBy(() -> AtomicFile.write(report, new byte[9], () -> {
                    throw new IOException("the disk is full");
                }));

        assertThat(report).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("report.html");
    }

    @Test
    void aChildWhoseParentIsKilledFinishesItsFileAndEnds() throws Exception {
        Process parent = java(Idle.class).start();
        ProcessBuilder writing = java(Writer.class, folder.resolve("A.java").toString());
        writing.environment().put(AnalysisJvm.PARENT, Long.toString(parent.pid()));
        Process child = writing.start();
        try {
            assertThat(child.inputReader().readLine()).isEqualTo("writing");
            parent.destroyForcibly().waitFor();

            assertThat(child.waitFor()).isEqualTo(2);
            assertThat(folder.resolve("A.java")).hasContent("new");
            assertThat(folder.toFile().list()).containsExactly("A.java");
        } finally {
            parent.destroyForcibly();
            child.destroyForcibly();
        }
    }

    private static ProcessBuilder java(Class<?> main, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        builder.command().addAll(List.of(arguments));
        return builder;
    }

    static final class Idle {
        public static void main(String[] arguments) {
            new CompletableFuture<Void>().join();
        }
    }

    /** Stays in the middle of a write until its JVM has begun to exit. */
    static final class Writer {
        public static void main(String[] arguments) throws IOException {
            CompletableFuture<Void> exiting = new CompletableFuture<>();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> exiting.complete(null)));
            ParentProcess.exitWithIt();
            AtomicFile.write(Path.of(arguments[0]), new byte[] {'n', 'e', 'w'}, () -> {
                System.out.println("writing");
                exiting.join();
            });
            new CompletableFuture<Void>().join();
        }
    }
}
