package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.CommandFixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A user's folder, in which the jar and git are run. */
record Checkout(Path folder) {
    private static final Pattern ANNOTATION = Pattern.compile("(?m)^::\\w+ file=([^,]+),.*?title=(\\w+)::");

    /** A class whose pool is made by this code, and is used and shut down. */
    static String owning(String name, String creation) {
        return """
                import java.util.concurrent.*;

                public class %s {
                    private final ExecutorService workers;

                    public %1$s(ThreadFactory threads) {
                        workers = %s;
                    }

                    public void accept(Runnable job) {
                        workers.execute(job);
                    }

                    public void close() {
                        workers.shutdown();
                    }
                }
                """.formatted(name, creation);
    }

    static String unbounded(String name) {
        return owning(name, "Executors.newFixedThreadPool(4, threads)");
    }

    @CanIgnoreReturnValue
    Path write(String name, String text) throws IOException {
        return CommandFixtures.write(folder, name, text);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    Checkout in(String name) {
        return new Checkout(folder.resolve(name));
    }

    /** The output and the remarks as one text. */
    @CanIgnoreReturnValue
    String run(int code, String line) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        int actual = new Main(folder, new Console(out, out::println, false)).run(List.of(line.split(" ")));
        assertThat(actual).as(bytes.toString(UTF_8)).isEqualTo(code);
        return bytes.toString(UTF_8);
    }

    /** Each finding of a check, such as {@code src/Orders.java UnboundedQueue}. */
    List<String> findings(int code, String arguments) {
        return ANNOTATION
                .matcher(run(code, "check --format github " + arguments))
                .results()
                .map(found -> found.group(1) + " " + found.group(2))
                .toList();
    }

    void git(String line) throws Exception {
        List<String> command = new ArrayList<>(List.of("git"));
        for (String setting : List.of(
                "user.name=t", "user.email=t@example.com", "commit.gpgsign=false", "protocol.file.allow=always")) {
            command.addAll(List.of("-c", setting));
        }
        command.addAll(List.of(line.split(" ")));
        Process git = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        assertThat(git.waitFor()).as(output).isZero();
    }

    void commit() throws Exception {
        git("add --all");
        git("commit --quiet --allow-empty --no-verify -m change");
    }
}
