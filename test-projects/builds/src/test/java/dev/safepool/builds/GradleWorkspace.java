package dev.safepool.builds;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/**
 * A user's Gradle build. Its scripts are written in what Groovy and Kotlin have in common.
 *
 * @param suffix {@code .kts} or nothing
 */
record GradleWorkspace(Workspace files, String suffix) {
    static final String PLUGIN = "id(\"dev.safepool.threadpool-lint\") version \"" + Maven.VERSION + "\"";

    void settings(String... projects) throws IOException {
        files.write(
                "settings.gradle" + suffix,
                "pluginManagement {\n" + Gradle.repositories() + "}\n"
                        + "dependencyResolutionManagement {\n" + Gradle.repositories() + "}\n"
                        + "rootProject.name = \"top\"\n"
                        + Arrays.stream(projects)
                                .map(name -> "include(\"" + name + "\")\n")
                                .collect(Collectors.joining()));
        files.write("gradle.properties", "org.gradle.jvmargs=-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n");
    }

    void root(String content) throws IOException {
        files.write("build.gradle" + suffix, "plugins { " + PLUGIN + " }\n" + content + "\n");
    }

    void library(String name, String content) throws IOException {
        files.write(name + "/build.gradle" + suffix, "plugins { id(\"java-library\") }\n" + content + "\n");
    }

    Path folder() {
        return files.folder();
    }
}
