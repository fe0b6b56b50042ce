package dev.safepool.builds;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** How a process ended, with both of its streams as one text that has a character for each byte. */
record Outcome(int exitCode, String bytes) {
    private static final Pattern FINDING =
            Pattern.compile("([^/\\s]+\\.java):\\d+:\\d+: (?:error|warning|note)\\[(\\w+)]");

    static Outcome of(ProcessBuilder command, Path folder) throws IOException, InterruptedException {
        Path log = Files.createTempFile("process", ".log");
        Process process = command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("%s ends", command.command())
                    .isTrue();
            return new Outcome(process.exitValue(), Files.readString(log, ISO_8859_1));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            Files.delete(log);
        }
    }

    static void git(Path folder, String... arguments) throws IOException, InterruptedException {
        ProcessBuilder git = new ProcessBuilder("git");
        git.command().addAll(List.of(arguments));
        of(git, folder).assertPassed();
    }

    static void commitAll(Path folder) throws IOException, InterruptedException {
        git(folder, "add", "--all");
        git(
                folder,
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@example.com",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "-qm",
                "start");
    }

    /** Each finding that the console shows, such as {@code Orders.java UnboundedQueue}. */
    static List<String> findingsIn(String output) {
        return FINDING.matcher(output)
                .results()
                .map(found -> found.group(1) + " " + found.group(2))
                .toList();
    }

    String output() {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }

    List<String> findings() {
        return findingsIn(output());
    }

    @CanIgnoreReturnValue
    Outcome assertPassed() {
        return assertExitedWith(0);
    }

    @CanIgnoreReturnValue
    Outcome assertFailed() {
        return assertExitedWith(1);
    }

    @CanIgnoreReturnValue
    Outcome assertExitedWith(int code) {
        assertThat(exitCode).as(output()).isEqualTo(code);
        assertThat(output()).doesNotContain("\tat ");
        return this;
    }
}
