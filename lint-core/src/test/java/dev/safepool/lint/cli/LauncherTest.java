package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LauncherTest {
    private static final List<String> OWN = List.of("check", "a b");

    @Test
    void theHeapAndPropertiesCarryOver() {
        assertThat(Launcher.tuned("java", List.of("-Xmx512m", "-Da=b", "-jar", "lint.jar", "check", "a b"), OWN))
                .containsExactly(
                        "java",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-DontCompileHugeMethods",
                        "-XX:MaxJavaStackTraceDepth=1",
                        "-XX:+UseParallelGC",
                        "-XX:NewRatio=3",
                        "-XX:MaxTenuringThreshold=0",
                        "-Xmx512m",
                        "-Da=b",
                        "-jar",
                        "lint.jar",
                        "check",
                        "a b");
    }

    @Test
    void aClassArchiveBesideTheJarIsUsed(@TempDir Path folder) throws IOException {
        List<String> arguments = List.of("-jar", folder.resolve("lint.jar").toString(), "check", "a b");
        Path archive = folder.resolve("lint.jsa");
        assertThat(Launcher.tuned("java", arguments, OWN)).noneMatch(argument -> argument.contains("Archive"));

        Files.createFile(archive);
        assertThat(Launcher.tuned("java", arguments, OWN)).contains("-XX:SharedArchiveFile=" + archive);
    }

    @Test
    void aJvmThatIsTunedAlreadyStartsNoOther() {
        List<String> tuned = Launcher.tuned("java", List.of("-jar", "lint.jar", "check", "a b"), OWN);

        assertThat(Launcher.tuned("java", tuned.subList(1, tuned.size()), OWN)).isEmpty();
        assertThat(Launcher.tuned("java", List.of("-javaagent:a.jar", "-jar", "lint.jar", "check", "a b"), OWN))
                .isEmpty();
    }

    @Test
    void aCommandThatCannotBeRepeatedExactlyIsNot() {
        assertThat(Launcher.tuned("java", List.of("-jar", "lint.jar", "check"), OWN))
                .isEmpty();
        assertThat(Launcher.tuned("java", List.of("@arguments"), OWN)).isEmpty();
        assertThat(Launcher.tuned(
                        "java", List.of("-jar", "lint.jar", "--output=/dev/fd/63"), List.of("--output=/dev/fd/63")))
                .isEmpty();
        assertThat(Launcher.tuned("java", List.of("-jar", "lint.jar", "check", "订单"), List.of("check", "订单")))
                .isEmpty();
    }
}
