package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.command.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class MainTest {
    /** UnboundedQueue, whose fix needs review, and UnnamedThreads, whose fix is safe. */
    private static final String FAULTY = """
            import java.util.concurrent.ExecutorService;
            import java.util.concurrent.Executors;

            class Orders {
                // 订单
                private static final ExecutorService WORKERS = Executors.newFixedThreadPool(4);

                void start(Runnable job) {
                    WORKERS.execute(job);
                }
            }
            """;

    private static final String BROKEN = FAULTY.replace("Orders {", "Broken { (");
    private static final Charset GBK = Charset.forName("GBK");

    @TempDir
    Path folder;

    record Result(int code, String out, String err) {}

    private Result run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringBuilder err = new StringBuilder();
        Console console = new Console(
                new PrintStream(out, true, UTF_8), remark -> err.append(remark).append('\n'), false);
        int code = new Main(folder, console).run(line.isEmpty() ? List.of() : List.of(line.split(" ")));
        return new Result(code, out.toString(UTF_8), err.toString());
    }

    private Result expect(int code, String line) {
        Result result = run(line);
        assertThat(result.code()).as("%s", result).isEqualTo(code);
        return result;
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""                          | Usage: threadpool-lint COMMAND
            chek                        | Did you mean 'check'?
            check --fial-on=never       | unknown option '--fial-on'. Did you mean '--fail-on'?
            check --unsafe              | --unsafe is an option of fix, not of check
            check --format              | Missing required parameter for option '--format'
            check missing               | no such file or folder
            check empty                 | no Java file in
            check empty/notes.txt       | no Java file in
            check --exclude *.java      | that --exclude leaves in
            check --baseline none.json  | none.json
            check --output A.java       | will not write a report over the source file
            check --output empty        | cannot write
            fix --output fix.patch      | --output takes the patch of --diff
            baseline --prune            | threadpool-lint-baseline.json
            explain UnboundQueue        | Did you mean 'UnboundedQueue'?
            """)
    void saysWhyItCannotDoItsJob(String line, String message) throws IOException {
        write("A.java", "class A {}");
        write("empty/notes.txt", "");

        Result result = expect(2, line);

        assertThat(result.err()).contains(message).doesNotContain("Exception");
        assertThat(result.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--help, baseline",
        "check --help, --fail-on",
        "help fix, --unsafe",
        "explain, SelfDeadlock",
        "explain UnboundedQueue, newFixedThreadPool"
    })
    void answersQuestions(String line, String answer) {
        assertThat(expect(0, line).out()).contains(answer);
    }

    @Nested
    class Check {
        @ParameterizedTest
        @CsvSource({
            "1, check",
            "0, check --fail-on never",
            "0, check --rule UnboundedQueue=warning",
            "1, check --rule UnboundedQueue=off --fail-on warning",
            "1, check --rule UnboundedQueue=off --preset alibaba",
            "0, check --rule UnboundedQueue=off --rule UnnamedThreads=note --fail-on warning --verbose"
        })
        void exitsByTheThreshold(int code, String line) throws IOException {
            write("src/Orders.java", FAULTY);

            assertThat(expect(code, line).out())
                    .contains("src/Orders.java:6:52")
                    .doesNotContain("\u001B");
        }

        @Test
        void keepsTheStandardOutputForTheReport() throws IOException {
            write("Orders.java", FAULTY);

            String sarif = expect(1, "check --format sarif").out();
            Result toFile = expect(1, "check --output new/report.sarif");

            assertThat(sarif).startsWith("{");
            assertThat(folder.resolve("new/report.sarif")).hasBinaryContent(sarif.getBytes(UTF_8));
            assertThat(toFile.out()).isEmpty();
            assertThat(toFile.err()).startsWith("Failed: 1 error");
        }

        @ParameterizedTest
        @ValueSource(strings = {"check", "fix", "baseline"})
        void isNeverGreenOverAFileThatItSkipped(String command) throws IOException {
            write("Broken.java", BROKEN);
            Files.createSymbolicLink(folder.resolve("Gone.java"), Path.of("nowhere"));

            Result result = expect(1, command);

            assertThat(result.out() + result.err()).contains("UnreadableSource", "Broken.java", "Gone.java");
        }
    }

    @Nested
    class Baseline {
        @Test
        void hidesOldFindingsAndPrunesWithoutAdding() throws IOException {
            Path old = write("Orders.java", FAULTY);
            assertThat(expect(0, "baseline").out()).startsWith("threadpool-lint-baseline.json accepts 2 findings");
            assertThat(expect(0, "check").out()).contains("2 baselined");

            write("Refunds.java", FAULTY.replace("Orders", "Refunds"));
            assertThat(expect(1, "check").out()).contains("Refunds.java").doesNotContain("Orders.java");

            Files.delete(old);
            assertThat(expect(0, "baseline --prune").out()).contains("accepts 0 findings (0 added, 2 stale dropped)");
        }

        @Test
        void leavesADamagedFileAsItIs() throws IOException {
            write("Orders.java", FAULTY);
            Path file = write("threadpool-lint-baseline.json", "<<<<<<< HEAD");

            assertThat(expect(2, "baseline").err()).contains("threadpool-lint-baseline.json");
            assertThat(expect(2, "check").out()).isEmpty();
            assertThat(file).hasContent("<<<<<<< HEAD");
        }
    }

    @Nested
    class Fix {
        @Test
        void appliesSafeFixesAndSaysHowToApplyTheRest() throws IOException {
            Path file = write("src/Orders.java", FAULTY);

            String summary = expect(0, "fix src --queue-capacity 77").out();

            assertThat(file).content(UTF_8).contains("newFixedThreadPool(4,", "namedThreads(");
            assertThat(summary)
                    .contains("Needs review:\n  src/Orders.java:")
                    .contains("fix --unsafe --queue-capacity=77 src\n")
                    .endsWith("Fixed 1 finding in 1 file; 1 to review.\n");
            String place = summary.replaceAll("(?s).*Needs review:\n  (\\S+) .*", "$1");
            assertThat(expect(1, "check").out())
                    .as("the place is that in the new text")
                    .contains(place);
        }

        @Test
        void boundsThePoolOnceWithTheChosenLimits() throws IOException {
            Path file = write("Orders.java", FAULTY);
            Path descriptor = write("module-info.java", "module shop {\n}\n");

            assertThat(expect(0, "fix --unsafe --queue-capacity 77 --max-wait 13s")
                            .out())
                    .contains("module-info.java: 'requires dev.safepool;'");

            assertThat(file).content(UTF_8).contains("SafePool", "77", "13").doesNotContain("newFixedThreadPool");
            assertThat(descriptor).hasContent("module shop {\n    requires dev.safepool;\n}\n");
            assertThat(expect(0, "fix --unsafe").out()).isEqualTo("Nothing changed.\n");
        }

        @Test
        void narrowsByPathAndRule() throws IOException {
            Path named = write("a/Orders.java", FAULTY);
            Path other = write("b/Refunds.java", FAULTY.replace("Orders", "Refunds"));

            assertThat(expect(0, "fix a --unsafe --rule UnnamedThreads").out())
                    .endsWith("Fixed 1 finding in 1 file.\n");

            assertThat(named).content(UTF_8).contains("newFixedThreadPool(4,");
            assertThat(other).content(UTF_8).contains("newFixedThreadPool(4)");
        }

        @Test
        void passesOverBaselinedFindingsOnlyWhenAsked() throws IOException {
            write("Orders.java", FAULTY);
            assertThat(expect(0, "baseline").out()).contains("2 added");

            assertThat(expect(0, "fix --unsafe --baseline threadpool-lint-baseline.json")
                            .out())
                    .startsWith("Nothing changed");
            assertThat(expect(0, "fix --unsafe").out()).contains("Fixed 2 findings");
        }

        @ParameterizedTest
        @ValueSource(strings = {"UnboundedQueue", "UnnamedThreads"})
        void leavesSuppressedCodeAloneWhicheverRuleIsSilenced(String rule) throws IOException {
            String text = FAULTY.replace("// 订单", "@SuppressWarnings(\"" + rule + "\")");
            Path file = write("Orders.java", text);

            assertThat(expect(0, "fix --unsafe").out()).isEqualTo("Nothing changed; 2 left alone as suppressed.\n");
            assertThat(file).hasBinaryContent(text.getBytes(UTF_8));
        }

        @Test
        void saysWhyItLeftAPool() throws IOException {
            String text = FAULTY.replace("WORKERS.execute(job)", "WORKERS.execute(() -> WORKERS.execute(job))");
            Path file = write("Orders.java", text);

            assertThat(expect(0, "fix --unsafe --rule UnboundedQueue").out())
                    .startsWith("Left to fix by hand:\n  Orders.java:6:52 UnboundedQueue: ")
                    .contains("line 9")
                    .endsWith("Nothing changed; 1 to fix by hand.\n");
            assertThat(file).hasBinaryContent(text.getBytes(UTF_8));
        }

        @Test
        void printsOnlyThePatchAndWritesNothing() throws IOException {
            Path file = write("Orders.java", FAULTY);

            Result result = expect(0, "fix --unsafe --diff");

            assertThat(result.out())
                    .startsWith("diff --git a/Orders.java b/Orders.java\n")
                    .doesNotContain("Would fix");
            assertThat(result.err()).contains("Would fix 2 findings");
            assertThat(file).hasBinaryContent(FAULTY.getBytes(UTF_8));
        }

        @Test
        void givesAFileFromWindowsTheSameFix() throws IOException {
            Path clean = write("a/Orders.java", FAULTY);
            Path saved = write("b/Orders.java", "\uFEFF" + FAULTY.strip().replace("\n", "\r\n"));

            assertThat(expect(0, "fix --unsafe a").out()).contains("Fixed 2");
            assertThat(expect(0, "fix --unsafe b").out()).contains("Fixed 2");

            assertThat(Files.readString(saved))
                    .isEqualTo("\uFEFF" + Files.readString(clean).strip().replace("\n", "\r\n"));
        }

        @Test
        void refusesAnUndeclaredEncodingAndFixesTheRest() throws IOException {
            Path gbk = Files.write(folder.resolve("Orders.java"), FAULTY.getBytes(GBK));
            Path other = write("Refunds.java", FAULTY.replace("Orders", "Refunds"));

            assertThat(expect(2, "fix --unsafe").err()).contains("Orders.java: line 5 is not valid UTF-8");
            assertThat(gbk).hasBinaryContent(FAULTY.getBytes(GBK));
            assertThat(other).content(UTF_8).contains("SafePool");

            assertThat(expect(0, "fix --unsafe --encoding GBK Orders.java").out())
                    .contains("Fixed 2");
            assertThat(gbk).content(GBK).contains("// 订单", "SafePool");
        }

        @Test
        void leavesASourceWhoseDescriptorCannotBeChanged() throws IOException {
            Path file = write("Orders.java", FAULTY);
            Files.write(folder.resolve("module-info.java"), "// 商店\nmodule shop {}".getBytes(GBK));

            assertThat(expect(2, "fix --unsafe").err())
                    .contains("it would need 'requires dev.safepool;' in module-info.java");
            assertThat(file).hasBinaryContent(FAULTY.getBytes(UTF_8));
        }
    }
}
