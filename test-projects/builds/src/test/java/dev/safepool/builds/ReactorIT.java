package dev.safepool.builds;

import static dev.safepool.builds.Workspace.lint;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReactorIT {
    private static final String BOUND =
            "<executions><execution><phase>validate</phase><goals><goal>check</goal></goals></execution></executions>";

    private Workspace build;

    @BeforeEach
    void startBuild(@TempDir Path folder) {
        build = new Workspace(folder);
    }

    @Test
    void respectsEachModulesOwnSettings() throws Exception {
        build.parent(lint(BOUND), "helped", "gbk", "choosy", "skipped", "tested", "orphan");
        build.module("helped", """
                <build><sourceDirectory>java</sourceDirectory><plugins><plugin>
                  <groupId>org.codehaus.mojo</groupId><artifactId>build-helper-maven-plugin</artifactId><version>3.6.2</version>
                  <executions><execution><goals><goal>add-source</goal></goals><configuration><sources>
                    <source>src/extra/java</source><source>${project.build.directory}/made</source>
                  </sources></configuration></execution></executions>
                </plugin></plugins></build>""");
        build.pools("helped/java/Own.java", "helped/src/extra/java/Extra.java", "helped/target/made/Made.java");
        build.pools("helped/src/main/java/NotARoot.java", "helped/src/test/java/NotAsked.java");
        build.module(
                "gbk", "<properties><project.build.sourceEncoding>GBK</project.build.sourceEncoding></properties>");
        build.write(
                "gbk/src/main/java/Gbk.java",
                Workspace.withPool("Gbk", "/* 订单线程池 */ Executors.newFixedThreadPool(4, threads)"),
                Charset.forName("GBK"));
        build.module("choosy", lint("<configuration><excludes><exclude>old/**</exclude></excludes></configuration>"));
        build.pools("choosy/src/main/java/old/Old.java", "choosy/src/main/java/target/Kept.java");
        build.module("skipped", "<properties><threadpool-lint.skip>true</threadpool-lint.skip></properties>");
        build.pools("skipped/src/main/java/Skipped.java");
        build.module("tested", lint("<configuration><includeTests>true</includeTests></configuration>"));
        build.pools("tested/src/test/java/old/Asked.java");
        build.write("orphan/pom.xml", Workspace.pom("orphan", ""));
        build.pools("orphan/src/main/java/Orphan.java");
        build.write("orphan/src/main/kotlin/Jobs.kt", "val pool = Executors.newCachedThreadPool()");

        for (String[] arguments : new String[][] {{"threadpool-lint:check"}, {"-T4", "--fail-at-end", "validate"}}) {
            assertThat(build.mvn(arguments).assertFailed().findings())
                    .map(finding -> finding.replace(".java UnboundedQueue", ""))
                    .containsExactlyInAnyOrder("Own", "Extra", "Gbk", "Kept", "Asked", "Orphan");
            assertThat(build.read("target/threadpool-lint/report.html")).contains("订单线程池");
            assertThat(build.read("target/threadpool-lint/report.md"))
                    .contains(
                            "Checked 6 files. Left out: 1 in Kotlin, Groovy or Scala, 1 excluded, 1 in skipped modules,"
                                    + " 1 in tests, 1 in build output, 1 outside the source roots.",
                            "orphan/src/main/kotlin/Jobs.kt:1");
        }
    }

    @Test
    void narrowsTheReportButNotWhatResolves() throws Exception {
        build.parent(lint(BOUND), "common", "bounded", "app", "web");
        build.module("common", "");
        build.write(
                "common/src/main/java/common/Sizes.java",
                "package common; public class Sizes { public static final int QUEUE = Integer.MAX_VALUE; }");
        build.pools("common/src/main/java/Common.java");
        build.module("bounded", "");
        build.write(
                "bounded/src/main/java/common/Sizes.java",
                "package common; public class Sizes { public static final int QUEUE = 500; }");
        build.module("app", """
                <dependencies><dependency>
                  <groupId>com.example</groupId><artifactId>common</artifactId><version>1</version>
                </dependency></dependencies>""");
        build.write(
                "app/src/main/java/App.java",
                Workspace.withPool(
                        "App",
                        "new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(common.Sizes.QUEUE), threads)"));
        build.module("web", "");
        build.pools("web/src/main/java/Web.java");

        Outcome selected = build.mvn("-T2", "-pl", "app,web", "validate", "-Dthreadpool-lint.format=github");
        assertThat(selected.assertFailed().findings())
                .containsExactly("App.java UnboundedQueue", "Web.java UnboundedQueue");
        assertThat(selected.output()).contains("\n::error file=app/src/main/java/App.java,");

        assertThat(build.mvn("threadpool-lint:check", "-Dthreadpool-lint.paths=app")
                        .assertFailed()
                        .findings())
                .containsExactly("App.java UnboundedQueue");
        assertThat(Maven.INSTALLED
                        .run(build.folder().resolve("app"), "threadpool-lint:check")
                        .assertFailed()
                        .findings())
                .containsExactly("App.java UnboundedQueue");
    }

    @Test
    void keepsOtherModulesInTheBaseline() throws Exception {
        build.parent(lint(""), "a", "b");
        build.module("a", "");
        build.module("b", "");
        build.pools("a/src/main/java/A.java", "b/src/main/java/B.java", "b/src/main/java/Cured.java");
        build.mvn("threadpool-lint:baseline").assertPassed();
        build.write("b/src/main/java/Cured.java", "class Cured {}");
        build.pools("b/src/main/java/Added.java");

        Outcome inModule = Maven.INSTALLED.run(
                build.folder().resolve("b"),
                "threadpool-lint:baseline",
                "-Dthreadpool-lint.prune",
                "threadpool-lint:check");

        assertThat(inModule.assertFailed().findings()).containsExactly("Added.java UnboundedQueue");
        assertThat(build.read("threadpool-lint-baseline.json"))
                .contains("a/src/main/java/A.java", "b/src/main/java/B.java")
                .doesNotContain("Cured", "Added");
    }

    @Test
    void heedsTheCompilersExcludesTheProjectsFileAndTheBranch() throws Exception {
        String compiler = """
                <build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
                  <configuration><excludes><exclude>legacy/</exclude><exclude>**/*Draft.java</exclude></excludes></configuration>
                  %s
                </plugin></plugins></build>""";
        build.parent(lint("<configuration><failOn>warning</failOn></configuration>"), "a", "b");
        build.module("a", compiler.formatted(""));
        build.module("b", compiler.formatted("""
                <executions><execution><id>newer</id><goals><goal>compile</goal></goals><configuration>
                  <excludes combine.self="override"/><includes><include>legacy/**</include></includes>
                </configuration></execution></executions>"""));
        build.write(
                "threadpool-lint.yml", "failOn: never\nrules: { UnboundedQueue: warning }\nexclude: '*Stub.java'\n");
        build.pools("a/src/main/java/Older.java");
        Outcome.git(build.folder(), "init", "--quiet");
        Outcome.commitAll(build.folder());
        build.pools("a/src/main/java/legacy/Left.java", "a/src/main/java/ADraft.java", "a/src/main/java/AStub.java");
        build.pools(
                "a/src/main/java/Added.java", "b/src/main/java/legacy/Compiled.java", "b/src/main/java/BDraft.java");

        Outcome outcome = build.mvn("threadpool-lint:check", "-Dthreadpool-lint.since=HEAD");

        assertThat(outcome.assertFailed().output()).contains("Failed: 2 warnings", "1 from before the changes");
        assertThat(build.read("target/threadpool-lint/report.md"))
                .contains("Added.java", "Compiled.java", "4 excluded");
    }

    @Test
    void runsTheAnalysisOnTheJdkThatJavaHomeNames() throws Exception {
        build.write(
                "pom.xml", Workspace.pom("app", lint("<configuration><javaHome>missing</javaHome></configuration>")));
        build.write(
                "src/main/java/App.java",
                Workspace.withPool("App", "/* 订单 */ Executors.newFixedThreadPool(4, threads)"));

        Outcome outcome = build.mvn(
                "threadpool-lint:check",
                "-Dthreadpool-lint.format=github",
                "-Dthreadpool-lint.javaHome=" + Maven.JAVA_HOME);

        assertThat(outcome.assertFailed().output())
                .contains("订单", "\n::error file=src/main/java/App.java,", "Failed: 1 error")
                .doesNotContainPattern("(?s):check .*\\[WARNING]");
        try (Stream<Path> archives = Files.list(Maven.INSTALLED.repository().resolve(".cache/threadpool-lint"))) {
            assertThat(archives).isNotEmpty().allMatch(file -> file.toString().endsWith(".jsa"));
        }
    }

    @Test
    @Tag("journey")
    void annotationsStartTheirLinesInALogFileToo() throws Exception {
        build.write("pom.xml", Workspace.pom("app", lint("")));
        build.pools("src/main/java/App.java");

        build.mvn("-q", "-l", "build.log", "threadpool-lint:check", "-Dthreadpool-lint.format=github")
                .assertFailed();

        assertThat(build.read("build.log")).contains("\n::error file=src/main/java/App.java,");
    }

    @Test
    void letsTheCommandLineOverruleThePom() throws Exception {
        build.write("pom.xml", Workspace.pom("app", """
                <properties><threadpool-lint.version>1</threadpool-lint.version></properties>
                """ + lint("""
                <configuration>
                  <failOn>never</failOn>
                  <rule><UnboundedQueue>warning</UnboundedQueue></rule>
                  <output>${session.executionRootDirectory}/out/checkstyle.xml</output>
                </configuration>""")));
        build.pools("src/main/java/App.java");

        Outcome outcome = build.mvn("threadpool-lint:check", "-Dthreadpool-lint.failOn=warning");

        assertThat(outcome.assertFailed().output()).contains("Failed: 1 warning");
        assertThat(build.read("out/checkstyle.xml")).contains("<checkstyle", "UnboundedQueue");
    }

    @Test
    void refusesMisspeltSettingsInAnyModule() throws Exception {
        build.parent(lint(""), "app");
        build.module("app", lint("<configuration><includeTest>true</includeTest></configuration>"));

        assertThat(build.mvn("threadpool-lint:check").assertFailed().output())
                .contains("in module app: unknown parameter 'includeTest'. Did you mean 'includeTests'?");
        assertThat(build.mvn("threadpool-lint:check", "-Dthreadpool-lint.fail-on=never")
                        .assertFailed()
                        .output())
                .contains("Did you mean 'threadpool-lint.failOn'?");
    }

    @Test
    void explainsARuleWithoutAProject() throws Exception {
        String goal = "dev.safepool:threadpool-lint-maven-plugin:" + Maven.VERSION + ":explain";

        assertThat(build.mvn(goal, "-Dthreadpool-lint.rule=UnboundedQueue")
                        .assertPassed()
                        .output())
                .contains("newFixedThreadPool");
    }

    @Test
    void aRunThatIsRefusedLeavesNoEarlierReport() throws Exception {
        build.parent(lint(""), "a");
        build.module("a", "");
        Path earlier = build.write("target/threadpool-lint/report.md", "Passed");

        build.mvn("threadpool-lint:check", "-Dthreadpool-lint.rule=Nope=off").assertFailed();

        assertThat(earlier).doesNotExist();
    }

    @Test
    void aModuleBesideItsParentSharesTheBuildsBaseline() throws Exception {
        build.write(
                "parent/pom.xml",
                Workspace.pom("top", "<packaging>pom</packaging><modules><module>../a</module></modules>" + lint("")));
        build.write(
                "a/pom.xml",
                Workspace.pom(
                        "a",
                        "<parent><groupId>com.example</groupId><artifactId>top</artifactId><version>1</version><relativePath>../parent</relativePath></parent>"));
        build.pools("a/src/main/java/A.java");
        build.mvn("-f", "parent", "threadpool-lint:baseline").assertPassed();

        assertThat(build.mvn("-f", "a", "threadpool-lint:check").assertPassed().output())
                .contains("1 baselined");
    }

    @Test
    void aBranchAnswersForTheModulesThatItAddsAndRemoves() throws Exception {
        build.parent(lint(""), "kept", "folded");
        for (String module : List.of("kept", "folded", "dormant")) {
            build.module(module, "");
        }
        build.pools("folded/src/main/java/Folded.java");
        build.write(
                "dormant/src/main/java/Dormant.java",
                Workspace.withPool("Dormant", "Executors.newCachedThreadPool(threads)"));
        build.write("kept/src/main/java/Kept.java", "class Kept {}");
        Outcome.git(build.folder(), "init", "--quiet");
        Outcome.commitAll(build.folder());
        build.parent(lint(""), "kept", "dormant");
        Outcome.git(build.folder(), "rm", "-rq", "folded");
        build.write("kept/src/main/java/Kept.java", Workspace.unbounded("Kept"));

        assertThat(build.mvn("threadpool-lint:check", "-Dthreadpool-lint.since=HEAD")
                        .assertFailed()
                        .findings())
                .containsExactly("Dormant.java UnboundedThreads");
    }
}
