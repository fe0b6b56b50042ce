package dev.safepool.lint.cli;

import static dev.safepool.lint.cli.Checkout.owning;
import static dev.safepool.lint.cli.Checkout.unbounded;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.safepool.lint.options.Option;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationFileTest {
    private static final String FILE = "threadpool-lint.yml";
    private static final Path SCHEMA = Path.of("../docs/threadpool-lint.schema.json");
    private static final String FACTORIES = """
            factories:
              - method: com.acme.Pools#fixed
                arguments: 2
                name: { argument: 1 }
                threads: { argument: 2 }
                queue: unbounded
              - method: com.acme.Pools#fixed
                arguments: 3
                threads: { argument: 2 }
                queue: { argument: 3 }
              - method: com.acme.Pools#cached
                name: { argument: 1 }
                threads: unbounded
              - method: com.acme.Pools#io
                name: disk-io
                threads: 7
                queue: 500
              - method: com.acme.Pools#opaque
              - method: com.acme.Pools#timer
                threads: 1
                scheduled: true
              - method: com.acme.Elastic#new
                coreThreads: { argument: 1 }
                threads: { argument: 2 }
                queue: unbounded
            """;

    private Checkout project;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        project = new Checkout(folder);
        Files.createDirectory(folder.resolve(".git"));
    }

    @Test
    void holdsOptionsFromAnyFolderAndTheCommandLineWins() throws IOException {
        project.write("shop/" + FILE, "\uFEFF" + """
                # 订单
                failOn: warning
                rules:
                  UnboundedQueue: warning
                  UnboundedThreads: off
                excludes: [app/old/**]
                baseline: known.json
                factories:
                """.replace("\n", "\r\n"));
        project.write("shop/app/Orders.java", unbounded("Orders"));
        project.write("shop/app/Mail.java", owning("Mail", "Executors.newCachedThreadPool(threads)"));
        project.write("shop/app/old/Old.java", unbounded("Old"));
        project.in("shop/app").run(0, "baseline");
        project.write("shop/app/Refunds.java", unbounded("Refunds"));

        assertThat(project.read("shop/known.json")).contains("Orders").doesNotContain("Old", "Mail");
        assertThat(project.in("shop/app").findings(1, "")).containsExactly("shop/app/Refunds.java UnboundedQueue");
        assertThat(project.findings(0, "shop/app --fail-on error")).hasSize(1);
        assertThat(project.findings(1, "shop --rule UnboundedThreads=error --exclude Refunds.java"))
                .containsExactly("shop/app/Mail.java UnboundedThreads");
    }

    @Test
    void namedPathsReplaceItsOwnAndFixWritesNoReport() throws IOException {
        project.write(FILE, "paths: [a]\noutput: report.html\nunsafe: true\nqueueCapacity: 77\n");
        project.write("a/A.java", unbounded("A"));
        project.write("b/B.java", unbounded("B"));

        project.run(1, "check b");
        assertThat(project.read("report.html")).contains("B.java").doesNotContain("A.java");
        project.run(0, "fix --unsafe=false");
        assertThat(project.read("a/A.java")).doesNotContain("77");
        project.run(0, "fix");
        assertThat(project.read("a/A.java")).contains("77");
        assertThat(project.read("b/B.java")).isEqualTo(unbounded("B"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            preset: all;fail-on: never                       | 2: unknown key 'fail-on'. Did you mean 'failOn'?
            ;;preset: alibab                                 | 3: unknown preset value 'alibab'. Did you mean 'alibaba'?
            rules:;  LegacyTimer: off;  UnamedThreads: off   | 3: unknown rule 'UnamedThreads'. Did you mean 'UnnamedThreads'?
            rules:;  LegacyTimer: of                         | 2: unknown level 'of'. Did you mean 'off'?
            rule: [LegacyTimer]                              | 1: rule LegacyTimer needs a level
            exclude: a;excludes: b                           | 2: excludes is given twice
            excludes:;  - a;  - **/b                         | 3: a value that starts with * needs quotes
            maxWait: [1]                                     | 1: maxWait takes one value
            includeTests: yes                                | 1: unknown includeTests value 'yes'
            - preset                                         | 1: the file must hold entries
            preset: all;  failOn: never                      | 2: mapping values are not allowed here
            factories:;  - method: a.B#c;    thread: 4       | 3: unknown key 'thread'. Did you mean 'threads'?
            factories:;  - method: Pools.fixed               | 2: a factory needs a method such as com.acme.Pools#fixed
            factories:;  - method: a.B#c;    queue: many     | 3: queue must be a number from 0 on, unbounded or { argument: N }
            factories:;  - {method: a.B#c, name: {argument: 0}} | 2: argument must be a number from 1 to 255
            factories:;  - method: a.B#c;  - method: a.B#c   | 3: this method is declared twice
            """)
    void aMistakeNamesItsLine(String lines, String message) throws IOException {
        project.write(FILE, lines.replace(';', '\n'));

        assertThat(project.run(2, "baseline")).contains(FILE + ":" + message).hasLineCount(1);
    }

    @Test
    void refusesAnotherEncodingAndAcceptsAnEmptyFile() throws IOException {
        project.write("A.java", "class A {}");
        Path file = project.write(FILE, "# Nothing yet.\n");
        project.run(0, "check");

        Files.writeString(file, "exclude: 订单", Charset.forName("GBK"));
        assertThat(project.run(2, "check")).contains("it is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Pools.fixed("a", 4)                                 | UnboundedQueue
            Pools.fixed("a", 4, 100)                            |
            Pools.fixed("a", 4, Integer.MAX_VALUE)              | UnboundedQueue
            Pools.fixed("a", 4, new LinkedBlockingQueue<>())    | UnboundedQueue
            Pools.fixed("a", 4, new ArrayBlockingQueue<>(9))    |
            Pools.fixed("a", 4, 100, true)                      |
            Pools.cached("a")                                   | UnboundedThreads
            Pools.cached(Executors.defaultThreadFactory())      | UnboundedThreads UnnamedThreads
            Pools.io()                                          |
            Pools.opaque(1, 2)                                  |
            Pools.timer()                                       | UnboundedScheduler
            new Elastic(2, 8)                                   | UnboundedQueue UnreachableMaxThreads
            org.other.Pools.fixed("a", 4)                       |
            """)
    void aDeclaredFactoryIsJudgedAndNeverRewritten(String creation, String rules) throws IOException {
        String code = "import com.acme.*;\n" + owning("A", creation);
        project.write(FILE, FACTORIES);
        project.write("A.java", code);

        assertThat(project.findings(0, "--fail-on never"))
                .map(finding -> finding.replace("A.java ", ""))
                .containsExactlyInAnyOrder(rules == null ? new String[0] : rules.split(" "));
        project.run(0, "fix --unsafe");
        assertThat(project.read("A.java")).isEqualTo(code);
    }

    @Test
    void aDeclaredPoolHasALifeAndIsInTheInventory() throws IOException {
        project.write(FILE, FACTORIES);
        project.write("A.java", """
                import static com.acme.Pools.io;

                public class A {
                    public void handle(Runnable job) {
                        var pool = io();
                        pool.execute(job);
                    }
                }
                """);

        assertThat(project.findings(0, "--fail-on never")).containsExactly("A.java LeakedPool");
        assertThat(project.run(0, "check --fail-on never --format html")).contains("disk-io", "Pools.io", "500");
    }

    @Test
    void theSchemaKnowsEveryOptionAndAgreesWithTheManual() throws IOException {
        String text = Files.readString(SCHEMA);
        Schema schema =
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(text);
        List<String> examples = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/configuration.md")))
                .results()
                .map(found -> found.group(1))
                .toList();
        project.write("A.java", "class A {}");

        assertThat(JsonParser.parseString(text)
                        .getAsJsonObject()
                        .getAsJsonObject("properties")
                        .keySet())
                .filteredOn(key -> !List.of("rules", "excludes", "factories").contains(key))
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(Option.values()).map(Option::key).toList());
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            assertThat(schema.validate(example, InputFormat.YAML)).isEmpty();
            project.write(FILE, example);
            project.run(0, "check");
        }
        assertThat(schema.validate(FACTORIES, InputFormat.YAML)).isEmpty();
        assertThat(schema.validate(FACTORIES.replace("threads: 7", "thread: 7"), InputFormat.YAML))
                .isNotEmpty();
    }
}
