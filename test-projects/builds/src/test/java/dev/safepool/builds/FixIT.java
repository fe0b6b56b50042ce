package dev.safepool.builds;

import static dev.safepool.builds.Workspace.lint;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixIT {
    private static final String SAFE_POOL = "<groupId>dev.safepool</groupId><artifactId>safe-pool</artifactId>";
    private static final String VERSION = "<version>" + Maven.VERSION + "</version>";

    private static final Charset GBK = Charset.forName("GBK");

    private Workspace build;

    @BeforeEach
    void startBuild(@TempDir Path folder) {
        build = new Workspace(folder);
    }

    private String compactPom(String module) throws Exception {
        return build.read(module + "/pom.xml").replaceAll("\\s", "");
    }

    @Test
    void theFaultySampleIsBoundedAndPassesItsTestsInTheSameRun() throws Exception {
        build.copySample("faulty");
        String untouched = build.read("common/pom.xml");

        Outcome fixed = build.mvn(
                        "threadpool-lint:fix",
                        "-Dthreadpool-lint.unsafe",
                        "test",
                        "-DforkCount=0",
                        "threadpool-lint:check")
                .assertPassed();

        assertThat(fixed.output())
                .contains(
                        "orders/pom.xml: the dependency dev.safepool:safe-pool",
                        "shipping/pom.xml: the dependency dev.safepool:safe-pool");

        assertThat(fixed.findings()).isEmpty();
        assertThat(fixed.output()).contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n");
        assertThat(build.read("common/pom.xml")).isEqualTo(untouched);
    }

    /** The last run passes the sample's own checks of imports and headers. */
    @Test
    @Tag("journey")
    void theStrictSampleIsFixedItsOwnWayAndItsShadedJarRuns() throws Exception {
        build.copySample("strict");
        build.mvn("threadpool-lint:baseline").assertPassed();
        build.mvn("threadpool-lint:fix", "-Dthreadpool-lint.unsafe").assertPassed();
        build.mvn("verify").assertPassed();
        ProcessBuilder java = new ProcessBuilder(
                Maven.JAVA_HOME.resolve("bin/java").toString(), "-jar", "app/target/app-1.0.jar", "Ada");

        assertThat(build.read("reports/src/main/java/com/example/ledger/reports/Statements.java"))
                .contains("SafePool.builder(\"statements\")");
        assertThat(build.read("pom.xml")).contains("<version>${safe_pool_version}</version>");
        assertThat(build.read("reports/pom.xml")).containsOnlyOnce("<version>");
        assertThat(Outcome.of(java, build.folder()).assertPassed().output())
                .isEqualToIgnoringNewLines("Statement of Ada");
    }

    @Test
    @Tag("journey")
    void stopsARunThatWouldShadeAJarWithoutSafePool() throws Exception {
        build.copySample("strict");

        Outcome outcome = build.mvn("threadpool-lint:fix", "-Dthreadpool-lint.unsafe", "package");

        assertThat(outcome.assertFailed().output()).contains("Run the build again");
        assertThat(build.read("app/pom.xml")).contains("<include>dev.safepool:safe-pool</include>");
    }

    @Test
    void thePatchGivesEachPomWhatItLacks() throws Exception {
        build.parent(
                lint("<configuration><includeTests>true</includeTests></configuration>"),
                "plain",
                "managed",
                "ready",
                "tests",
                "narrow");
        build.module("plain", "");
        build.module(
                "managed",
                "<dependencyManagement><dependencies><dependency>" + SAFE_POOL + VERSION
                        + "</dependency></dependencies></dependencyManagement>");
        build.module("ready", "<dependencies><dependency>" + SAFE_POOL + VERSION + "</dependency></dependencies>");
        build.module("tests", "");
        build.module(
                "narrow",
                "<dependencies><dependency>" + SAFE_POOL + VERSION + "<scope>test</scope></dependency></dependencies>");
        build.pools("plain/src/main/java/A.java", "managed/src/main/java/B.java");
        build.pools("tests/src/test/java/D.java", "narrow/src/main/java/E.java");
        Path gbk = build.write(
                "ready/src/main/java/C.java",
                "// 订单\r\n" + Workspace.unbounded("C").replace("\n", "\r\n"),
                GBK);
        build.write("plain/src/main/java/module-info.java", "module plain {\n}\n");
        String ready = build.read("ready/pom.xml");

        Outcome preview = build.mvn(
                "-q",
                "threadpool-lint:fix",
                "-Dthreadpool-lint.unsafe",
                "-Dthreadpool-lint.diff",
                "-Dproject.build.sourceEncoding=GBK");
        assertThat(build.read("plain/pom.xml")).doesNotContain("safe-pool");
        build.write("fix.patch", preview.assertPassed().bytes(), ISO_8859_1);
        Outcome.git(build.folder(), "apply", "fix.patch");

        assertThat(build.read("plain/src/main/java/A.java")).contains("SafePool");
        assertThat(build.read("plain/src/main/java/module-info.java")).contains("requires dev.safepool;");
        assertThat(gbk).content(GBK).contains("订单\r\n", "SafePool");
        assertThat(compactPom("plain")).contains(SAFE_POOL + VERSION + "</dependency>");
        assertThat(compactPom("managed")).contains(SAFE_POOL + "</dependency>");
        assertThat(compactPom("tests")).contains(SAFE_POOL + VERSION + "<scope>test</scope>");
        assertThat(compactPom("narrow")).containsOnlyOnce(SAFE_POOL).contains("<scope>compile</scope>");
        assertThat(build.read("ready/pom.xml")).isEqualTo(ready);
    }

    @Test
    void leavesAModuleThatIsTooOldAndFixesTheRest() throws Exception {
        build.parent(lint(""), "old", "current");
        build.module("old", "<properties><maven.compiler.source>1.7</maven.compiler.source></properties>");
        build.module("current", "<name>订单</name>");
        Path pom = build.write(
                "current/pom.xml", "<?xml version='1.0' encoding='GBK'?>" + build.read("current/pom.xml"), GBK);
        build.pools("old/src/main/java/Old.java", "current/src/main/java/Current.java");

        Outcome outcome = build.mvn("threadpool-lint:fix", "-Dthreadpool-lint.unsafe");

        assertThat(outcome.assertFailed().output()).contains("built for Java 7, and fixes need Java 8");
        assertThat(build.read("old/src/main/java/Old.java")).isEqualTo(Workspace.unbounded("Old"));
        assertThat(build.read("current/src/main/java/Current.java")).contains("SafePool");
        assertThat(pom).content(GBK).contains("订单", "safe-pool");
    }

    @Test
    void everyModuleThatCompilesASharedRootGetsWhatItNeeds() throws Exception {
        String shared = """
            <build><plugins><plugin>
              <groupId>org.codehaus.mojo</groupId><artifactId>build-helper-maven-plugin</artifactId><version>3.6.2</version>
              <executions><execution><goals><goal>add-source</goal></goals>
                <configuration><sources><source>../common</source></sources></configuration>
              </execution></executions>
            </plugin></plugins></build>""";
        build.parent(lint(""), "a", "b");
        build.module("a", shared);
        build.module("b", shared);
        build.pools("common/Shared.java");
        build.write("b/src/main/java/module-info.java", "module b {}");

        build.mvn("threadpool-lint:fix", "-Dthreadpool-lint.unsafe").assertPassed();

        assertThat(compactPom("a")).contains(SAFE_POOL);
        assertThat(compactPom("b")).contains(SAFE_POOL);
        assertThat(build.read("b/src/main/java/module-info.java")).contains("requires dev.safepool;");
    }

    @Test
    void aRunFromAModulesFolderSeesAHazardInItsSibling() throws Exception {
        build.parent(lint(""), "a", "b");
        build.module("a", "");
        build.module("b", "");
        String clock =
                "public class A { public static Object CLOCK = java.util.concurrent.Executors.newScheduledThreadPool(1, r -> new Thread(r, \"a\")); }";
        build.write("a/src/main/java/A.java", clock);
        build.write(
                "b/src/main/java/B.java",
                "class B { Object o = (java.util.concurrent.ScheduledThreadPoolExecutor) A.CLOCK; }");

        Outcome outcome = build.mvn("-f", "a", "threadpool-lint:fix", "-Dthreadpool-lint.unsafe");

        assertThat(outcome.assertPassed().output()).contains("see b/src/main/java/B.java:1");
        assertThat(build.read("a/src/main/java/A.java")).isEqualTo(clock);
    }
}
