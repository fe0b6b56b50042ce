package dev.safepool.lint.maven;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.report.Tool;
import dev.safepool.lint.writing.BuildTool;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;

/** Tells a fix what Maven's own models say of each module, remote parents and BOMs included. */
final class Poms implements BuildTool {
    private final List<ReactorModule> modules;
    private boolean shadingIsStale;

    Poms(List<ReactorModule> modules) {
        this.modules = modules;
    }

    /** Whether the shade plugin, as Maven has configured it for this run, would leave safe-pool out. */
    boolean shadingIsStale() {
        return shadingIsStale;
    }

    @Override
    public void includeAdded() {
        shadingIsStale = true;
    }

    @Override
    public List<Compilation> compilersOf(Path source) {
        return compilers(source)
                .map(module -> new Compilation(
                        pomOf(module),
                        module.compilesAsMain(source),
                        module.compilesAsMain(source) ? Plugins.mainRoots(module.project()) : List.of(),
                        safePoolIn(module.project().getDependencies()).map(Poms::scopeOf),
                        managedIn(module.project()).map(Poms::scopeOf)))
                .toList();
    }

    /** An aggregator may inherit or declare a root, but compiles nothing. */
    private Stream<ReactorModule> compilers(Path source) {
        List<ReactorModule> holders = modules.stream()
                .filter(module -> module.compilesAsMain(source) || module.compilesAsTest(source))
                .toList();
        List<ReactorModule> jars = holders.stream()
                .filter(module -> !module.project().getPackaging().equals("pom"))
                .toList();
        return (jars.isEmpty() ? holders : jars).stream();
    }

    /** Maven has read the old pom, and this very run may go on to compile the module. */
    @Override
    public void dependencyAdded(Path pom) {
        modules.stream().filter(module -> pomOf(module).equals(pom)).forEach(module -> addTo(module.project()));
    }

    @SuppressWarnings("deprecation") // There is no other way to make Maven resolve the dependencies again.
    private static void addTo(MavenProject project) {
        List<Dependency> dependencies = new ArrayList<>(project.getDependencies());
        Dependency added = new Dependency();
        added.setGroupId(GROUP);
        added.setArtifactId(ARTIFACT);
        added.setVersion(versionIn(project));
        added.setScope("compile");
        safePoolIn(dependencies).ifPresent(dependencies::remove);
        dependencies.add(added);
        project.setDependencies(dependencies);
        project.setDependencyArtifacts(null);
    }

    private static String versionIn(MavenProject project) {
        return safePoolIn(project.getDependencies())
                .or(() -> managedIn(project))
                .map(Dependency::getVersion)
                .orElseGet(Tool::version);
    }

    private static Optional<Dependency> managedIn(MavenProject project) {
        return Optional.ofNullable(project.getDependencyManagement())
                .map(DependencyManagement::getDependencies)
                .flatMap(Poms::safePoolIn);
    }

    /** The model knows the user's own file, even after a plugin has swapped in a flattened one. */
    private static Path pomOf(ReactorModule module) {
        return module.project()
                .getModel()
                .getPomFile()
                .toPath()
                .toAbsolutePath()
                .normalize();
    }

    private static Optional<Dependency> safePoolIn(List<Dependency> dependencies) {
        return dependencies.stream()
                .filter(each -> each.getManagementKey().equals(GROUP + ":" + ARTIFACT + ":jar"))
                .findFirst();
    }

    private static String scopeOf(Dependency dependency) {
        return Objects.requireNonNullElse(dependency.getScope(), "compile");
    }
}
