package dev.safepool.lint.maven;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads from a module's model what its plugins would do, since most have not run when a goal here does. */
final class Plugins {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    private static final String KOTLIN = "org.jetbrains.kotlin:kotlin-maven-plugin";
    private static final String SCALA = "net.alchim31.maven:scala-maven-plugin";

    private Plugins() {}

    static Optional<Plugin> find(MavenProject module, String key) {
        return Optional.ofNullable(module.getPlugin(key))
                .or(() -> Optional.ofNullable(module.getPluginManagement())
                        .map(managed -> managed.getPluginsAsMap().get(key)));
    }

    static List<Xpp3Dom> parameters(ConfigurationContainer configured) {
        return configured.getConfiguration() instanceof Xpp3Dom dom ? List.of(dom.getChildren()) : List.of();
    }

    static Optional<String> sourceEncoding(MavenProject module) {
        return compilerSetting(module, "encoding", "project.build.sourceEncoding");
    }

    private static Optional<String> compilerSetting(MavenProject module, String parameter, String property) {
        Stream<String> configured = find(module, COMPILER).stream()
                .flatMap(plugin -> Stream.concat(
                        Stream.ofNullable(plugin.getExecutionsAsMap().get("default-compile")), Stream.of(plugin)))
                .flatMap(each -> named(parameter, each))
                .map(Xpp3Dom::getValue);
        return Stream.concat(configured, Stream.of(module.getProperties().getProperty(property)))
                .filter(name -> name != null && !name.isBlank() && !name.contains("${"))
                .map(String::strip)
                .findFirst();
    }

    static List<Path> mainRoots(MavenProject module) {
        return roots(module, module.getCompileSourceRoots(), "add-source", "compile");
    }

    static List<Path> testRoots(MavenProject module) {
        return roots(module, module.getTestCompileSourceRoots(), "add-test-source", "testCompile");
    }

    /** Those that the Kotlin and Scala plugins are told of. */
    static List<Path> otherLanguageRoots(MavenProject module) {
        Stream<String> scala = Stream.ofNullable(module.getPlugin(SCALA))
                .flatMap(plugin -> named("sourceDir", plugin))
                .map(Xpp3Dom::getValue)
                .filter(Objects::nonNull);
        return Stream.concat(listed(module, KOTLIN, "compile", "sourceDirs"), scala)
                .map(root -> resolve(module, root))
                .toList();
    }

    private static Path resolve(MavenProject module, String root) {
        return folderOf(module).resolve(root.replace('\\', '/')).normalize();
    }

    static Path folderOf(MavenProject module) {
        return module.getBasedir().toPath().toAbsolutePath().normalize();
    }

    private static List<Path> roots(MavenProject module, List<String> known, String helperGoal, String compilerGoal) {
        return Stream.of(
                        known.stream(),
                        listed(module, BUILD_HELPER, helperGoal, "sources"),
                        listed(module, COMPILER, compilerGoal, "compileSourceRoots"))
                .flatMap(roots -> roots)
                .map(root -> resolve(module, root))
                .distinct()
                .toList();
    }

    /** The entries of a list parameter, in every execution of a goal. */
    private static Stream<String> listed(MavenProject module, String pluginKey, String goal, String parameter) {
        return Stream.ofNullable(module.getPlugin(pluginKey))
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal))
                .flatMap(execution -> named(parameter, execution))
                .flatMap(list -> list.getChildCount() > 0
                        ? Arrays.stream(list.getChildren()).map(Xpp3Dom::getValue)
                        : ModuleSettings.split(Objects.toString(list.getValue(), "")).stream())
                .filter(entry -> entry != null && !entry.isBlank())
                .map(String::strip);
    }

    private static Stream<Xpp3Dom> named(String name, ConfigurationContainer configured) {
        return parameters(configured).stream()
                .filter(parameter -> parameter.getName().equals(name));
    }
}
