package dev.safepool.lint.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables, {@code ~} stands for a line break. */
@Timeout(30)
class GradleBuildTest {
    private SourceTree tree;

    @BeforeEach
    void start(@TempDir Path folder) {
        tree = new SourceTree(folder);
    }

    private void script(String name, String text) throws IOException {
        tree.write(name, "\uFEFF" + text.replace("~", "\r\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            settings.gradle     | include 'app', 'build',~  'target' // and~include ':generated-api'  | build generated-api target
            settings.gradle.kts | include(~  "app",~  ":build",~)                                    | build
            settings.gradle.kts | include(listOf("target"))                                          | target
            settings.gradle     | // include 'build'~/* include 'target' */ include 'app'            | ``
            settings.gradle     | includeBuild 'logic'; println "include"                            | ``
            settings.gradle     | include 'app:build'                                                | app/build
            settings.gradle     | include 'x'; project(':x').projectDir = file('target')             | target
            settings.gradle     | include 'x'; project(':x').projectDir = new File(settingsDir, 'build/tools') | build/tools
            settings.gradle.kts | include("x")~project(":x").projectDir = file("$rootDir/app/build") | app/build
            settings.gradle     | include 'target'; project(':target').projectDir = file('app')      | ``
            settings.gradle     | include 'x'; project(':x').projectDir = file('app'); include 'x:build' | app/build
            settings.gradle     | ['build', 'target'].each { include it }        | app/build build build/tools generated-api target
            """)
    void aSubprojectIsSourceWhateverItsName(String file, String settings, String checked) throws IOException {
        script(file, settings);
        tree.sourcesIn("app", "app/build", "target", "generated-api");
        tree.sourcesIn(checked.contains("build/tools") ? "build/tools" : "build", "build");
        tree.write("build/generated/sources/Stub.java", "class Stub {}");
        tree.write("app/build/generated/sources/Stub.java", "class Stub {}");

        assertThat(tree.files())
                .map(source -> source.name().replace("/src/main/java/A.java", ""))
                .containsExactlyInAnyOrder(("app " + checked).split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            app/build.gradle     | dependencies { implementation project(':shared:queue-limits') }        | shared/queue-limits core
            app/build.gradle     | dependencies~{~  compile project(path: ':core', configuration: 'x')~}  | core
            app/build.gradle.kts | dependencies { api(project(":core")) { exclude(group = "x") } }        | core
            app/build.gradle.kts | dependencies { "implementation"(project(path = ":core")) }             | core
            app/build.gradle.kts | dependencies { implementation(projects.shared.queueLimits) }           | shared/queue-limits core
            app/app.gradle       | dependencies { compileOnly project(':renamed') }                       | hidden
            app/build.gradle     | dependencies { testImplementation project(':core'); runtimeOnly project(':core') } | ``
            app/build.gradle     | dependencies { /* api project(':core') */ api project(name) }          | ``
            build.gradle         | project(':app') { dependencies { api project(':core') } }              | core
            build.gradle         | subprojects { dependencies { api project(':core') } }                  | core
            build.gradle         | dependencies { api project(':core') }                                  | ``
            app/build.gradle     | }} dependencies { api project(':core                                   | ``
            """)
    void seesWhatGradleCompilesAgainst(String file, String text, String seen) throws IOException {
        script(
                "settings.gradle",
                "include 'app', 'core', 'hidden', 'shared:queue-limits'~project(':hidden').name = 'renamed'");
        script(
                "shared/queue-limits/build.gradle",
                "dependencies { api project(':core'); implementation project(':renamed') }");
        script("core/build.gradle", "dependencies { api project(':app') }");
        script(file, text);
        tree.sourcesIn("app");

        assertThat(String.join(" ", tree.seenBy("app"))).isEqualTo(seen);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apply plugin: 'java'                                                          | 0
            sourceCompatibility = 1.8                                                     | 8
            java { sourceCompatibility = JavaVersion.VERSION_1_8 }                        | 8
            ext { level = '11' }~sourceCompatibility = level                              | 11
            java { toolchain { languageVersion.set(JavaLanguageVersion.of(21)) } }        | 21
            sourceCompatibility = '17'~tasks.withType(JavaCompile) { options.release = 11 } | 11
            compileTestJava { options.release = 21 }~sourceCompatibility = 17             | 17
            """)
    void readsTheRelease(String text, int release) throws IOException {
        script("settings.gradle", "include 'app'");
        script("build.gradle", "subprojects {~" + text + "~}");
        tree.sourcesIn("app");

        assertThat(tree.module("app").release().orElse(0)).isEqualTo(release);
    }

    @Test
    void namesLibrariesAndPluginsWithTheirVersions() throws IOException {
        script(
                "settings.gradle.kts",
                "pluginManagement { plugins { id(\"managed\") version \"4\" } }~include(\"app\")");
        tree.write("gradle.properties", "cloud=2021.0.8");
        script("build.gradle", """
                buildscript { ext.old = '1.5.22'; dependencies { classpath "tools:plugin:$old" } }
                plugins { id 'org.springframework.boot' version '3.2.1' apply false; id 'unused' version '1' }
                """);
        script("app/build.gradle.kts", """
                plugins { id("org.springframework.boot"); id("managed") }
                val guava = "33.0"
                dependencyManagement { imports { mavenBom("cloud:bom:${property("cloud")}") } }
                dependencies {
                    implementation(platform("boot:bom:2.7.18"))
                    implementation("google:guava:$guava")
                    implementation(group = "by", name = "map", version = guava)
                    implementation("no:version")
                    implementation("computed:version:${next()}")
                }
                """);
        tree.sourcesIn("app");

        assertThat(tree.librariesOf("app"))
                .containsExactly(
                        "cloud:bom:2021.0.8",
                        "boot:bom:2.7.18",
                        "google:guava:33.0",
                        "by:map:33.0",
                        "no:version:",
                        "computed:version:",
                        "tools:plugin:1.5.22",
                        "org.springframework.boot:org.springframework.boot.gradle.plugin:3.2.1",
                        "managed:managed.gradle.plugin:4");
    }

    @Test
    void readsTheCatalogAndLeavesOutWhatOnlyTestsHave() throws IOException {
        script("settings.gradle", "include 'app'");
        tree.write("gradle/libs.versions.toml", """
                [versions]
                boot = "3.4.5"
                guava = { strictly = "33.0" }
                [libraries]
                google-guava = { module = "google:guava", version.ref = "guava" }
                plain = "plain:text:1"
                in_parts = { group = "in", name = "parts" }
                junit = "org:junit:5"
                [bundles]
                both = ["plain", "in_parts"]
                [plugins]
                spring-boot = { id = "org.springframework.boot", version.ref = "boot" }
                """);
        script("build.gradle", "plugins { alias(libs.plugins.spring.boot) apply false }");
        script("app/build.gradle", """
                plugins { id 'org.springframework.boot' }
                dependencies { implementation libs.google.guava; runtimeOnly(libs.bundles.both); testImplementation libs.junit }
                """);
        tree.sourcesIn("app");

        assertThat(tree.librariesOf("app"))
                .containsExactly(
                        "google:guava:33.0",
                        "plain:text:1",
                        "in:parts:",
                        "org.springframework.boot:org.springframework.boot.gradle.plugin:3.4.5");
    }

    @Test
    void findsAProjectBesideTheRoot() throws IOException {
        script("master/settings.gradle", "includeFlat 'app', 'core'");
        script("app/build.gradle", "dependencies { api project(':core') }");
        tree.sourcesIn("app", "core");

        assertThat(tree.seenBy("app")).containsExactly("core");
    }

    @Test
    void readsHugeAndDeepScriptsQuickly() throws IOException {
        script("settings.gradle", "include " + "'app',~".repeat(20_000) + "'core'~" + "x {".repeat(50_000));
        script("app/build.gradle", "dependencies { api project(':core') }~def s = '" + "\\n".repeat(100_000) + "'");
        tree.sourcesIn("app");

        assertThat(tree.seenBy("app")).containsExactly("core");
    }
}
