package dev.safepool.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A new user follows the README. The {@code journey} profile starts from a fresh clone and an empty repository. */
@Tag("journey")
class JourneyIT {
    private static final Pattern PLUGIN_LINES =
            Pattern.compile("(?s)<plugin>\\s*<groupId>dev.safepool</groupId>.*?</plugin>");

    private static final String CONFIRMED = "confirmed by a recording: up to 1,196 tasks waiting";
    private static final String MEASURED_BOUND = "queueCapacity(2400)";

    @TempDir
    Path home;

    private String readme;
    private Path checkout = Maven.CHECKOUT;

    @BeforeEach
    void openReadme() throws Exception {
        readme = Files.readString(Maven.CHECKOUT.resolve("README.md"));
    }

    private Outcome follow(Maven maven, Path folder, String command) throws Exception {
        assertThat(readme).contains("mvn " + command);
        return maven.run(folder, command.split(" "));
    }

    private Maven install() throws Exception {
        if (!Boolean.getBoolean("it.freshClone")) {
            return Maven.INSTALLED;
        }
        Outcome.git(home, "clone", "--quiet", Maven.CHECKOUT.toUri().toString(), "clone");
        checkout = home.resolve("clone");
        Maven maven = new Maven(home.resolve("repository"));
        follow(maven, checkout, "install -DskipTests").assertPassed();
        assertThat(follow(maven, checkout, "-Pdemo").assertPassed().findings())
                .contains("OrderService.java UnboundedQueue");
        return maven;
    }

    @Test
    void aTeamAdoptsTheCheckAndKeepsANewPoolOut() throws Exception {
        Maven maven = install();
        adopt(maven, "my shop");
        observeAndFixWithMaven(maven);
        if (System.getProperty("it.gradleVersions") != null) {
            for (Gradle gradle : Gradle.installed().toList()) {
                observeAndFixWith(gradle, maven.repository());
            }
        }
    }

    /** An emulated JDK can start no copy of itself and is slow to download, so a native run fetches what it needs. */
    @Test
    @EnabledIfSystemProperty(named = "it.oldJavaHome", matches = ".+")
    void soDoesATeamWhoseMavenRunsOnAnOldJdk() throws Exception {
        Path old = Path.of(System.getProperty("it.oldJavaHome"));
        Path none = Files.writeString(home.resolve("none.xml"), "<toolchains/>");
        Path listed = Files.writeString(
                home.resolve("toolchains.xml"), """
                <toolchains><toolchain>
                  <type>jdk</type>
                  <provides><version>%s</version></provides>
                  <configuration><jdkHome>%s</jdkHome></configuration>
                </toolchain></toolchains>""".formatted(Runtime.version().feature(), Maven.JAVA_HOME));
        adopt(Maven.INSTALLED, "native");

        adopt(Maven.INSTALLED.on(old, "--offline", "-DforkCount=0", "--toolchains=" + listed), "old");

        Maven alone = Maven.INSTALLED.on(old, "--offline", "--toolchains=" + none);
        assertThat(alone.run(home.resolve("old"), "threadpool-lint:check")
                        .assertFailed()
                        .output())
                .contains("the analysis needs a JDK from 17 on, so list one in ~/.m2/toolchains.xml");
        alone.run(home.resolve("old"), "threadpool-lint:check", "-Dthreadpool-lint.skip")
                .assertPassed();
    }

    private void adopt(Maven maven, String name) throws Exception {
        Path folder = Files.createDirectory(home.resolve(name));
        Workspace shop = new Workspace(folder);
        shop.copySample("faulty");

        shop.write("pom.xml", PLUGIN_LINES.matcher(shop.read("pom.xml")).replaceFirst(inReadme(PLUGIN_LINES)));
        Outcome.git(folder, "init", "--quiet");

        assertThat(follow(maven, folder, "threadpool-lint:check").assertFailed().findings())
                .hasSizeGreaterThan(3);
        follow(maven, folder, "threadpool-lint:baseline").assertPassed();
        assertThat(follow(maven, folder, "threadpool-lint:check").assertPassed().findings())
                .isEmpty();

        shop.pools("orders/src/main/java/Refunds.java");
        assertThat(maven.run(folder, "verify").assertFailed().findings())
                .containsExactly("Refunds.java UnboundedQueue");

        follow(maven, folder, "threadpool-lint:fix -Dthreadpool-lint.unsafe").assertPassed();
        assertThat(shop.read("orders/src/main/java/Refunds.java")).contains("SafePool");
        assertThat(maven.run(folder, "verify").assertPassed().findings()).isEmpty();
    }

    private void observeAndFixWithMaven(Maven maven) throws Exception {
        Workspace service = recordedService("maven service");
        service.write(
                "pom.xml",
                Workspace.pom("service", "<build><plugins>" + inReadme(PLUGIN_LINES) + "</plugins></build>"));

        assertThat(follow(maven, service.folder(), "threadpool-lint:check -Dthreadpool-lint.observed=observed")
                        .assertFailed()
                        .output())
                .contains(CONFIRMED);
        follow(
                        maven,
                        service.folder(),
                        "threadpool-lint:fix -Dthreadpool-lint.unsafe -Dthreadpool-lint.observed=observed")
                .assertPassed();
        assertThat(service.read("src/main/java/Orders.java")).contains(MEASURED_BOUND);
    }

    private void observeAndFixWith(Gradle gradle, Path repository) throws Exception {
        Workspace service = recordedService("gradle " + gradle.version());
        service.write("settings.gradle.kts", inReadme(Pattern.compile("(?m)^pluginManagement .*")));
        service.write("build.gradle.kts", inReadme(Pattern.compile("(?m)^plugins .*")) + "\napply(plugin = \"java\")");
        Function<String, String[]> typed = command -> {
            assertThat(readme).contains("gradle " + command);
            return Stream.concat(
                            Stream.of(command.split(" ")), Stream.of("--offline", "-Dmaven.repo.local=" + repository))
                    .toArray(String[]::new);
        };
        Path folder = service.folder();

        gradle.fails(folder, typed.apply("threadpoolLint"));
        gradle.passes(folder, typed.apply("threadpoolLintBaseline"));
        gradle.passes(folder, typed.apply("threadpoolLint"));
        assertThat(gradle.fails(folder, typed.apply("threadpoolLint -Pthreadpool-lint.observed=observed"))
                        .getOutput())
                .contains(CONFIRMED);
        gradle.passes(folder, typed.apply("threadpoolLintFix --unsafe -Pthreadpool-lint.observed=observed"));
        assertThat(service.read("src/main/java/Orders.java")).contains(MEASURED_BOUND);
    }

    /** A service whose pool has backed up under the agent. */
    private Workspace recordedService(String name) throws Exception {
        Workspace service = new Workspace(home.resolve(name));
        service.pools("src/main/java/Orders.java");
        service.write("src/test/java/Load.java", """
        public class Load {
            public static void main(String[] args) {
                Orders orders = new Orders(Thread::new);
                java.util.concurrent.CompletableFuture<Void> gate = new java.util.concurrent.CompletableFuture<>();
                for (int i = 0; i < 1_200; i++) {
                    orders.start(gate::join);
                }
                gate.complete(null);
                orders.stop();
            }
        }
        """);
        String agent = "threadpool-lint-agent.jar";
        Files.copy(
                checkout.resolve("lint-agent/target/" + agent), service.folder().resolve(agent));
        for (String command : List.of(
                "javac -d classes src/main/java/Orders.java src/test/java/Load.java",
                "jar --create --file service.jar --main-class Load -C classes .",
                inReadme(Pattern.compile("(?m)^java -javaagent.*")))) {
            String[] words = command.split(" ");
            words[0] = Maven.JAVA_HOME.resolve("bin/" + words[0]).toString();
            Outcome.of(new ProcessBuilder(words), service.folder()).assertPassed();
        }
        return service;
    }

    private String inReadme(Pattern lines) {
        return lines.matcher(readme).results().findFirst().orElseThrow().group();
    }
}
