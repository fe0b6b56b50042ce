package dev.safepool.lint.launch;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Starts the JVM that analyses, for the jar and both plugins. A check ends before the optimising compiler or a
 * concurrent collector would pay for itself, and neither a jar nor a plugin can choose the flags of its own JVM.
 */
public final class AnalysisJvm {
    /** The environment variable that tells it whose end is its own. A process that is killed cannot stop its child. */
    public static final String PARENT = "THREADPOOL_LINT_PARENT";

    /** The environment variables from which a JVM takes flags. */
    public static final List<String> FLAG_VARIABLES =
            Collections.unmodifiableList(Arrays.asList("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

    private static final String[] FLAGS = {
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:TieredStopAtLevel=1",
        "-XX:-DontCompileHugeMethods", // JavaParser's tokenizer is one.
        "-XX:+UseParallelGC",
        "-XX:NewRatio=3", // A large project's index and pools can fill two thirds of a small heap.
        "-XX:MaxTenuringThreshold=0" // What outlives one collection is a syntax tree, which stays for long.
    };

    private final Jdk17 jdk;
    private final List<Path> classPath;
    private final Path cache;

    /** @param cache where to keep an archive of the loaded classes, if there is such a folder */
    public AnalysisJvm(Jdk17 jdk, List<Path> classPath, Path cache) {
        this.jdk = jdk;
        this.classPath = classPath;
        this.cache = cache;
    }

    /**
     * Puts the JVM and its flags before the child's command, and starts it.
     *
     * @param child its command has any further flags, the main class and the arguments
     * @param typical whether the run will load the classes that later ones need
     */
    public Run start(ProcessBuilder child, boolean typical) throws IOException {
        ClassArchive archive = new ClassArchive(jdk, classPath, cache);
        List<String> entries = new ArrayList<>();
        for (Path entry : classPath) {
            entries.add(entry.toString());
        }
        List<String> command = new ArrayList<>();
        command.add(jdk.launcher().toString());
        Collections.addAll(command, FLAGS);
        command.addAll(archive.flags(typical));
        Collections.addAll(command, "-cp", String.join(File.pathSeparator, entries));
        command.addAll(child.command());
        // They were meant for the parent. With a second collector, or the parent's debug port, no JVM starts.
        child.environment().keySet().removeAll(FLAG_VARIABLES);
        child.environment().put(PARENT, ownProcessId());
        return new Run(child.command(command).start(), archive);
    }

    private static String ownProcessId() {
        try {
            Class<?> handle = Class.forName("java.lang.ProcessHandle");
            return handle.getMethod("pid")
                    .invoke(handle.getMethod("current").invoke(null))
                    .toString();
        } catch (ReflectiveOperationException java8) {
            // Slower, since "pid@host" takes a look-up of the host.
            return ManagementFactory.getRuntimeMXBean().getName().split("@", -1)[0];
        }
    }

    /** A started JVM. Closing stops it. */
    public static final class Run implements Closeable {
        private final Process process;
        private final ClassArchive archive;

        private Run(Process process, ClassArchive archive) {
            this.process = process;
            this.archive = archive;
        }

        public Process process() {
            return process;
        }

        /** Returns its exit code. */
        public int await() throws InterruptedIOException {
            try {
                return process.waitFor();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("it was interrupted");
            }
        }

        /** Once it has done a typical run's work, and has ended. */
        public void keepArchive() {
            archive.keep();
        }

        @Override
        public void close() {
            process.destroy();
            archive.discardDraft();
        }
    }
}
