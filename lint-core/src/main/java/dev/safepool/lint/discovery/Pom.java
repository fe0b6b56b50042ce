package dev.safepool.lint.discovery;

import dev.safepool.lint.launch.Requirement;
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
public final class Pom {
    /** A dependency, or an entry of a dependency management. */
    record Declaration(Coordinates target, String scope, boolean optional, List<String> exclusions) {
        Requirement toRequirement() {
            Requirement requirement = Requirement.of(
                    target.group(), target.artifact(), target.version(), Requirement.usesOfScope(scope, optional));
            requirement.exclusions.addAll(exclusions);
            return requirement;
        }

        Declaration managedBy(Declaration entry) {
            return new Declaration(
                    target.version().isEmpty() ? entry.target : target,
                    scope.isEmpty() ? entry.scope : scope,
                    optional,
                    exclusions.isEmpty() ? entry.exclusions : exclusions);
        }
    }

    private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^${}]++)}");

    private final List<PomFile> lineage;

    private final Coordinates coordinates;

    /** The pom comes first, then each of its parents. */
    Pom(List<PomFile> lineage) {
        this.lineage = lineage;
        this.coordinates = coordinates("${project.groupId}", "${project.artifactId}", "${project.version}");
    }

    public PomFile file() {
        return lineage.get(0);
    }

    List<PomFile> lineage() {
        return lineage;
    }

    Path folder() {
        return lineage.get(0).folder();
    }

    public Coordinates coordinates() {
        return coordinates;
    }

    List<Coordinates> parents() {
        return lineage.stream()
                .flatMap(file -> Stream.ofNullable(file.model().getParent()))
                .filter(parent -> parent.getArtifactId() != null)
                .map(parent -> coordinates(parent.getGroupId(), parent.getArtifactId(), parent.getVersion()))
                .toList();
    }

    List<Coordinates> importedBoms() {
        return lineage.stream()
                .flatMap(file -> file.imports().stream())
                .map(entry -> declaration(entry).target())
                .toList();
    }

    /** One that a pom declares again replaces the one that it inherits. */
    List<Declaration> dependencies() {
        List<Dependency> declared = sections()
                .flatMap(section -> section.getDependencies().stream())
                .toList();
        return BuildValues.distinctBy(declared, each -> value(each.getManagementKey())).stream()
                .map(this::declaration)
                .toList();
    }

    Optional<Declaration> managementOf(Coordinates target) {
        for (PomFile file : lineage) {
            for (Dependency entry : file.managed(target.artifact())) {
                if (value(entry.getGroupId()).equals(target.group())
                        && entry.getType().equals("jar")) {
                    return Optional.of(declaration(entry));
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
        return BuildValues.firstRelease(stated.stream().map(this::value));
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

    Declaration declaration(Dependency dependency) {
        return new Declaration(
                coordinates(dependency.getGroupId(), dependency.getArtifactId(), dependency.getVersion()),
                value(dependency.getScope()),
                value(dependency.getOptional()).equals("true"),
                dependency.getExclusions().stream()
                        .map(excluded -> value(excluded.getGroupId()) + ":" + value(excluded.getArtifactId()))
                        .toList());
    }

    private Coordinates coordinates(@Nullable String group, @Nullable String artifact, @Nullable String version) {
        return new Coordinates(value(group), value(artifact), value(version));
    }

    /** With its properties filled in. */
    public String value(@Nullable String text) {
        return text == null ? "" : BuildValues.fillIn(text, PROPERTY, this::property);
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
