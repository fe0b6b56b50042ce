package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.discovery.Pom;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Profile;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What a pom tells the shade plugin to pack. A list of includes leaves out every library that it does not name. */
record ShadedJar(MavenBuild build, Pom pom) {
    static final String PLUGIN = "maven-shade-plugin";

    /** Whether the jar would hold the module's classes, but not safe-pool's. */
    boolean holds(Pom module) {
        return includeLists().anyMatch(includes -> mustList(includes, module));
    }

    boolean mustList(List<String> includes, Pom module) {
        return !includes.isEmpty()
                && !matches(includes, GROUP, ARTIFACT)
                && (build.lineage(module).contains(pom)
                        || (matches(
                                        includes,
                                        module.coordinates().group(),
                                        module.coordinates().artifact())
                                && (pom.file().isAggregator() || build.dependsOn(pom, module))));
    }

    /** A library that only merges the build's own modules passes other libraries on as its dependencies. */
    boolean leavesLibrariesToItsPom() {
        List<String> includes = includeLists().flatMap(List::stream).toList();
        return configurations().noneMatch(settings -> settings.toString().matches("(?s).*(mainClass|Main-Class).*"))
                && includes.stream()
                        .allMatch(include ->
                                filledIn(include).startsWith(pom.coordinates().group()))
                && pom.file().model().getDependencies().stream()
                        .anyMatch(dependency -> build.isLibrary(dependency, pom)
                                && Objects.toString(dependency.getScope(), "compile")
                                        .equals("compile"));
    }

    private Stream<Xpp3Dom> configurations() {
        return plugins()
                .filter(plugin -> PLUGIN.equals(plugin.getArtifactId()))
                .flatMap(plugin ->
                        Stream.<ConfigurationContainer>concat(Stream.of(plugin), plugin.getExecutions().stream()))
                .flatMap(each ->
                        each.getConfiguration() instanceof Xpp3Dom settings ? Stream.of(settings) : Stream.empty());
    }

    /** Those of every profile, and the managed ones, included. */
    private Stream<Plugin> plugins() {
        Model model = pom.file().model();
        return Stream.<BuildBase>concat(
                        Stream.ofNullable(model.getBuild()),
                        model.getProfiles().stream().map(Profile::getBuild).filter(Objects::nonNull))
                .flatMap(section -> Stream.concat(Stream.of(section), Stream.ofNullable(section.getPluginManagement())))
                .flatMap(container -> container.getPlugins().stream());
    }

    private Stream<List<String>> includeLists() {
        return configurations()
                .flatMap(settings -> Arrays.stream(settings.getChildren("artifactSet")))
                .flatMap(set -> Arrays.stream(set.getChildren("includes")))
                .map(includes -> Arrays.stream(includes.getChildren())
                        .map(include -> Objects.toString(include.getValue(), ""))
                        .toList());
    }

    /** An include is a group, perhaps followed by an artifact, and either may hold wildcards. */
    private boolean matches(List<String> includes, String group, String artifact) {
        return includes.stream()
                .map(include -> filledIn(include).split(":", -1))
                .anyMatch(
                        parts -> matchesGlob(parts[0], group) && (parts.length < 2 || matchesGlob(parts[1], artifact)));
    }

    private String filledIn(String include) {
        String known = pom.value(include);
        return known.isEmpty() ? include.strip() : known;
    }

    private static boolean matchesGlob(String glob, String name) {
        return name.matches(glob.chars()
                .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                .collect(Collectors.joining()));
    }
}
