package dev.safepool.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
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

    @TempDir
    Path home;

    private String readme;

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
        Outcome.git(home, "clone", "--quiet", Maven.CHECKOUT.toString(), "clone");
        Maven maven = new Maven(home.resolve("repository"));
        assertThat(follow(maven, home.resolve("clone"), "-Pdemo").assertPassed().findings())
                .contains("OrderService.java UnboundedQueue");
        follow(maven, home.resolve("clone"), "install -DskipTests").assertPassed();
        return maven;
    }

    @Test
    void aTeamAdoptsTheCheckAndKeepsANewPoolOut() throws Exception {
        adopt(install(), "my shop");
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
        String pluginLines =
                PLUGIN_LINES.matcher(readme).results().findFirst().orElseThrow().group();
        shop.write("pom.xml", PLUGIN_LINES.matcher(shop.read("pom.xml")).replaceFirst(pluginLines));
        Outcome.git(folder, "init", "--quiet");

        assertThat(follow(maven, folder, "threadpool-lint:check").assertFailed().findings())
                .hasSizeGreaterThan(3);
        follow(maven, folder, "threadpool-lint:baseline").assertPassed();
        assertThat(follow(maven, folder, "threadpool-lint:check").assertPassed().findings())
                .isEmpty();

        shop.pools("orders/src/main/java/Refunds.java");
        assertThat(follow(maven, folder, "verify").assertFailed().findings())
                .containsExactly("Refunds.java UnboundedQueue");

        follow(maven, folder, "threadpool-lint:fix -Dthreadpool-lint.unsafe").assertPassed();
        assertThat(shop.read("orders/src/main/java/Refunds.java")).contains("SafePool");
        assertThat(follow(maven, folder, "verify").assertPassed().findings()).isEmpty();
    }
}
