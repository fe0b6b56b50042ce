package dev.safepool.lint.reactor;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.writing.BuildTool;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;

/** Tells a fix what Maven's own models say of each module, remote parents and BOMs included. */
final class Poms implements BuildTool {
    private final List<ReactorModule> modules;
    private final Consumer<Path> onDependencyAdded;
    private boolean shadingIsStale;

    Poms(List<ReactorModule> modules, Consumer<Path> onDependencyAdded) {
        this.modules = modules;
        this.onDependencyAdded = onDependencyAdded;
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
                        Path.of(module.loaded().described().pom()),
                        module.compilesAsMain(source),
                        module.compilesAsMain(source) ? module.loaded().mainRoots() : List.of(),
                        safePoolIn(module.loaded().model().getDependencies()).map(Poms::scopeOf),
                        managedIn(module.loaded().model()).map(Poms::scopeOf)))
                .toList();
    }

    /** An aggregator may inherit or declare a root, but compiles nothing. */
    private Stream<ReactorModule> compilers(Path source) {
        List<ReactorModule> holders = modules.stream()
                .filter(module -> module.compilesAsMain(source) || module.compilesAsTest(source))
                .toList();
        List<ReactorModule> jars = holders.stream()
                .filter(module -> !module.loaded().model().getPackaging().equals("pom"))
                .toList();
        return (jars.isEmpty() ? holders : jars).stream();
    }

    @Override
    public void dependencyAdded(Path pom) {
        onDependencyAdded.accept(pom);
    }

    private static Optional<Dependency> managedIn(Model model) {
        return Optional.ofNullable(model.getDependencyManagement())
                .map(DependencyManagement::getDependencies)
                .flatMap(Poms::safePoolIn);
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
