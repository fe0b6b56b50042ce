package dev.safepool.lint.cli;

import dev.safepool.lint.launch.AnalysisJvm;
import dev.safepool.lint.launch.Jdk17;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The entry point of the runnable jar. It hands the command to an {@link AnalysisJvm}, where that can repeat it. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] args) {
        boolean tunedByEnvironment = false;
        for (String variable : AnalysisJvm.FLAG_VARIABLES) {
            tunedByEnvironment |= System.getenv(variable) != null;
        }
        List<String> arguments =
                List.of(ProcessHandle.current().info().arguments().orElse(new String[0]));
        if (!tunedByEnvironment && canRepeat(arguments, List.of(args))) {
            try {
                System.exit(repeat(arguments, List.of(args)));
            } catch (InterruptedIOException stopped) {
                System.exit(Main.COULD_NOT_RUN);
            } catch (IOException cannotStart) {
                // This JVM gives the same result, only later.
            }
        }
        Main.main(args);
    }

    /**
     * False where the user has tuned the JVM beyond its heap, or where an argument names a descriptor of this process,
     * or might not survive the platform's encoding.
     */
    static boolean canRepeat(List<String> arguments, List<String> ownArguments) {
        int jar = arguments.indexOf("-jar");
        if (jar < 0 || arguments.size() != jar + 2 + ownArguments.size()) {
            return false;
        }
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            boolean isTuning = i < jar && !argument.startsWith("-Xm") && !argument.startsWith("-D");
            boolean namesDescriptor = argument.contains("/dev/fd/") || argument.contains("/proc/self/");
            if (isTuning
                    || namesDescriptor
                    || !StandardCharsets.US_ASCII.newEncoder().canEncode(argument)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the exit code. */
    private static int repeat(List<String> arguments, List<String> ownArguments) throws IOException {
        int flags = arguments.indexOf("-jar");
        Path jar = Path.of(arguments.get(flags + 1));
        // Suggested commands name the jar as the user did, but the class archive must know it from any folder.
        List<String> command = new ArrayList<>(arguments.subList(0, flags));
        command.addAll(List.of("-D" + Arguments.JAR_AS_TYPED + "=" + jar, Main.class.getName()));
        command.addAll(ownArguments);
        Path whole = jar.toRealPath();
        AnalysisJvm jvm = new AnalysisJvm(
                Jdk17.running().orElseThrow(), List.of(whole), whole.resolveSibling("threadpool-lint.cache"));
        boolean typical =
                ownArguments.indexOf("check") == 0 && !ownArguments.contains("--help") && !ownArguments.contains("-h");
        try (AnalysisJvm.Run run = jvm.start(new ProcessBuilder(command).inheritIO(), typical)) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(run.process()), "threadpool-lint-stop"));
            int code = run.await();
            if (code == Main.PASSED || code == Main.FAILED) {
                run.keepArchive();
            }
            return code;
        }
    }

    private static void stop(Process child) {
        if (child.isAlive()) {
            child.destroy();
            child.onExit().join();
        }
    }
}
