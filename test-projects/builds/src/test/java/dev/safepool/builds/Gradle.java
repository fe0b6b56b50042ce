package dev.safepool.builds;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.testkit.runner.BuildResult;
import org.gradle.testkit.runner.GradleRunner;

/** One of the Gradles that the profile {@code gradle} installs. */
record Gradle(String version) {
    static Stream<Gradle> installed() {
        return Arrays.stream(System.getProperty("it.gradleVersions").split(" ")).map(Gradle::new);
    }

    /** Has this build's artifacts, and what the outer build has downloaded. */
    static String repositories() {
        return Stream.of("it.repository", "it.outerRepository")
                .map(property -> "  maven { url = uri(\""
                        + Path.of(System.getProperty(property)).toUri() + "\") }\n")
                .collect(Collectors.joining("", "repositories {\n", "}\n"));
    }

    BuildResult passes(Path folder, String... arguments) {
        return runner(folder, arguments).build();
    }

    BuildResult fails(Path folder, String... arguments) {
        return runner(folder, arguments).buildAndFail();
    }

    /** What a plugin may no longer do in the next Gradle fails the build now. */
    private GradleRunner runner(Path folder, String... arguments) {
        Path installations = Path.of(System.getProperty("it.gradleFolder"));
        List<String> all = new ArrayList<>(List.of("--configuration-cache", "--warning-mode=fail"));
        all.addAll(List.of(arguments));
        return GradleRunner.create()
                .withGradleInstallation(
                        installations.resolve("gradle-" + version).toFile())
                .withTestKitDir(installations
                        .resolveSibling(
                                "gradle-user-home-" + ProcessHandle.current().pid())
                        .toFile())
                .withProjectDir(folder.toFile())
                .withArguments(all);
    }
}
