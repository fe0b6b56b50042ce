package dev.safepool.lint.maven;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.Tool;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.writing.FileChange;
import dev.safepool.lint.writing.Prerequisite;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.project.MavenProject;

/** Decides which poms need the safe-pool dependency, and in which form. */
record Poms(List<ReactorModule> modules) implements Prerequisite {
    private static final List<String> VISIBLE_TO_MAIN = List.of("compile", "provided", "system");

    @Override
    public String addition() {
        return "the dependency " + GROUP + ":" + ARTIFACT;
    }

    @Override
    public List<Path> filesFor(Path source) {
        return compilers(source).map(Poms::pomOf).toList();
    }

    @Override
    public List<Path> rootsAround(Path source) {
        return compilers(source)
                .filter(module -> module.compilesAsMain(source))
                .flatMap(module -> Plugins.mainRoots(module.project()).stream())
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

    @Override
    public Optional<FileChange> change(Path pom, List<SourceFile> sources) {
        ReactorModule module = moduleOf(pom);
        MavenProject project = module.project();
        Optional<String> tooOld = Plugins.javaLevel(project).filter(level -> level.matches("(1\\.)?[1-7]"));
        if (tooOld.isPresent()) {
            throw new CommandException("the module is built for Java " + tooOld.get() + ", and safe-pool needs Java 8");
        }
        boolean forMain = sources.stream().map(SourceFile::path).anyMatch(module::compilesAsMain);
        Optional<Dependency> declared = safePoolIn(project.getDependencies());
        if (declared.isPresent() && (!forMain || isVisibleToMain(declared.get()))) {
            return Optional.empty();
        }

        Optional<Dependency> managed = managedIn(project);
        Optional<String> version = managed.isPresent() ? Optional.empty() : Optional.of(versionIn(project));
        boolean overridesScope = declared.isPresent()
                || managed.filter(each -> !isVisibleToMain(each)).isPresent();
        Optional<String> scope =
                forMain ? Optional.of("compile").filter(unused -> overridesScope) : Optional.of("test");
        Charset encoding = Charset.forName(
                Objects.requireNonNullElse(project.getOriginalModel().getModelEncoding(), "UTF-8"));
        return Optional.of(FileChange.prepare(pom, encoding, text -> PomEditor.addSafePool(text, version, scope)));
    }

    /** Maven has read the old pom, and this very run may go on to compile the module. */
    @Override
    @SuppressWarnings("deprecation") // There is no other way to make Maven resolve the dependencies again.
    public void written(Path pom) {
        MavenProject project = moduleOf(pom).project();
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

    private ReactorModule moduleOf(Path pom) {
        return modules.stream()
                .filter(module -> pomOf(module).equals(pom))
                .findFirst()
                .orElseThrow();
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

    private static boolean isVisibleToMain(Dependency dependency) {
        return dependency.getScope() == null || VISIBLE_TO_MAIN.contains(dependency.getScope());
    }
}
