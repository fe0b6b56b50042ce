package dev.safepool.lint.cli;

import static dev.safepool.lint.cli.Checkout.owning;
import static dev.safepool.lint.cli.Checkout.unbounded;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SinceTest {
    private static final String SINCE = "--since main --fail-on warning";
    private static final String POOLS = """
            import java.util.concurrent.*;

            public class Pools {
                static ExecutorService fixed(ThreadFactory threads) {
                    return Executors.newFixedThreadPool(8, threads);
                }

                static ExecutorService with(BlockingQueue<Runnable> queue, ThreadFactory threads) {
                    return new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, queue, threads);
                }
            }
            """;

    @TempDir
    Path home;

    private Checkout repo;

    @BeforeEach
    void startRepository() throws Exception {
        repo = new Checkout(home.resolve("repo"));
        repo.write("src/Orders.java", unbounded("Orders"));
        repo.git("init --quiet --initial-branch main");
    }

    private void branch() throws Exception {
        repo.commit();
        repo.git("checkout --quiet -b work");
    }

    @Test
    void passesABranchThatOnlyMovesOrReformatsOldFaults() throws Exception {
        repo.write("src/Refunds.java", owning("Refunds", "Executors.newCachedThreadPool(threads)"));
        repo.write("src/Mail.java", owning("Mail", "Executors.newSingleThreadExecutor(threads)"));
        repo.write("src/Pools.java", POOLS);
        repo.write("src/Audit.java", owning("Audit", "Pools.fixed(threads)"));
        branch();
        repo.write(
                "src/Orders.java",
                "\n\n" + unbounded("Orders").replace("(4, ", "(\n4,\n").replace("\n", "\r\n"));
        Files.delete(repo.folder().resolve("src/Refunds.java"));
        repo.write(
                "lib/shop/Returns.java",
                "package shop;\n" + owning("Returns", "Executors.newCachedThreadPool(threads)"));
        repo.git("mv src/Pools.java lib/Pools.java");
        repo.commit();
        // Without git's knowledge, and into a file that is too different for it to see a rename.
        Files.delete(repo.folder().resolve("src/Mail.java"));
        repo.write(
                "src/Post.java",
                "// A long preface.\n".repeat(80)
                        + owning("Post", "java.util.concurrent.Executors.newSingleThreadExecutor(threads)"));

        assertThat(repo.run(0, "check " + SINCE)).contains("no new findings", "4 from before the changes");
        assertThat(repo.findings(1, "")).hasSize(4);
    }

    @Test
    void failsOnCommittedStagedAndUntrackedFaults() throws Exception {
        branch();
        repo.write("src/Committed.java", unbounded("Committed"));
        repo.commit();
        repo.write("src/Staged.java", unbounded("Staged"));
        repo.git("add --all");
        repo.write("src/new folder/Untracked.java", unbounded("Untracked"));

        assertThat(repo.findings(1, SINCE))
                .containsExactlyInAnyOrder(
                        "src/Committed.java UnboundedQueue",
                        "src/Staged.java UnboundedQueue",
                        "src/new folder/Untracked.java UnboundedQueue");
        assertThat(repo.in("src").findings(1, SINCE + " Staged.java Orders.java"))
                .containsExactly("src/Staged.java UnboundedQueue");
    }

    @Test
    void suggestsFixingOnlyTheFilesThatItReports() throws Exception {
        branch();
        repo.write("src/Mail.java", unbounded("Mail"));

        assertThat(repo.run(1, "check " + SINCE + " src")).containsPattern("fix --unsafe --diff .*src/Mail.java\n");
        assertThat(repo.run(1, "check src")).containsPattern("fix --unsafe --diff src\n");
    }

    @Test
    void failsOnANewCallerWithAnUnboundedQueue() throws Exception {
        repo.write("src/Pools.java", POOLS);
        repo.write("src/Audit.java", owning("Audit", "Pools.fixed(threads)"));
        repo.write("src/Bounded.java", owning("Bounded", "Pools.with(new ArrayBlockingQueue<>(9), threads)"));
        branch();
        repo.git("mv src/Pools.java Pools.java");
        repo.write("src/Mail.java", owning("Mail", "Pools.with(new LinkedBlockingQueue<>(), threads)"));
        repo.write("src/Refunds.java", owning("Refunds", "Pools.fixed(threads)"));

        assertThat(repo.findings(1, "--since main"))
                .containsExactlyInAnyOrder("src/Mail.java UnboundedQueue", "src/Refunds.java UnboundedQueue");
    }

    @Test
    void failsOnADeletedShutdown() throws Exception {
        branch();
        repo.write("src/Orders.java", unbounded("Orders").replace("workers.shutdown();", ""));

        assertThat(repo.findings(1, SINCE)).containsExactly("src/Orders.java UnclosedPool");
        repo.run(0, "check --since main");
    }

    @Test
    void reportsAFaultInAFileThatDidNotChange() throws Exception {
        repo.write("src/Sizes.java", "class Sizes { static final int QUEUE = 100; }");
        repo.write(
                "src/Mail.java",
                owning(
                        "Mail",
                        "new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(Sizes.QUEUE), threads)"));
        branch();
        repo.write("src/Sizes.java", "class Sizes { static final int QUEUE = Integer.MAX_VALUE; }");

        assertThat(repo.findings(1, SINCE)).containsExactly("src/Mail.java UnboundedQueue");
    }

    @Test
    void comparesWithTheMergeBaseAndNotWithTheTip() throws Exception {
        branch();
        repo.git("checkout --quiet main");
        repo.write("src/Orders.java", "class Orders {}");
        repo.commit();
        repo.git("checkout --quiet work");

        repo.run(0, "check " + SINCE);
    }

    @Test
    void codeThatComesOutOfTheTestsIsNew() throws Exception {
        repo.write("pom.xml", "<project/>");
        repo.write("src/test/java/Moved.java", owning("Moved", "Executors.newCachedThreadPool(threads)"));
        branch();
        Files.createDirectories(repo.folder().resolve("src/main/java"));
        repo.git("mv src/test/java/Moved.java src/main/java/Moved.java");

        assertThat(repo.findings(1, SINCE)).containsExactly("src/main/java/Moved.java UnboundedThreads");
    }

    @Test
    void aBranchCannotBaselineItsOwnFaults() throws Exception {
        repo.write("src/Pools.java", POOLS);
        repo.write("src/Audit.java", owning("Audit", "Pools.fixed(threads)"));
        repo.run(0, "baseline");
        branch();
        repo.write("src/Caller.java", owning("Caller", "Pools.fixed(threads)"));
        repo.write("src/Mail.java", unbounded("Mail"));
        repo.run(0, "baseline");

        assertThat(repo.findings(1, SINCE))
                .containsExactlyInAnyOrder("src/Caller.java UnboundedQueue", "src/Mail.java UnboundedQueue");
        assertThat(repo.run(1, "check " + SINCE))
                .contains(
                        "added these to the baseline",
                        "- src/Mail.java:7:19 UnboundedQueue",
                        "2 baselined, 2 added to the baseline");
        repo.run(0, "check");
    }

    @Test
    void aBranchThatStartsABaselineOfOldFaultsPassesAndListsThem() throws Exception {
        branch();
        repo.run(0, "baseline");

        assertThat(repo.run(0, "check --format markdown " + SINCE)).contains("- `src/Orders.java:7:19 UnboundedQueue`");
        repo.commit();
        repo.git("mv src/Orders.java Orders.java");
        repo.run(0, "baseline");
        assertThat(repo.run(0, "check --since HEAD")).doesNotContain("added");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        pom.xml                   | <project><artifactId>app</artifactId><dependencies><dependency><groupId>dev.safepool</groupId><artifactId>STARTER</artifactId></dependency></dependencies></project>
        build.gradle.kts          | dependencies { implementation("dev.safepool:STARTER:0.2.0") }
        gradle/libs.versions.toml | libraries.pools = "dev.safepool:STARTER:0.2.0"
        """)
    void judgesTheOldSourcesByTheOldBuildFiles(String buildFile, String text) throws Exception {
        SpringApp app = new SpringApp(repo.folder());
        app.write("App.java", SpringApp.ASYNC_APP);
        app.write("application.yml", "spring.task.execution.pool.queue-capacity: 500");
        repo.write("build.gradle.kts", "dependencies { implementation(libs.pools) }");
        repo.write(buildFile, text.replace("STARTER", "safe-pool-spring-boot-starter"));
        branch();
        repo.write(buildFile, text.replace("STARTER", "safe-pool"));

        assertThat(repo.findings(1, SINCE)).containsExactly("src/main/resources/application.yml UnboundedThreads");
        repo.commit();
        repo.write(buildFile, text.replace("STARTER", "safe-pool") + "\n");
        repo.run(0, "check --since HEAD --fail-on warning");
    }

    @Test
    void readsEarlierTextInTheSourcesEncoding() throws Exception {
        Charset gbk = Charset.forName("GBK");
        String code = owning("Mail", "Executors.newFixedThreadPool(Integer.getInteger(\"线程\"), threads)");
        Path file = Files.writeString(repo.folder().resolve("src/Mail.java"), code, gbk);
        branch();
        Files.writeString(file, code.replace("Mail(", "Mail(int 数量, ") + "// 订单\n", gbk);

        repo.run(0, "check --encoding GBK " + SINCE);
    }

    @Test
    void failsWhenSpringsConfigurationLosesItsBound() throws Exception {
        SpringApp app = new SpringApp(repo.folder().resolve("app"));
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
        Path file = app.write("application.yml", "spring.task.execution.pool: {max-size: 8, queue-capacity: 1}");
        branch();

        app.write("application.yml", "spring.task.execution.pool: {max-size: 8}");
        assertThat(repo.findings(1, SINCE)).containsExactly("app/src/main/resources/application.yml UnboundedQueue");
        Files.delete(file);
        assertThat(repo.findings(1, SINCE)).containsExactly("app/src/main/java/app/App.java UnboundedQueue");
    }

    @Test
    void followsSpringsConfigurationIntoARenamedModuleAndSeesABoundGo() throws Exception {
        String pom = """
                <project><modelVersion>4.0.0</modelVersion><artifactId>app</artifactId><parent>
                  <groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>3.5.0</version>
                </parent></project>""";
        repo.write("app/pom.xml", pom);
        repo.write("app/src/main/java/App.java", """
                import org.springframework.boot.autoconfigure.SpringBootApplication;
                import org.springframework.scheduling.annotation.*;

                @SpringBootApplication
                @EnableAsync
                public class App {
                    @Async
                    public void send() {}
                }
                """);
        repo.write("app/src/main/resources/application.properties", "spring.task.execution.pool.max-size=32\n");
        branch();
        assertThat(repo.findings(1, "app")).isNotEmpty();
        Files.move(repo.folder().resolve("app"), repo.folder().resolve("shop"));
        repo.run(0, "check " + SINCE);

        Path bound = repo.write(
                "shop/src/main/resources/application.properties", "spring.task.execution.pool.queue-capacity=50\n");
        repo.commit();
        Files.delete(bound);
        assertThat(repo.findings(1, "--since HEAD")).containsExactly("shop/src/main/java/App.java UnboundedQueue");
    }

    @Test
    void looksIntoAChangedSubmodule() throws Exception {
        Checkout library = new Checkout(home.resolve("library"));
        library.write("Old.java", unbounded("Old"));
        library.git("init --quiet");
        library.commit();
        repo.git("submodule --quiet add ../library library");
        branch();
        repo.write("library/Added.java", unbounded("Added"));
        repo.in("library").commit();

        assertThat(repo.findings(1, SINCE)).containsExactly("library/Added.java UnboundedQueue");
    }

    @Test
    void explainsWhatACloneLacks() throws Exception {
        branch();
        repo.write("README", "one");
        repo.commit();
        Checkout outside = new Checkout(home);
        outside.git("clone --quiet --depth 1 " + repo.folder().toUri() + " one");
        outside.git(
                "clone --quiet --depth 1 --no-single-branch " + repo.folder().toUri() + " tips");

        assertThat(outside.in("one").run(2, "check --since origin/main"))
                .contains("'origin/main'", "shallow", "fetch-depth: 0");
        assertThat(outside.in("tips").run(2, "check --since origin/main"))
                .contains("lacks the merge base with origin/main", "git fetch --unshallow");
        assertThat(outside.in("tips").run(2, "check --since main")).contains("Did you mean 'origin/main'?");
        assertThat(repo.run(2, "check --since=--all")).contains("no branch, tag or commit '--all'");
        outside.write("plain/A.java", "class A {}");
        assertThat(outside.in("plain").run(2, "check --since main")).contains("in no git repository");
    }

    @Test
    void aFileInAnotherLanguageIsReportedOnlyWhenItComesToNameAPool() throws Exception {
        String pool = "val pool = Executors.newCachedThreadPool()\n";
        repo.write("src/Old.kt", pool);
        repo.write("src/Moved.kt", "// Moved\n" + pool);
        repo.write("src/Plain.kt", "val none = 0");
        branch();
        repo.git("mv src/Moved.kt src/Renamed.kt");
        repo.write("src/Plain.kt", pool);

        assertThat(repo.findings(1, SINCE)).containsExactly("src/Plain.kt NotRead");
    }

    @Test
    void followsSettingsThatLieBesideTheSources() throws Exception {
        SpringApp app = new SpringApp(repo.folder().resolve("app"));
        app.build(Map.of());
        app.write("App.java", SpringApp.ASYNC_APP);
        repo.write("app/config/application.properties", "spring.task.execution.pool.queue-capacity=50\n");
        branch();
        repo.git("mv app shop");
        repo.run(0, "check " + SINCE);

        repo.git("rm --quiet --force shop/config/application.properties");
        assertThat(repo.findings(1, SINCE)).containsExactly("shop/src/main/java/app/App.java UnboundedQueue");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        plugins { id("shop.pools") }          | buildSrc/src/main/groovy/shop.pools.gradle
        plugins { id("shop.pools") }          | logic/src/main/kotlin/shop.pools.gradle.kts
        apply from: "$rootDir/pools.gradle"   | pools.gradle
        """)
    void seesTheStarterGoWithAScriptThatAProjectWithoutJavaApplied(String applying, String script) throws Exception {
        SpringApp app = new SpringApp(repo.folder().resolve("app"));
        app.write("App.java", SpringApp.ASYNC_APP);
        app.write("application.yml", "spring.task.execution.pool.queue-capacity: 500");
        repo.write("settings.gradle", "includeBuild('logic')\ninclude 'app', 'libraries'");
        repo.write("app/build.gradle", "dependencies { implementation project(':libraries') }");
        repo.write("libraries/build.gradle", applying);
        repo.write(script, "dependencies { api(\"dev.safepool:safe-pool-spring-boot-starter:0.2.0\") }");
        repo.run(0, "check app");
        branch();
        repo.write("libraries/build.gradle", "");

        assertThat(repo.findings(1, SINCE)).containsExactly("app/src/main/resources/application.yml UnboundedThreads");
    }
}
