package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the linter in a JVM of its own. The request is its input, and each reply is a line of its output. */
final class ForkedLinter {
    private static final Pattern REPLY = Pattern.compile("threadpool-lint:(\\w+):(\\S*)");
    private static final String DONE = "DONE";
    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");
    private static final long LEAST_HEAP_MB = 512;

    /** Above this, pointers are not compressed, and the JDK's archive of classes no longer fits. */
    private static final long MOST_HEAP_MB = 30 << 10;

    private final Jdk17 jdk;
    private final List<Path> classPath;
    private final Path cache;

    ForkedLinter(Jdk17 jdk, List<Path> classPath, Path cache) {
        this.jdk = jdk;
        this.classPath = classPath;
        this.cache = cache;
    }

    /** {@code typical} says whether the request loads the classes that later ones will need. */
    void run(String request, boolean typical, BiConsumer<String, byte[]> replies) throws IOException {
        Path input = Files.createTempFile("threadpool-lint", ".json");
        input.toFile().deleteOnExit();
        try (ClassArchive archive = new ClassArchive(jdk, classPath, cache)) {
            Files.write(input, request.getBytes(UTF_8));
            ProcessBuilder child = new ProcessBuilder(command(archive.flags(typical)))
                    .redirectInput(input.toFile())
                    .redirectErrorStream(true);
            // So that it ends if Maven is killed. On Java 8 only the JVM's name, "pid@host", gives the id.
            child.environment()
                    .put(
                            "THREADPOOL_LINT_PARENT",
                            ManagementFactory.getRuntimeMXBean().getName().split("@", -1)[0]);
            Process process = child.start();
            try {
                Set<String> kinds = relay(process, replies);
                int code = process.waitFor();
                if (!kinds.contains(DONE)) {
                    throw new IOException(jdk.launcher() + " ended with code " + code);
                } else if (code == 0 && kinds.contains("OUTPUT")) {
                    archive.keep();
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("it was interrupted");
            } finally {
                process.destroy();
            }
        } finally {
            Files.deleteIfExists(input);
        }
    }

    /** Returns the kinds of reply that came. What the JVM itself says becomes a warning. */
    private static Set<String> relay(Process process, BiConsumer<String, byte[]> replies) throws IOException {
        Set<String> kinds = new HashSet<>();
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(process.getInputStream(), Charset.defaultCharset()))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher reply = REPLY.matcher(line);
                if (!reply.matches()) {
                    replies.accept("WARNING", line.getBytes(UTF_8));
                    continue;
                }
                kinds.add(reply.group(1));
                if (!reply.group(1).equals(DONE)) {
                    replies.accept(reply.group(1), Base64.getDecoder().decode(reply.group(2)));
                }
            }
        }
        return kinds;
    }

    /** The flags are those that the jar's {@code Launcher} explains, but for the one that cuts stack traces. */
    private List<String> command(List<String> archiveFlags) {
        long heap = Runtime.getRuntime().maxMemory() >> 20; // So that MAVEN_OPTS governs both.
        List<String> command = new ArrayList<>(Arrays.asList(
                jdk.launcher().toString(),
                "-XX:+IgnoreUnrecognizedVMOptions",
                "-XX:TieredStopAtLevel=1",
                "-XX:-DontCompileHugeMethods",
                "-Xmx" + Math.min(Math.max(heap, LEAST_HEAP_MB), MOST_HEAP_MB) + "m"));
        // A JVM that is given two collectors does not start.
        if (Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
                .noneMatch(name -> COLLECTOR
                        .matcher(System.getenv().getOrDefault(name, ""))
                        .find())) {
            command.addAll(Arrays.asList("-XX:+UseParallelGC", "-XX:NewRatio=3", "-XX:MaxTenuringThreshold=0"));
            command.addAll(archiveFlags);
        }
        command.add("-cp");
        command.add(classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
        command.add(EmbeddedLinter.ENTRY_POINT);
        return command;
    }
}
