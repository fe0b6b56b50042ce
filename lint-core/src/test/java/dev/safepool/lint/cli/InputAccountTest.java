package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.CommandFixtures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputAccountTest {
    private static final String KOTLIN = "// Executors, in a comment\nval pool = Executors.newCachedThreadPool()";

    @TempDir
    Path folder;

    private final StringBuilder remarks = new StringBuilder();

    private String run(int code, String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Console console = new Console(
                new PrintStream(out, true, UTF_8),
                remark -> remarks.append(remark).append('\n'),
                false);
        assertThat(new Main(folder, console).run(List.of(line.split(" ")))).isEqualTo(code);
        return out.toString(UTF_8);
    }

    private void write(String text, String... names) throws IOException {
        for (String name : names) {
            CommandFixtures.write(folder, name, text);
        }
    }

    @Test
    void countsEachFileOnceByItsReason() throws IOException {
        write("", "build.gradle.kts", "src/main/java/A.java", "src/main/java/Old.java", "src/main/scala/Plain.scala");
        write("", "src/test/java/T.java", "build/G.java", "src/generated/G.java", "src/main/resources/R.java");
        write("", ".history/H.java", ".git/Nobody.java", "node_modules/Nobody.java");
        write(KOTLIN, "src/main/kotlin/Jobs.kt", "src/test/kotlin/JobsTest.kt", "src/main/kotlin/Old.kt");
        write("class {", "src/main/java/Broken.java");

        assertThat(run(0, "check . src/main --exclude Old.* --rule UnreadableSource=off,NotRead=off"))
                .isEqualTo("""
                        Checked 1 file. Left out: 1 unreadable, 2 in Kotlin, Groovy or Scala, 2 excluded, 2 in tests, \
                        1 generated, 1 in build output, 1 in resources, 1 hidden.
                        Passed: no findings in 2 files (2 files not read)
                        """);
    }

    @Test
    void countsNothingOutsideTheNamedPaths() throws IOException {
        write("", "pom.xml", "src/main/java/A.java", "src/test/java/T.java");
        write(KOTLIN, "src/main/kotlin/Jobs.kt");

        assertThat(run(0, "check src/main/java")).isEqualTo("Passed: no findings in 1 file\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            console    | Jobs.groovy:2:12: warning[NotRead]: this Groovy file names a pool
            html       | Jobs.groovy:2
            markdown   | Jobs.groovy:2
            sarif      | "otherLanguage": 1
            sarif      | "ruleId": "NotRead"
            github     | ::warning file=Jobs.groovy,line=2,endLine=2,col=12,endColumn=21,title=NotRead::
            gitlab     | "check_name": "NotRead"
            checkstyle | <error line="2" column="12" severity="warning" message="this Groovy file names a pool
            """)
    void noFormatIsPlainlyCleanWhileAPoolWasNotRead(String format, String shown) throws IOException {
        write("", "A.java");
        write(KOTLIN, "Jobs.groovy");

        String report = run(0, "check --format " + format);

        assertThat(report).contains(shown);
        assertThat(report + remarks).contains("Passed: 1 warning in 1 file (1 file not read)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fix", "baseline"})
    void everyCommandGivesTheAccount(String command) throws IOException {
        write("", "A.java");
        write(KOTLIN, "Jobs.kt");

        assertThat(run(0, command)).isNotEmpty();
        assertThat(remarks).contains("Checked 1 file. Left out: 1 in Kotlin, Groovy or Scala.");
    }

    @Test
    void saysWhatThereIsWhereThereIsNoJava() throws IOException {
        write(KOTLIN, "Jobs.kt");

        assertThat(run(2, "check")).isEmpty();
        assertThat(remarks).contains("1 in Kotlin", "no Java file in");
    }

    @ParameterizedTest
    @CsvSource({"0,1", "2000,0"})
    void aFilesResultDoesNotDependOnTheSizeOfOthers(int statements, int code) throws IOException {
        write(
                "class A { ThreadPoolExecutor t; void far() { int x = ; } void big() {" + ";".repeat(statements) + "} }"
                        + "// A comment counts for nothing.\r\n".repeat(1_000),
                "A.java");
        String alone = run(code, "check --format github");
        write("class B { ThreadPoolExecutor t; } /*" + "x".repeat(2 << 20) + "*/", "B.java");

        assertThat(run(code, "check --format github")).isEqualTo(alone);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        version https://git-lfs.github.com/spec/v1~oid sha256:4d7a214614ab2935~size 12345 | it is a Git LFS pointer
        <!DOCTYPE html>~<html><body><p>Sign in</p></body></html>                         | it is not Java source
        <pre>class Jobs {}</pre>                                                         | it is not Java source
        {"message": "Not Found"}                                                         | it is not Java source
        404: Not Found                                                                   | it is not Java source
        ../../shared/Jobs.java                                                           | it is not Java source
        body { margin: 0; }                                                              | it is not Java source
        package shop;~import java.util.List;~public class                                | it is not Java source
        """)
    void textThatIsNoJavaFailsTheCheck(String text, String cause) throws IOException {
        write(text.replace('~', '\n'), "Jobs.java");

        assertThat(run(1, "check")).contains("error[UnreadableSource]", cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ";",
                "// Nothing yet.",
                "@Deprecated package shop;",
                "import java.util.List;",
                "open module shop {}",
                "<T> void show(T value) {} void main() {}",
                "class A {};",
                "class A {}\u001A"
            })
    void javaThatDeclaresLittleIsStillJava(String text) throws IOException {
        write(text, "Jobs.java");

        assertThat(run(0, "check")).isEqualTo("Passed: no findings in 1 file\n");
    }

    @Test
    void notReadIsARuleLikeAnyOther() throws IOException {
        write("", "A.java");
        write(KOTLIN, "Jobs.kt");
        run(1, "check --rule NotRead=error");
        run(0, "baseline");
        write("\n" + KOTLIN.replace("Cached", "Fixed"), "Jobs.kt");
        assertThat(run(0, "check --fail-on warning")).contains("1 file not read, 1 baselined");

        write("val none = 0", "Jobs.kt");
        write(KOTLIN, "Mail.kt");
        assertThat(run(1, "check --fail-on warning")).contains("Mail.kt:2", "1 stale");
    }
}
