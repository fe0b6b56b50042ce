package dev.safepool.builds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gradle.testkit.runner.TaskOutcome.SKIPPED;
import static org.gradle.testkit.runner.TaskOutcome.SUCCESS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gradle.testkit.runner.BuildResult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("gradle")
class GradleTasksIT {
    private static final String GRADLES = "dev.safepool.builds.Gradle#installed";
    private static final Pattern LINE_TO_ADD = Pattern.compile("(?m)^  (\\S+\\.gradle): (\\w+\\(\".*\"\\))$");

    private GradleWorkspace build;
    private Workspace files;
    private Path folder;

    @BeforeEach
    void startBuild(@TempDir Path home) throws IOException {
        folder = home.resolve("a shop");
        files = new Workspace(folder);
        build = new GradleWorkspace(files, "");
        build.settings("app", "lib");
        build.root("");
        build.library("app", "");
        build.library("lib", "");
        files.pools("lib/src/main/java/Orders.java");
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void anyProjectsCheckRunsItOnTheWholeBuild(Gradle gradle) {
        BuildResult result = gradle.fails(folder, ":app:check", "--configure-on-demand");

        assertThat(Outcome.findingsIn(result.getOutput())).containsExactly("Orders.java UnboundedQueue");
        assertThat(gradle.passes(folder, ":app:check", "-Pthreadpool-lint.skip")
                        .task(":threadpoolLint")
                        .getOutcome())
                .isEqualTo(SKIPPED);
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void theFixedBuildCompilesWithTheLinesThatItPrints(Gradle gradle) throws IOException {
        build.root("threadpoolLint { includeTests = true }");
        files.pools("app/src/test/java/Trial.java");

        String summary = gradle.passes(folder, "threadpoolLintFix", "--unsafe").getOutput();
        assertThat(summary).contains("app/build.gradle: testImplementation(", "lib/build.gradle: implementation(");
        for (Matcher line = LINE_TO_ADD.matcher(summary); line.find(); ) {
            Files.writeString(
                    folder.resolve(line.group(1)), "dependencies { " + line.group(2) + " }", StandardOpenOption.APPEND);
        }

        assertThat(gradle.passes(folder, "testClasses", "threadpoolLint").getOutput())
                .contains("Passed: no findings in 2 files");
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void eachProjectHasItsSettingsAndAMisspeltOneIsRefused(Gradle gradle) throws IOException {
        build.root("threadpoolLint { rules = [UnboundedQueue: 'warning']; excludes.add('Root*') }");
        build.library("app", "threadpoolLint { excludes.add('Own*') }");
        files.pools(
                "app/src/main/java/RootsOne.java", "app/src/main/java/OwnOne.java", "lib/src/main/java/OwnTwo.java");

        assertThat(gradle.fails(folder, "threadpoolLint", "-Pthreadpool-lint.failOn=warning")
                        .getOutput())
                .contains("Failed: 2 warnings", "2 excluded");
        assertThat(gradle.fails(folder, "threadpoolLint", "-Pthreadpool-lint.fail-on=never")
                        .getOutput())
                .contains("Did you mean 'threadpool-lint.failOn'?");
        assertThat(folder.resolve("build/reports/threadpool-lint")).isEmptyDirectory();
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void fitsAmongTheBuildsOwnTasks(Gradle gradle) throws IOException {
        build.library("app", """
                def made = tasks.register('made') {
                    def file = layout.projectDirectory.file('src/main/java/Made.java').asFile
                    outputs.file(file)
                    doLast { file.text = 'class Made {}' }
                }
                tasks.register('prepare') { dependsOn(made, ':lib:build') }
                compileJava.dependsOn('prepare')""");
        build.root("tasks.register('clean', Delete) { delete(layout.buildDirectory) }");

        assertThat(gradle.passes(folder, "check", "-Pthreadpool-lint.failOn=never")
                        .getOutput())
                .contains("in 2 files");
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void aCheckOfABranchIsNeverUpToDate(Gradle gradle) throws Exception {
        Outcome.git(folder, "init", "--quiet");
        Outcome.commitAll(folder);

        for (int run = 0; run < 2; run++) {
            BuildResult result = gradle.passes(folder, "threadpoolLint", "-Pthreadpool-lint.since=HEAD");
            assertThat(result.task(":threadpoolLint").getOutcome()).isEqualTo(SUCCESS);
            assertThat(result.getOutput()).contains("1 from before the changes");
        }
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void theTestsRecordTheirPoolsUnderTheAgent(Gradle gradle) throws IOException {
        build.root("""
                threadpoolLint {
                    attachAgent = true
                    observed.from(layout.buildDirectory.dir('threadpool-lint/observed'))
                    failOn = 'observed'
                }""");
        build.library("lib", """
                dependencies {
                    testImplementation('org.junit.jupiter:junit-jupiter:6.1.3')
                    testRuntimeOnly('org.junit.platform:junit-platform-launcher:6.1.3')
                }
                test { useJUnitPlatform(); systemProperty('tasks', 1200) }""");
        files.write("lib/src/test/java/OrdersTest.java", PrepareAgentIT.BACKLOG_TEST);

        for (int run = 0; run < 2; run++) {
            assertThat(gradle.fails(folder, "clean", "check", "--build-cache").getOutput())
                    .contains("confirmed by a recording: up to 1,196 tasks waiting");
        }
    }

    @ParameterizedTest
    @MethodSource(GRADLES)
    void knowsBootsVersionFromItsPluginsJar(Gradle gradle) throws IOException {
        files.write(
                "buildSrc/build.gradle",
                "plugins { id 'java-gradle-plugin' }\njar { manifest.attributes('Implementation-Version': '2.0.9') }");
        files.write(
                "buildSrc/src/main/java/shop/Boot.java",
                "package shop; import org.gradle.api.*; public class Boot implements Plugin<Project> { public void apply(Project project) {} }");
        files.write(
                "buildSrc/src/main/resources/META-INF/gradle-plugins/org.springframework.boot.properties",
                "implementation-class=shop.Boot");
        build.library("app", "apply plugin: 'org.springframework.boot'");
        files.write("app/src/main/java/Service.java", """
        @org.springframework.boot.autoconfigure.SpringBootApplication
        @org.springframework.scheduling.annotation.EnableAsync
        public class Service { @org.springframework.scheduling.annotation.Async public void send() {} }
        """);

        // Later versions have a pool for @Async, whose fault is its queue.
        assertThat(Outcome.findingsIn(gradle.fails(folder, "threadpoolLint").getOutput()))
                .contains("Service.java UnboundedThreads");
    }
}
