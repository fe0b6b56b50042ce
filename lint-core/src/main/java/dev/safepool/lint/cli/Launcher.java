package dev.safepool.lint.cli;

import dev.safepool.lint.command.ParentProcess;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * The entry point of the runnable jar. A check ends before the optimising compiler or a concurrent collector would pay
 * for itself, and a jar cannot choose its JVM's flags. So this starts a JVM that has the right ones.
 */
public final class Launcher {
    private static final List<String> FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:-DontCompileHugeMethods", // JavaParser's tokenizer is one.
            "-XX:MaxJavaStackTraceDepth=1", // JavaParser throws at the end of each line, and a report needs no more.
            "-XX:+UseParallelGC",
            "-XX:NewRatio=3", // A large project's index and pools can fill two thirds of a small heap.
            "-XX:MaxTenuringThreshold=0"); // What outlives one collection is a syntax tree, which stays for long.

    private static final List<String> FLAG_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private Launcher() {}

    public static void main(String[] args) throws InterruptedException {
        ProcessHandle.Info self = ProcessHandle.current().info();
        boolean tunedByEnvironment = false;
        for (String variable : FLAG_VARIABLES) {
            tunedByEnvironment |= System.getenv(variable) != null;
        }
        List<String> command = tunedByEnvironment
                        || self.command().isEmpty()
                        || self.arguments().isEmpty()
                ? List.of()
                : tuned(self.command().get(), List.of(self.arguments().get()), List.of(args));
        try {
            if (!command.isEmpty()) {
                ProcessBuilder child = new ProcessBuilder(command).inheritIO();
                child.environment()
                        .put(
                                ParentProcess.VARIABLE,
                                Long.toString(ProcessHandle.current().pid()));
                Process tuned = child.start();
                Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(tuned), "threadpool-lint-stop"));
                System.exit(tuned.waitFor());
            }
        } catch (IOException cannotStart) {
            // This JVM gives the same result, only later.
        }
        Main.main(args);
    }

    private static void stop(Process tuned) {
        if (tuned.isAlive()) {
            tuned.destroy();
            tuned.onExit().join();
        }
    }

    /**
     * The same command with the flags added. It is empty where the user has tuned the JVM beyond its heap, or where
     * an argument names a descriptor of this process, or might not survive the platform's encoding.
     */
    static List<String> tuned(String java, List<String> arguments, List<String> ownArguments) {
        int jar = arguments.indexOf("-jar");
        if (jar < 0 || arguments.size() != jar + 2 + ownArguments.size()) {
            return List.of();
        }
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            boolean isTuning = i < jar && !argument.startsWith("-Xm") && !argument.startsWith("-D");
            boolean namesDescriptor = argument.contains("/dev/fd/") || argument.contains("/proc/self/");
            if (isTuning
                    || namesDescriptor
                    || !StandardCharsets.US_ASCII.newEncoder().canEncode(argument)) {
                return List.of();
            }
        }
        List<String> command = new ArrayList<>(List.of(java));
        command.addAll(FLAGS);
        // The build leaves one beside the jar. A JVM that it does not fit passes it over.
        File classArchive = new File(arguments.get(jar + 1).replace(".jar", ".jsa"));
        if (classArchive.getName().endsWith(".jsa") && classArchive.isFile()) {
            command.addAll(List.of("-XX:SharedArchiveFile=" + classArchive, "-Xlog:cds*=off"));
        }
        command.addAll(arguments.subList(0, jar + 2));
        command.addAll(ownArguments);
        return command;
    }
}
