package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a maintainer looks for in the patch of {@code fix}. */
class MergeablePatchTest {
    private static final String NAMED = "task -> new Thread(task, \"jobs\")";

    @TempDir
    Path folder;

    private Checkout project;

    @BeforeEach
    void start() throws IOException {
        project = new Checkout(folder);
        project.write(
                "pom.xml", "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version></project>");
    }

    private void write(String type, String members) throws IOException {
        int dot = type.lastIndexOf('.');
        project.write(pathOf(type), """
                /* Licensed to you. */
                package %s;

                import java.util.concurrent.*;

                public class %s {
                    %s
                }
                """.formatted(type.substring(0, dot), type.substring(dot + 1), members));
    }

    private static String pathOf(String type) {
        return "src/main/java/" + type.replace('.', '/') + ".java";
    }

    private String fixed(String members, String options) throws IOException {
        write("shop.A", members);
        project.run(0, "fix --unsafe" + options);
        return project.read(pathOf("shop.A"));
    }

    @Test
    void aNoteIsEditedOnlyIfItsRuleIsNamed() throws IOException {
        String members = "private static final ScheduledExecutorService T = Executors.newScheduledThreadPool(1, "
                + NAMED + ");" + " static { T.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.SECONDS); }";

        assertThat(fixed(members, "")).doesNotContain("SafePool");
        assertThat(project.read("pom.xml")).doesNotContain("safe-pool");
        assertThat(project.run(0, "fix --unsafe")).contains("1 left alone as notes");
        assertThat(project.run(0, "check")).doesNotContain("fix --unsafe");
        assertThat(fixed(members, " --rule UnboundedScheduler")).contains("SafePool.scheduler");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            public void m(Runnable job) { P.execute(job); }                                          | Overload.block | TODO: check that 10,000
            @PostMapping void m(Runnable job) { give(job); } void give(Runnable job) { P.execute(job); } | .build()   | TODO: check that 10,000 waiting tasks are enough; more are rejected
                        @PostMapping void m(java.util.List<Callable<Object>> jobs) throws Exception { P.invokeAll(jobs); } | .build() | TODO: check that 10,000
            static { for (int i = 0; i < 3; i++) P.execute(() -> {}); }                              | (10_000)       | Room for today's load: it gets 3 tasks in all.
            static { for (int i = 0; i < 50_000; i++) P.execute(() -> {}); }                         | (50_000)       | Room for today's load: it gets 50000 tasks in all.
            """)
    void theLoadDecidesThePolicyAndTheComment(String feeder, String code, String comment) throws IOException {
        String result = fixed(
                "private static final ExecutorService P = Executors.newFixedThreadPool(2, " + NAMED + ");\n" + feeder,
                "");

        assertThat(result).contains(code, "// " + comment);
        assertThat(result.contains("Overload.block")).isNotEqualTo(feeder.contains("Mapping"));
        assertThat(result.contains("TODO")).isEqualTo(comment.contains("TODO"));
    }

    @Test
    void aMethodWhoseOverloadsAreUnseenGetsTheOldType() throws IOException {
        String members =
                "static final Object C = new com.vendor.Client(Executors.newFixedThreadPool(2, " + NAMED + "));";

        assertThat(fixed(members, "")).containsPattern("Client\\(\\s*\\(ExecutorService\\) SafePool.builder");
        assertThat(fixed(members, " --target jdk"))
                .containsPattern("Client\\(\\s*\\(ExecutorService\\) new ThreadPoolExecutor");
    }

    @Test
    void aTaskThatManyCallsSubmitIsGuardedOnce() throws IOException {
        String result = fixed("""
                class Job implements Runnable { public void run() { Integer.parseInt(toString()); } }
                void one(ExecutorService pool) { pool.submit(new Job()); }
                void two(ExecutorService pool, Job job) { pool.submit(job); }""", "");

        assertThat(result).containsOnlyOnce("catch (").contains("pool.submit(new Job());", "pool.submit(job);");
        assertThat(project.findings(0, "")).isEmpty();
    }

    @Test
    void theClassesOfAModuleShareOneClassThatNamesThreads() throws Exception {
        String pool =
                "static final Executor P = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(9));";
        write("shop.A", pool);
        write("shop.mail.B", pool);
        project.git("init --quiet");
        project.run(0, "fix --diff --output all.patch");
        project.git("apply all.patch");
        write("shop.mail.C", pool);
        project.run(0, "fix");

        assertThat(project.read(pathOf("shop.ThreadNames"))).startsWith("/* Licensed to you. */\npackage shop;");
        for (String type : new String[] {"shop.A", "shop.mail.B", "shop.mail.C"}) {
            assertThat(project.read(pathOf(type)))
                    .contains("ThreadNames.numbered(")
                    .doesNotContain("setName");
        }
        assertThat(project.findings(0, "")).isEmpty();
        Javac.assertCompiles(Lint.list(folder), 8, Files.createDirectory(folder.resolve("classes")));
    }

    @Test
    void aCompactSourceFileHasNoClassToName() throws IOException {
        project.write("M.java", """
                ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(9));

                void main() {
                    pool.submit(() -> Integer.parseInt(System.getProperty("n")));
                    pool.shutdown();
                }
                """);
        project.run(0, "fix --unsafe M.java");

        assertThat(project.read("M.java"))
                .contains("Logger.getLogger(\"M\")", "}\n\nprivate static ThreadFactory namedThreads(")
                .endsWith("    };\n}\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yml        | spring.task.execution.pool:~  queue-capacity: &big 2147483647~  max-size: 16~limit: *big |
            yml        | spring.task.execution.pool: &sizes~  max-size: 16~other:~  <<: *sizes                    |
            yml        | spring.task.execution.pool:~  max-size: 16~  queue-capacity: # later                     | spring.task.execution.pool:~  max-size: 16~  queue-capacity: 10000 # later
            properties | spring.task.\\~  execution.pool.max-size=16                                              | spring.task.\\~  execution.pool.max-size=16~spring.task.execution.pool.queue-capacity=10000
            """)
    void anEditToConfigurationChangesOneSettingOrNone(String kind, String before, String after) throws IOException {
        SpringApp app = new SpringApp(folder);
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
        Path file = app.write("application." + kind, before.replace('~', '\n') + "\n");
        app.run("fix --unsafe");

        assertThat(file).hasContent((after == null ? before : after).replace('~', '\n'));
    }
}
