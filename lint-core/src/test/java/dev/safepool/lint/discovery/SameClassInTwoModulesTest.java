package dev.safepool.lint.discovery;

import static dev.safepool.lint.discovery.SourceTree.dependencies;
import static dev.safepool.lint.discovery.SourceTree.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.fix.FixBounds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pool's queue takes its capacity from {@code shop.Limits}, which several modules declare. */
class SameClassInTwoModulesTest {
    private static final String ENDLESS = "Integer.MAX_VALUE";
    private static final String WORKERS = "/src/main/java/shop/work/Workers.java";

    private SourceTree tree;

    @BeforeEach
    void start(@TempDir Path folder) {
        tree = new SourceTree(folder);
    }

    private void limits(String module, String backlog) throws IOException {
        tree.write(
                module + "/src/main/java/shop/Limits.java",
                "package shop; public class Limits { public static final int BACKLOG = " + backlog + "; }");
    }

    private void workers(String... modules) throws IOException {
        for (String module : modules) {
            tree.write(module + WORKERS, """
                    package shop.work;
                    import java.util.concurrent.*;
                    import shop.Limits;
                    public class Workers {
                        public static final ExecutorService POOL = new ThreadPoolExecutor(
                                2, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(Limits.BACKLOG));
                    }
                    """);
        }
    }

    private List<String> unbounded() {
        return new Linter(RuleLevels.of(Preset.RECOMMENDED), FixBounds.DEFAULT, 1)
                .analyse(tree.files(), Progress.SILENT).findings().stream()
                        .filter(finding -> finding.rule() == RuleId.UNBOUNDED_QUEUE)
                        .map(finding -> finding.span().path().replace(WORKERS, ""))
                        .toList();
    }

    @Test
    void aModuleSeesItsOwnThenItsDependenciesAndElseNeither() throws IOException {
        tree.pom(".", "");
        tree.pom("bounded", "");
        limits("bounded", "500");
        tree.pom("endless", "");
        limits("endless", ENDLESS);
        tree.pom("patch", dependencies(on("bounded", "")));
        limits("patch", ENDLESS);
        tree.pom("own", dependencies(on("endless", "")));
        limits("own", "500");
        tree.pom("billing", dependencies(on("bounded", "")));
        tree.pom("search", dependencies(on("endless", "")));
        tree.pom("web", dependencies(on("search", "")));
        tree.pom("patched", dependencies(on("patch", "")));
        tree.pom("both", dependencies(on("endless", ""), on("bounded", "")));
        tree.pom("endless/neither", "");
        workers("own", "billing", "search", "web", "patched", "both", "endless", "endless/neither");

        assertThat(unbounded()).containsExactly("endless", "patched", "search", "web");
    }

    @Test
    void aGradleProjectSeesItsDependency() throws IOException {
        tree.write("settings.gradle.kts", "include(\"bounded\", \"endless\", \"billing\", \"search\")");
        tree.write("billing/build.gradle.kts", "dependencies { implementation(project(\":bounded\")) }");
        tree.write("search/build.gradle", "dependencies { implementation project(':endless') }");
        limits("bounded", "500");
        limits("endless", ENDLESS);
        workers("billing", "search");

        assertThat(unbounded()).containsExactly("search");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "poms", "ant"})
    void eachCopyOfATreeKeepsItsFindings(String buildFiles) throws IOException {
        for (String copy : List.of("copy1", "copy10", "copy2")) {
            limits(copy + "/common", copy.equals("copy10") ? "500" : ENDLESS);
            workers(copy + "/app");
            if (buildFiles.equals("poms")) {
                tree.pom(copy + "/common", "");
                tree.pom(copy + "/app", dependencies(on("common", "")));
            } else if (buildFiles.equals("ant")) {
                for (String folder : List.of("", "/common", "/app")) {
                    tree.write(copy + folder + "/build.xml", "");
                }
            }
        }

        assertThat(unbounded()).containsExactly("copy1/app", "copy2/app");
    }

    @Test
    void twoPackagesInOneFolderEachSeeTheCopyUnderTheirOwnRoot() throws IOException {
        String limits = "package shop; public class Limits { public static final int BACKLOG = %s; }";
        tree.write("app/shop/Limits.java", limits.formatted("500"));
        tree.write("app/work/shop/Limits.java", limits.formatted(ENDLESS));
        String pool = "import java.util.concurrent.*; class %s { Object pool = new ThreadPoolExecutor("
                + "2, 2, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(shop.Limits.BACKLOG)); }";
        tree.write("app/work/jobs/A.java", "package work.jobs; " + pool.formatted("A"));
        tree.write("app/work/jobs/B.java", "package jobs; " + pool.formatted("B"));

        assertThat(unbounded()).containsExactly("app/work/jobs/B.java");
    }

    @Test
    void withoutBuildFilesTheSpellingOfAFolderDecidesNothing() throws IOException {
        limits("search-limits", ENDLESS);
        limits("bounded", "500");
        workers("search", "search-limits");

        assertThat(unbounded()).containsExactly("search-limits");
    }
}
