package dev.safepool.lint.discovery;

import dev.safepool.lint.source.Coordinates;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.Parent;
import org.apache.maven.model.Plugin;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** A pom with what it inherits, and with its properties filled in. A value that is not known is the empty string. */
final class Pom {
    /** A dependency, or an entry of a dependency management. */
    record Requirement(Coordinates target, String scope, boolean optional, List<Coordinates> exclusions) {
        Requirement managedBy(Requirement entry) {
            return new Requirement(
                    target.version().isEmpty() ? entry.target : target,
                    scope.isEmpty() ? entry.scope : scope,
                    optional,
                    exclusions.isEmpty() ? entry.exclusions : exclusions);
        }
    }

    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^${}]++)}");

    private final List<PomFile> lineage;
    private final List<PomFile> written;
    private final Coordinates coordinates;

    /** The pom comes first, then each of its parents. */
    Pom(List<PomFile> lineage) {
        this(lineage, lineage);
    }

    Pom(LoadedPom loaded) {
        this(
                List.of(PomFile.effective(loaded.folder(), loaded.effective())),
                loaded.written().stream()
                        .map(model -> PomFile.written(loaded.folder(), model))
                        .toList());
    }

    private Pom(List<PomFile> lineage, List<PomFile> written) {
        this.lineage = lineage;
        this.written = written;
        this.coordinates = coordinates("${project.groupId}", "${project.artifactId}", "${project.version}");
    }

    Path folder() {
        return lineage.get(0).folder();
    }

    Coordinates coordinates() {
        return coordinates;
    }

    List<Coordinates> parents() {
        return written.stream()
                .flatMap(file -> Stream.ofNullable(file.model().getParent()))
                .map(parent -> coordinates(parent.getGroupId(), parent.getArtifactId(), parent.getVersion()))
                .toList();
    }

    List<Coordinates> importedBoms() {
        return written.stream()
                .flatMap(file -> file.imports().stream())
                .map(entry -> requirement(entry).target())
                .toList();
    }

    /** One that a pom declares again replaces the one that it inherits. */
    List<Requirement> dependencies() {
        List<Dependency> declared = sections()
                .flatMap(section -> section.getDependencies().stream())
                .toList();
        return BuildFiles.distinctBy(declared, each -> value(each.getManagementKey())).stream()
                .map(this::requirement)
                .toList();
    }

    Optional<Requirement> managementOf(Coordinates target) {
        for (PomFile file : lineage) {
            for (Dependency entry : file.managed(target.artifact())) {
                if (value(entry.getGroupId()).equals(target.group())
                        && entry.getType().equals("jar")) {
                    return Optional.of(requirement(entry));
                }
            }
        }
        return Optional.empty();
    }

    OptionalInt release() {
        List<String> stated = new ArrayList<>();
        for (String parameter : List.of("release", "source", "target")) {
            compilerSettings(parameter).forEach(stated::add);
            stated.add("${maven.compiler." + parameter + "}");
        }
        stated.add("${java.version}"); // Spring Boot's parent hands this one to the compiler.
        return BuildFiles.firstRelease(stated.stream().map(this::value));
    }

    private Stream<String> compilerSettings(String parameter) {
        Stream<Plugin> plugins = lineage.stream()
                .flatMap(file -> Stream.ofNullable(file.model().getBuild()))
                .flatMap(build -> Stream.concat(Stream.of(build), Stream.ofNullable(build.getPluginManagement())))
                .flatMap(container -> container.getPlugins().stream());
        return plugins.filter(plugin -> "maven-compiler-plugin".equals(plugin.getArtifactId()))
                .flatMap(plugin -> Stream.concat(
                        plugin.getExecutions().stream().filter(each -> "default-compile".equals(each.getId())),
                        Stream.of(plugin)))
                .map(configured ->
                        configured.getConfiguration() instanceof Xpp3Dom dom ? dom.getChild(parameter) : null)
                .filter(Objects::nonNull)
                .map(Xpp3Dom::getValue);
    }

    private Requirement requirement(Dependency dependency) {
        return new Requirement(
                coordinates(dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion()),
                value(dependency.getScope()),
                value(dependency.getOptional()).equals("true"),
                dependency.getExclusions().stream()
                        .map(excluded -> coordinates(excluded.getGroupId(), excluded.getArtifactId(), ""))
                        .toList());
    }

    private Coordinates coordinates(@Nullable String group, @Nullable String artifact, @Nullable String version) {
        return new Coordinates(value(group), value(artifact), value(version));
    }

    private String value(@Nullable String text) {
        return text == null ? "" : BuildFiles.fillIn(text, PROPERTY, this::property);
    }

    private Optional<String> property(String name) {
        Model model = lineage.get(0).model();
        return switch (name.startsWith("pom.") ? "project" + name.substring("pom".length()) : name) {
            case "project.groupId" -> Optional.ofNullable(model.getGroupId()).or(() -> ofParent(Parent::getGroupId));
            case "project.artifactId" -> Optional.ofNullable(model.getArtifactId());
            case "project.version" -> Optional.ofNullable(model.getVersion()).or(() -> ofParent(Parent::getVersion));
            case "project.parent.groupId", "parent.groupId" -> ofParent(Parent::getGroupId);
            case "project.parent.artifactId", "parent.artifactId" -> ofParent(Parent::getArtifactId);
            case "project.parent.version", "parent.version" -> ofParent(Parent::getVersion);
            default ->
                sections()
                        .map(section -> section.getProperties().getProperty(name))
                        .filter(Objects::nonNull)
                        .findFirst();
        };
    }

    private Optional<String> ofParent(Function<Parent, String> part) {
        Optional<String> stated =
                Optional.ofNullable(lineage.get(0).model().getParent()).map(part);
        if (stated.isPresent() || lineage.size() < 2) {
            return stated;
        }
        Coordinates above = new Pom(lineage.subList(1, lineage.size())).coordinates;
        Parent inferred = new Parent();
        inferred.setGroupId(above.group());
        inferred.setArtifactId(above.artifact());
        inferred.setVersion(above.version());
        return Optional.of(part.apply(inferred));
    }

    private Stream<ModelBase> sections() {
        return lineage.stream().flatMap(file -> file.sections().stream());
    }
}
