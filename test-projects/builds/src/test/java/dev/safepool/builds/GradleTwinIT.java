package dev.safepool.builds;

import static dev.safepool.builds.Workspace.lint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gradle.testkit.runner.TaskOutcome.FAILED;
import static org.gradle.testkit.runner.TaskOutcome.SUCCESS;
import static org.gradle.testkit.runner.TaskOutcome.UP_TO_DATE;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.TaskOutcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One set of sources, built by Maven and by Gradle. Each project's verdict rests on something that its build says. */
@Tag("gradle")
class GradleTwinIT {
    private static final String[] PROJECTS = {"open", "tight", "facade", "app", "gbk", "platform", "web", "legacy"};
    private static final String REUSED = "Reusing configuration cache";
    private static final String BOOT_APP = """
            package %s;
            import org.springframework.boot.autoconfigure.SpringBootApplication;
            import org.springframework.scheduling.annotation.*;
            @SpringBootApplication @EnableAsync public class Service { @Async public void send() {} }
            """;

    private static JsonElement mavensResults;

    static Stream<Arguments> builds() {
        return Gradle.installed().flatMap(gradle -> Stream.of(arguments(gradle, ""), arguments(gradle, ".kts")));
    }

    private static void writeSources(Workspace build) throws IOException {
        String sizes = "package common; public class Sizes { public static final int QUEUE = %s; }";
        build.write("open/src/main/java/common/Sizes.java", sizes.formatted("Integer.MAX_VALUE"));
        build.write("tight/src/main/java/common/Sizes.java", sizes.formatted(500));
        build.write(
                "app/src/main/java/App.java",
                Workspace.withPool(
                        "App",
                        "new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(common.Sizes.QUEUE), threads)"));
        build.pools("app/src/extra/Extra.java", "app/src/main/java/old/Old.java", "app/src/test/java/Trial.java");
        build.write("app/src/main/kotlin/Jobs.kt", "val pool = Executors.newCachedThreadPool()");
        build.write(
                "gbk/src/main/java/Orders.java",
                Workspace.withPool("Orders", "/* 订单 */ Executors.newFixedThreadPool(4, threads)")
                        .replace("workers", "工人"),
                Charset.forName("GBK"));
        for (String service : List.of("web", "legacy")) {
            build.write(service + "/src/main/java/" + service + "/Service.java", BOOT_APP.formatted(service));
            build.write(
                    service + "/src/main/resources/application.yml", "spring.task.execution.pool.queue-capacity: 500");
        }
    }

    @BeforeAll
    static void checkWithMaven(@TempDir Path folder) throws Exception {
        Workspace build = new Workspace(folder);
        writeSources(build);
        build.parent(lint(""), PROJECTS);
        build.module("open", "");
        build.module("tight", "");
        build.module("facade", dependencies("com.example:open:1"));
        build.module("app", dependencies("com.example:facade:1") + """
                <build><plugins><plugin>
                  <groupId>org.codehaus.mojo</groupId><artifactId>build-helper-maven-plugin</artifactId><version>3.6.2</version>
                  <executions><execution><goals><goal>add-source</goal></goals>
                    <configuration><sources>src/extra</sources></configuration>
                  </execution></executions>
                </plugin><plugin>
                  <artifactId>maven-compiler-plugin</artifactId><version>3.16.0</version>
                  <configuration><excludes>old/**</excludes></configuration>
                </plugin></plugins></build>""");
        build.module(
                "gbk", "<properties><project.build.sourceEncoding>GBK</project.build.sourceEncoding></properties>");
        build.module("platform", "");
        build.module(
                "web",
                dependencies(
                        "org.springframework.boot:spring-boot-starter:3.5.16",
                        "dev.safepool:safe-pool-spring-boot-starter:" + Maven.VERSION));
        build.module("legacy", dependencies("org.springframework.boot:spring-boot-starter:2.0.9.RELEASE"));

        assertThat(build.mvn("threadpool-lint:check", "-Dthreadpool-lint.verbose")
                        .assertFailed()
                        .findings())
                .contains(
                        "App.java UnboundedQueue",
                        "Extra.java UnboundedQueue",
                        "Orders.java UnboundedQueue",
                        "Service.java UnboundedThreads")
                .doesNotContain("Old.java UnboundedQueue", "Trial.java UnboundedQueue");
        mavensResults = resultsIn(build.read("target/threadpool-lint/report.sarif"));
        assertThat(mavensResults.toString()).contains("legacy/src", "Jobs.kt").doesNotContain("web/src");
    }

    private static String dependencies(String... coordinates) {
        return Arrays.stream(coordinates)
                .map(each ->
                        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                .formatted((Object[]) each.split(":")))
                .collect(Collectors.joining("", "<dependencies>", "</dependencies>"));
    }

    private static JsonElement resultsIn(String sarif) {
        return JsonParser.parseString(sarif)
                .getAsJsonObject()
                .getAsJsonArray("runs")
                .get(0)
                .getAsJsonObject()
                .get("results");
    }

    private static GradleWorkspace gradleBuild(Path folder, String suffix) throws IOException {
        GradleWorkspace build = new GradleWorkspace(new Workspace(folder), suffix);
        writeSources(build.files());
        build.settings(PROJECTS);
        build.root("");
        build.files().write("gradle/libs.versions.toml", """
                [versions]
                old-boot = "2.0.9.RELEASE"
                [libraries]
                old-boms = { module = "org.springframework.boot:spring-boot-dependencies", version.ref = "old-boot" }
                bare-starter = { module = "org.springframework.boot:spring-boot-starter" }
                starter = "org.springframework.boot:spring-boot-starter:3.5.16"
                pools = "dev.safepool:safe-pool-spring-boot-starter:%s"
                [bundles]
                service = ["starter", "pools"]
                """.formatted(Maven.VERSION));
        build.library("open", "");
        build.library("tight", "");
        build.library("facade", "dependencies { api(project(\":open\")) }");
        build.library("app", """
                dependencies { implementation(project(":facade")) }
                sourceSets.named("main") { java.srcDir("src/extra"); java.exclude("old/**") }""");
        build.library("gbk", "tasks.compileJava { options.encoding = \"GBK\" }");
        build.files().write("platform/build.gradle" + suffix, """
                plugins { id("java-platform") }
                javaPlatform { allowDependencies() }
                dependencies { api(platform(libs.old.boms)) }
                """);
        build.library("web", "dependencies { implementation(libs.bundles.service) }");
        build.library(
                "legacy",
                "dependencies { implementation(platform(project(\":platform\"))); implementation(libs.bare.starter) }");
        return build;
    }

    @ParameterizedTest
    @MethodSource("builds")
    void findsTheSameAndIsUpToDateUntilSomethingChanges(Gradle gradle, String suffix, @TempDir Path folder)
            throws Exception {
        Workspace files = gradleBuild(folder, suffix).files();

        BuildResult first = gradle.fails(folder, "threadpoolLint");
        assertThat(first.getOutput())
                .contains("订单", "gradle :threadpoolLintBaseline")
                .doesNotContain("mvn ");
        assertThat(resultsIn(files.read("build/reports/threadpool-lint/report.sarif")))
                .isEqualTo(mavensResults);
        assertThat(folder.resolve("build/reports/threadpool-lint").toFile().list())
                .containsOnly("report.sarif", "report.html", "report.md");

        gradle.passes(folder, "threadpoolLintBaseline");
        assertCheck(gradle.passes(folder, "threadpoolLint"), SUCCESS);
        assertCheck(gradle.passes(folder, "threadpoolLint"), UP_TO_DATE);

        files.pools("tight/src/main/java/Added.java");
        assertCheck(gradle.fails(folder, "threadpoolLint"), FAILED);
        files.write("threadpool-lint.yml", "exclude: Added.java");
        assertCheck(gradle.passes(folder, "threadpoolLint"), SUCCESS);
        files.write("threadpool-lint.yml", "exclude: Others.java");
        assertCheck(gradle.fails(folder, "threadpoolLint"), FAILED);
    }

    private static void assertCheck(BuildResult result, TaskOutcome expected) {
        assertThat(result.task(":threadpoolLint").getOutcome())
                .as(result.getOutput())
                .isEqualTo(expected);
        assertThat(result.getOutput()).contains(REUSED);
    }
}
