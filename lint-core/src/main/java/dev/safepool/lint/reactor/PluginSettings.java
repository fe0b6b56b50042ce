package dev.safepool.lint.reactor;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.maven.model.Build;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.codehaus.plexus.util.MatchPatterns;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What a module tells the plugins that decide which sources are compiled, and how. */
record PluginSettings(Build build) {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String BUILD_HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    private static final String KOTLIN = "org.jetbrains.kotlin:kotlin-maven-plugin";
    private static final String SCALA = "net.alchim31.maven:scala-maven-plugin";

    Stream<String> addedMainRoots() {
        return Stream.concat(
                listed(BUILD_HELPER, "add-source", "sources"), listed(COMPILER, "compile", "compileSourceRoots"));
    }

    Stream<String> addedTestRoots() {
        return Stream.concat(
                listed(BUILD_HELPER, "add-test-source", "sources"),
                listed(COMPILER, "testCompile", "compileSourceRoots"));
    }

    /** Those that the Kotlin and Scala plugins are told of. */
    Stream<String> otherLanguageRoots() {
        return Stream.concat(
                listed(KOTLIN, "compile", "sourceDirs"),
                running(SCALA).flatMap(plugin -> entries("sourceDir", plugin)));
    }

    /** The strongest first. */
    Stream<String> compilerEncodings() {
        Stream<Plugin> managed = Stream.ofNullable(build.getPluginManagement())
                .flatMap(all -> Stream.ofNullable(all.getPluginsAsMap().get(COMPILER)));
        return Stream.concat(running(COMPILER), managed)
                .limit(1)
                .flatMap(plugin -> Stream.concat(
                        Stream.ofNullable(plugin.getExecutionsAsMap().get("default-compile")), Stream.of(plugin)))
                .flatMap(configured -> entries("encoding", configured));
    }

    /** Tests a path that is relative to a main source root. */
    Predicate<Path> compiledAsMain() {
        return compiledBy("compile", "includes", "excludes");
    }

    Predicate<Path> compiledAsTest() {
        return compiledBy("testCompile", "testIncludes", "testExcludes");
    }

    /** One execution often leaves out what another compiles, for a newer Java. */
    private Predicate<Path> compiledBy(String goal, String includes, String excludes) {
        return executions(COMPILER, goal)
                .filter(execution -> !"none".equals(execution.getPhase()))
                .map(execution -> selection(
                        entries(includes, execution).toList(),
                        entries(excludes, execution).toList()))
                .reduce(Predicate::or)
                .orElse(file -> true);
    }

    private static Predicate<Path> selection(List<String> includes, List<String> excludes) {
        MatchPatterns included = patterns(includes);
        MatchPatterns excluded = patterns(excludes);
        return file -> (includes.isEmpty() || included.matches(file.toString(), true))
                && !excluded.matches(file.toString(), true);
    }

    /** As the compiler's directory scanner reads them. */
    private static MatchPatterns patterns(List<String> written) {
        return MatchPatterns.from(written.stream()
                .map(pattern -> pattern.startsWith("%regex[")
                        ? pattern
                        : pattern.replace('\\', '/').replaceFirst("/$", "/**").replace('/', File.separatorChar))
                .toList());
    }

    private Stream<Plugin> running(String key) {
        return Stream.ofNullable(build.getPluginsAsMap().get(key));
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
        Xpp3Dom[] lists = configured.getConfiguration() instanceof Xpp3Dom dom ? dom.getChildren(parameter) : null;
        return Stream.ofNullable(lists)
                .flatMap(Arrays::stream)
                .flatMap(list -> list.getChildCount() > 0
                        ? Arrays.stream(list.getChildren()).map(Xpp3Dom::getValue)
                        : ModuleSettings.split(Objects.toString(list.getValue(), "")).stream())
                .filter(entry -> entry != null && !entry.isBlank())
                .map(String::strip);
    }
}
