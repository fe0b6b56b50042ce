package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.engine.Lint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A baseline is written, the code changes, and the check says what is new. */
class BaselineJourneyTest {
    /** Release 0.1.0 wrote the baseline in this folder. Never regenerate it. */
    private static final Path SHOP = Lint.RESOURCES.resolve("dev/safepool/lint/baseline/version-1-shop");

    private static final String POOLS = "common/src/main/java/shop/Pools.java";
    private static final String ORDERS = "orders/src/main/java/shop/Orders.java";
    private static final String MAIL = "orders/src/main/java/shop/Mail.java";
    private static final String MAIL_CODE =
            "package shop; public class Mail { public static final Object POOL = Pools.workers(); }";

    @TempDir
    Path root;

    @BeforeEach
    void makeABuild() throws IOException {
        Files.createDirectory(root.resolve(".git"));
        write("settings.gradle", "include 'common', 'orders'");
        write("common/build.gradle", "");
        write("orders/build.gradle", "dependencies { implementation project(':common') }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Executors.newFixedThreadPool(4)             | java.util.concurrent.Executors.newFixedThreadPool(4)
            Executors.newFixedThreadPool(4)             | newFixedThreadPool(4)
            Executors.newFixedThreadPool(A.SIZE)        | newFixedThreadPool(SIZE)
            new java.util.Timer(this.name)              | new Timer(name)
            POOL(new LinkedBlockingQueue<Runnable>())   | POOL(new LinkedBlockingQueue<>())
            POOL(new LinkedBlockingQueue())             | POOL(new java.util.concurrent.LinkedBlockingQueue<java.lang.Runnable>())
            new Timer(Map.<String, List<?>>of() + "")   | new Timer(Map.of() + "")
            new Timer(java.lang.String.valueOf(1) + LONG) | new Timer(String.valueOf(1) + LONG)
            new Timer(LONG + A.SIZE)                    | new java.util.Timer(LONG + SIZE)
            """)
    void spellingsOfTheSameCodeMatch(String one, String other) throws IOException {
        for (List<String> edit : List.of(List.of(one, other), List.of(other, one))) {
            writeReturning(edit.get(0));
            assertThat(run("baseline")).doesNotContain("accepts 0");
            writeReturning(edit.get(1));

            assertNothingNewOrStale();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            new Timer(Small.NAME)  | new Timer(Large.NAME)
            new Timer("a.b<c>")    | new Timer("b")
            new Timer(LONG + 1)    | new Timer(LONG + 2)
            """)
    void otherCodeIsNew(String before, String after) throws IOException {
        writeReturning(before);
        run("baseline");
        writeReturning(after);

        assertThat(fresh("")).containsExactly("A.java:4 LegacyTimer");
    }

    @Test
    void aCallMovedToAnotherOverloadIsNewButAChangedSignatureIsNot() throws IOException {
        String text = "class A {\nObject m(%s a) { return %s; }\nObject m(String a) { return %s; } }";
        String timer = "new java.util.Timer()";
        write("A.java", text.formatted("int", timer, "null"));
        run("baseline");

        write("A.java", text.formatted("int", "null", timer));
        assertThat(fresh("")).containsExactly("A.java:3 LegacyTimer");
        write("A.java", text.formatted("long", timer, "null"));
        assertNothingNewOrStale();
    }

    @ParameterizedTest
    @ValueSource(strings = {"fix", "fix --unsafe"})
    void whatFixLeavesIsStillAccepted(String fix) throws IOException {
        String text = """
                import java.util.concurrent.*;
                public class A {
                    public void leak(Runnable job) {
                        ExecutorService pool = Executors.newFixedThreadPool(2);
                        pool.execute(job);
                    }
                    public void drop(Runnable job) {
                        CompletableFuture.runAsync(job, Executors.newFixedThreadPool(3));
                    }
                }
                """;
        write("A.java", text);
        run("baseline");

        run(fix);

        assertThat(root.resolve("A.java")).content().isNotEqualTo(text);
        assertThat(fresh("")).isEmpty();
        assertThat(run("check")).contains("baselined");
    }

    @Test
    void aNewCallerIsReportedWhereItStandsHoweverManyThereAre() throws IOException {
        copyShop();
        String callers = IntStream.range(0, 50)
                .mapToObj(i -> "public static final Object P" + i + " = Pools.workers();\n")
                .collect(Collectors.joining("", "package shop; public class Mail {\n", ""));
        write(MAIL, callers + "}");
        run("baseline");
        assertNothingNewOrStale();

        write(MAIL, callers + "public static final Object LAST = Pools.workers(); }");
        List<String> atCaller = List.of(MAIL + ":52 UnboundedQueue", MAIL + ":52 UnnamedThreads");
        assertThat(fresh("")).isEqualTo(atCaller);
        assertThat(fresh(" orders")).isEqualTo(atCaller);
        assertThat(fresh(" common")).isEmpty();

        run("baseline --prune");
        run("baseline common");
        assertThat(fresh("")).isEqualTo(atCaller);
        assertThat(run("baseline orders")).contains("2 added");
        assertNothingNewOrStale();
    }

    @Test
    void aNewCallerCanBeSuppressed() throws IOException {
        copyShop();
        run("baseline");
        write(MAIL, MAIL_CODE + " // threadpool-lint:ignore UnboundedQueue,UnnamedThreads gets one task");

        assertNothingNewOrStale();
    }

    @Test
    void callersGoWithTheirFactory() throws IOException {
        copyShop();
        run("baseline");
        write(POOLS, "package shop; public class Pools {}");

        run("baseline --prune common");

        assertThat(root.resolve(Baseline.FILE_NAME)).content(UTF_8).doesNotContain("Pools");
    }

    @ParameterizedTest
    @ValueSource(strings = {"baseline", "baseline --prune"})
    void versionOneAcceptsAnySeverityAndCallerUntilItIsRewritten(String rewrite) throws IOException {
        copyShop();
        write(MAIL, MAIL_CODE);
        assertNothingNewOrStale();
        assertThat(fresh(" --preset alibaba")).isEmpty();

        assertThat(run(rewrite)).contains("0 added, 0 stale");

        assertNothingNewOrStale();
        assertThat(fresh(" --preset alibaba")).contains(ORDERS + ":19 LegacyTimer", POOLS + ":8 UnnamedThreads");
        write(MAIL, MAIL_CODE.replace("POOL", "OTHER"));
        assertThat(fresh("")).contains(MAIL + ":1 UnboundedQueue");
    }

    @ParameterizedTest
    @CsvSource({"common, orders", "orders, common"})
    void aPartialRunLeavesTheRestOfVersionOneAsItWas(String first, String second) throws IOException {
        copyShop();

        run("baseline " + first);

        assertNothingNewOrStale();
        assertThat(fresh(" --preset alibaba"))
                .isNotEmpty()
                .noneMatch(place -> place.startsWith(second) && place.endsWith("LegacyTimer"));
        assertThat(Files.readAllLines(root.resolve(Baseline.FILE_NAME)))
                .filteredOn(line -> line.contains("\"path\"") && !line.contains("\"factory\""))
                .allMatch(line -> line.contains("\"severity\"") == line.contains("\"path\":\"" + first));
        run("baseline " + second);
        assertNothingNewOrStale();
    }

    @Test
    void versionOneMatchesOtherSpellings() throws IOException {
        copyShop();
        write(ORDERS, Files.readString(root.resolve(ORDERS)).replace("new Timer", "new java.util.Timer"));

        assertNothingNewOrStale();
    }

    /** The expected value is the one that release 0.1.0 gives. */
    @Test
    void fingerprintsAreThoseThatCiServersAlreadyHold() throws IOException {
        copyShop();
        Files.delete(root.resolve(Baseline.FILE_NAME));

        assertThat(run("check --format gitlab")).contains("ff3788468785905593c42488c725058a");
        assertThat(run("check --format sarif")).contains("ff3788468785905593c42488c725058a");
    }

    private void assertNothingNewOrStale() {
        assertThat(run("check")).contains("no new findings").doesNotContain("stale");
    }

    private List<String> fresh(String options) {
        return JsonParser.parseString(run("check --format gitlab" + options)).getAsJsonArray().asList().stream()
                .map(issue -> {
                    JsonObject location = issue.getAsJsonObject().getAsJsonObject("location");
                    return location.get("path").getAsString() + ":"
                            + location.getAsJsonObject("lines").get("begin") + " "
                            + issue.getAsJsonObject().get("check_name").getAsString();
                })
                .toList();
    }

    private String run(String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringBuilder err = new StringBuilder();
        Console console = new Console(new PrintStream(out, true, UTF_8), err::append, false);
        assertThat(new Main(root, console).run(List.of(line.split(" "))))
                .as("%s", err)
                .isLessThan(2);
        return out.toString(UTF_8);
    }

    private void writeReturning(String code) throws IOException {
        String expanded = code.replace("POOL(", "new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, ")
                .replace("LONG", '"' + "a.b ".repeat(50) + '"');
        write("A.java", """
                import static java.util.concurrent.Executors.*;
                import java.util.*; import java.util.concurrent.*;
                public class A { static final int SIZE = 4; String name;
                    public Object make() { return %s; } }
                """.formatted(expanded));
    }

    private void copyShop() throws IOException {
        for (String name : List.of(POOLS, ORDERS, Baseline.FILE_NAME)) {
            write(name, Files.readString(SHOP.resolve(name)));
        }
    }

    private void write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
