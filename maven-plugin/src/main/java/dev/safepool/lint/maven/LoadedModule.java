package dev.safepool.lint.maven;

import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Requirement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Describes a module as Maven has loaded it, and as its plugins would leave it, since most have not run yet. */
final class LoadedModule {
    private final MavenProject project;
    private final ModuleConfiguration configuration;
    private final PluginSettings plugins;

    LoadedModule(MavenProject project, ModuleConfiguration configuration) {
        this.project = project;
        this.configuration = configuration;
        this.plugins = new PluginSettings(project.getBuild());
    }

    static Path folderOf(MavenProject module) {
        return module.getBasedir().toPath().toAbsolutePath().normalize();
    }

    /** The model knows the user's own file, even after a plugin has swapped in a flattened one. */
    static String pomOf(MavenProject module) {
        return module.getModel()
                .getPomFile()
                .toPath()
                .toAbsolutePath()
                .normalize()
                .toString();
    }

    ModuleDescription describe() {
        ModuleDescription module = new ModuleDescription();
        module.name = project.getArtifactId();
        module.group = project.getGroupId();
        module.artifact = project.getArtifactId();
        module.version = project.getVersion();
        module.folder = folderOf(project).toString();
        module.buildFile = pomOf(project);
        module.outputFolder = resolve(project.getBuild().getDirectory());
        module.aggregator = project.getPackaging().equals("pom");
        // Spring Boot's parent hands its java.version to the compiler. As an expression, it would be the running JVM's.
        module.release = firstStated(Stream.concat(
                Stream.of("release", "source", "target")
                        .flatMap(name ->
                                Stream.concat(plugins.ofCompiler(name), Stream.of("${maven.compiler." + name + "}"))),
                Stream.of(project.getProperties().getProperty("java.version", ""))));
        // The compiler's parameter has the first as its property, and the second as its default.
        module.encoding = firstStated(Stream.concat(
                plugins.ofCompiler("encoding"), Stream.of("${encoding}", "${project.build.sourceEncoding}")));
        module.sources.add(mainSources());
        module.sources.add(testSources());
        module.otherLanguageRoots = resolve(Collections.emptyList(), plugins.otherLanguageRoots());
        project.getDependencies().forEach(dependency -> module.requirements.add(requirement(dependency)));
        module.requirements.addAll(bomsAndParents());
        // BOMs give each module thousands of entries, which Maven has already applied to its dependencies.
        managedIn(project.getModel())
                .filter(Replies::isSafePool)
                .forEach(entry -> module.managed.add(requirement(entry)));
        module.parameters = configuration.parameters();
        module.properties = configuration.properties();
        return module;
    }

    private CompiledSources mainSources() {
        CompiledSources main = new CompiledSources();
        main.configuration = "compile";
        main.roots = resolve(project.getCompileSourceRoots(), plugins.addedRoots("add-source", "compile"));
        main.selections = plugins.selections("compile", "includes", "excludes");
        return main;
    }

    private CompiledSources testSources() {
        CompiledSources tests = new CompiledSources();
        tests.test = true;
        tests.configuration = "test";
        tests.roots =
                resolve(project.getTestCompileSourceRoots(), plugins.addedRoots("add-test-source", "testCompile"));
        tests.selections = plugins.selections("testCompile", "testIncludes", "testExcludes");
        return tests;
    }

    /** The effective model no longer names its BOMs, so they come from the poms as they are written. */
    private List<Requirement> bomsAndParents() {
        List<Requirement> boms = new ArrayList<>();
        List<Requirement> parents = new ArrayList<>();
        for (MavenProject each = project; each != null; each = each.getParent()) {
            activeParts(each)
                    .flatMap(LoadedModule::managedIn)
                    .filter(entry -> "import".equals(entry.getScope()))
                    .forEach(bom -> boms.add(versions(bom.getGroupId(), bom.getArtifactId(), bom.getVersion())));
            if (!each.equals(project)) {
                parents.add(versions(each.getGroupId(), each.getArtifactId(), each.getVersion()));
            }
        }
        boms.addAll(parents);
        return boms;
    }

    private static Stream<ModelBase> activeParts(MavenProject module) {
        Model written = module.getOriginalModel();
        return written == null
                ? Stream.empty()
                : Stream.concat(module.getActiveProfiles().stream(), Stream.of(written));
    }

    private static Stream<Dependency> managedIn(ModelBase part) {
        DependencyManagement management = part.getDependencyManagement();
        return management == null ? Stream.empty() : management.getDependencies().stream();
    }

    private Requirement versions(String group, String artifact, @Nullable String version) {
        return Requirement.of(
                configuration.evaluate(group),
                configuration.evaluate(artifact),
                firstStated(Stream.of(Objects.toString(version, ""))),
                EnumSet.of(Requirement.Use.VERSIONS));
    }

    private static Requirement requirement(Dependency dependency) {
        Requirement requirement = Requirement.of(
                dependency.getGroupId(),
                dependency.getArtifactId(),
                Objects.toString(dependency.getVersion(), ""),
                Requirement.usesOfScope(Objects.toString(dependency.getScope(), ""), dependency.isOptional()));
        dependency
                .getExclusions()
                .forEach(each -> requirement.exclusions.add(each.getGroupId() + ":" + each.getArtifactId()));
        return requirement;
    }

    private String firstStated(Stream<String> expressions) {
        return expressions
                .map(configuration::evaluate)
                .filter(value -> !value.isEmpty() && !value.contains("${"))
                .findFirst()
                .orElse("");
    }

    private List<String> resolve(List<String> known, Stream<String> added) {
        return Stream.concat(known.stream(), added)
                .map(this::resolve)
                .distinct()
                .collect(Collectors.toList());
    }

    private String resolve(String path) {
        return folderOf(project).resolve(path.replace('\\', '/')).normalize().toString();
    }
}
