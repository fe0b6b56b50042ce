package dev.safepool.lint.maven;

import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.Settings;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.Build;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.jspecify.annotations.Nullable;

/** What a module tells the plugins that decide which sources are compiled, and how. */
final class PluginSettings {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    private static final String KOTLIN = "org.jetbrains.kotlin:kotlin-maven-plugin";
    private static final String SCALA = "net.alchim31.maven:scala-maven-plugin";

    private final Build build;

    PluginSettings(Build build) {
        this.build = build;
    }

    Stream<String> addedRoots(String helperGoal, String compilerGoal) {
        return Stream.concat(
                listed(BUILD_HELPER, helperGoal, "sources"), listed(COMPILER, compilerGoal, "compileSourceRoots"));
    }

    /** Those that the Kotlin and Scala plugins are told of. */
    Stream<String> otherLanguageRoots() {
        return Stream.concat(
                listed(KOTLIN, "compile", "sourceDirs"),
                running(SCALA).flatMap(plugin -> entries("sourceDir", plugin)));
    }

    /** The values that the compiler is given for the main code, the strongest first. */
    Stream<String> ofCompiler(String parameter) {
        Stream<Plugin> managed = present(build.getPluginManagement())
                .flatMap(all -> present(all.getPluginsAsMap().get(COMPILER)));
        return Stream.concat(running(COMPILER), managed)
                .limit(1)
                .flatMap(plugin ->
                        Stream.concat(present(plugin.getExecutionsAsMap().get("default-compile")), Stream.of(plugin)))
                .flatMap(configured -> entries(parameter, configured));
    }

    /** One for each execution of the compiler's goal. */
    List<CompiledSources.Selection> selections(String goal, String includes, String excludes) {
        return executions(COMPILER, goal)
                .filter(execution -> !"none".equals(execution.getPhase()))
                .map(execution -> {
                    CompiledSources.Selection selection = new CompiledSources.Selection();
                    entries(includes, execution).forEach(selection.includes::add);
                    entries(excludes, execution).forEach(selection.excludes::add);
                    return selection;
                })
                .collect(Collectors.toList());
    }

    private Stream<Plugin> running(String key) {
        return present(build.getPluginsAsMap().get(key));
    }

    /** Each already holds the plugin's own configuration. */
    private Stream<PluginExecution> executions(String key, String goal) {
        return running(key)
                .flatMap(plugin -> plugin.getExecutions().stream())
                .filter(execution -> execution.getGoals().contains(goal));
    }

    private Stream<String> listed(String key, String goal, String parameter) {
        return executions(key, goal).flatMap(execution -> entries(parameter, execution));
    }

    private static Stream<String> entries(String parameter, ConfigurationContainer configured) {
        return ModuleConfiguration.parametersOf(configured).stream()
                .filter(list -> list.getName().equals(parameter))
                .flatMap(list -> list.getChildCount() > 0
                        ? Arrays.stream(list.getChildren())
                                .map(entry ->
                                        Objects.toString(entry.getValue(), "").trim())
                        : Settings.split(Objects.toString(list.getValue(), "")).stream())
                .filter(entry -> !entry.isEmpty());
    }

    private static <T> Stream<T> present(@Nullable T value) {
        return value == null ? Stream.empty() : Stream.of(value);
    }
}
