package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a JVM of the JDK that runs the tests. */
final class Jvm {
    static final String JAR = System.getProperty("safepool.jar");

    /** The property names a launcher, where the JVM's own cannot be started directly. */
    private static final String JAVA = System.getProperty(
            "safepool.java",
            Path.of(System.getProperty("java.home"), "bin", "java").toString());

    private Jvm() {}

    /** As {@link #run}, for a class of the tests. */
    static String runMain(Path scratch, Class<?> main, String... options) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        return run(scratch, arguments.toArray(new String[0]));
    }

    /** Returns what it printed, and fails unless it exits normally. */
    static String run(Path scratch, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(JAVA);
        command.add("-XX:TieredStopAtLevel=1");
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile(scratch, "output", ".txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(180, SECONDS)).as("%s ends", command).isTrue();
        } finally {
            process.destroyForcibly();
        }
        String printed = Files.readString(output);
        assertThat(process.exitValue()).as(printed).isZero();
        return printed;
    }
}
