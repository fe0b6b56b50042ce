package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.Pom;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.writing.BuildTool.Compilation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.maven.model.Build;

/** Works out what a build lacks before one of its sources can use safe-pool. */
public final class Prerequisites {
    private static final List<String> SCRIPTS = List.of("build.gradle", "build.gradle.kts", "BUILD.bazel");

    private final Codebase codebase;
    private final Optional<BuildTool> tool;
    private final String version;
    private final List<MavenBuild> builds = new ArrayList<>();
    private final Map<Compilation, List<Prerequisite>> inPoms = new HashMap<>();

    /** @param tool without one, the files on disk are all that is known */
    public Prerequisites(Codebase codebase, Optional<BuildTool> tool, String version) {
        this.codebase = codebase;
        this.tool = tool;
        this.version = version;
    }

    List<Prerequisite> of(SourceFile source) {
        List<Compilation> compilers = compilersOf(source);
        List<Prerequisite> needs = new ArrayList<>();
        compilers.stream()
                .filter(compiler -> !compiler.isByScript())
                .forEach(compiler -> needs.addAll(inPoms.computeIfAbsent(compiler, key -> inPoms(compiler, source))));
        needs.addAll(ModuleInfoEditor.prerequisites(
                source,
                compilers.stream()
                        .flatMap(compiler -> compiler.mainRoots().stream())
                        .toList()));
        return needs;
    }

    private List<Prerequisite> inPoms(Compilation compiler, SourceFile source) {
        Pom pom = codebase.poms()
                .at(compiler.buildFile())
                .orElseThrow(() -> new CommandException("its pom cannot be read: " + compiler.buildFile()));
        return new MavenDependency(buildAround(pom, source.module()), version).of(pom, compiler);
    }

    /** Where the user has to add the dependency for a source. */
    public List<ManualDependency> leftToUser(SourceFile source) {
        List<Compilation> compilers = compilersOf(source);
        String coordinates = Prerequisite.COORDINATES + ":" + version;
        boolean named = source.module().libraries().stream()
                .anyMatch(library ->
                        library.group().equals(GROUP) && library.artifact().equals(ARTIFACT));
        if (named) {
            return List.of();
        } else if (compilers.isEmpty()) {
            Path folder = source.module().folder();
            return List.of(new ManualDependency(folder.isAbsolute() ? codebase.name(folder) : "", coordinates));
        }
        return compilers.stream()
                .filter(script -> script.isByScript()
                        && script.declared().filter(script::isServedBy).isEmpty())
                .map(script -> new ManualDependency(
                        codebase.name(script.buildFile()),
                        script.buildFile().toString().endsWith(".bazel")
                                ? coordinates
                                : script.configuration() + "(\"" + coordinates + "\")"))
                .toList();
    }

    void written(Path file, List<String> additions) {
        if (additions.contains(MavenDependency.DECLARATION)) {
            tool.ifPresent(maven -> maven.dependencyAdded(file));
        }
        if (additions.contains(MavenDependency.INCLUDE)) {
            tool.ifPresent(BuildTool::includeAdded);
        }
    }

    /** Some projects keep a pom and a script side by side, and the tool that runs knows only its own. */
    private List<Compilation> compilersOf(SourceFile source) {
        List<Compilation> known =
                tool.map(running -> running.compilersOf(source.path())).orElse(List.of());
        List<Compilation> all = new ArrayList<>(known);
        if (!source.module().equals(BuildModule.NONE)) {
            if (known.stream().allMatch(Compilation::isByScript)) {
                pomOnDisk(source).ifPresent(all::add);
            }
            if (known.stream().noneMatch(Compilation::isByScript)) {
                all.addAll(scriptsOnDisk(source));
            }
        }
        return all;
    }

    /** A source outside the pom's own two roots may not be Maven's to compile. */
    private Optional<Compilation> pomOnDisk(SourceFile source) {
        Path path = source.module().folder().resolve("pom.xml");
        return codebase.poms()
                .at(path)
                .map(Pom::file)
                .filter(pom -> !pom.isAggregator())
                .flatMap(pom -> {
                    Build build = Objects.requireNonNullElseGet(pom.model().getBuild(), Build::new);
                    boolean main = isUnder(source, Objects.toString(build.getSourceDirectory(), "src/main/java"));
                    boolean test = isUnder(source, Objects.toString(build.getTestSourceDirectory(), "src/test/java"));
                    return main || test ? Optional.of(Compilation.by(path, "", !test)) : Optional.empty();
                });
    }

    private static List<Compilation> scriptsOnDisk(SourceFile source) {
        Path folder = source.module().folder();
        Path inModule = folder.relativize(source.path());
        boolean inSourceSet = inModule.startsWith("src")
                && inModule.getNameCount() > 3
                && inModule.getName(2).endsWith("java");
        String set = inSourceSet ? inModule.getName(1).toString() : "main";
        String configuration = set.equals("main") ? "implementation" : set + "Implementation";
        return SCRIPTS.stream()
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .map(script -> Compilation.by(script, configuration, set.equals("main")))
                .toList();
    }

    private static boolean isUnder(SourceFile source, String root) {
        String relative = root.strip().replaceFirst("^\\$\\{(project\\.)?basedir}/?", "");
        return relative.matches("[\\w./-]*")
                && source.path()
                        .startsWith(source.module().folder().resolve(relative).normalize());
    }

    private MavenBuild buildAround(Pom pom, BuildModule module) {
        for (MavenBuild build : builds) {
            if (build.poms().contains(pom)) {
                return build;
            }
        }
        Path top = module.equals(BuildModule.NONE) ? pom.file().folder() : module.build();
        builds.add(new MavenBuild(codebase.poms(), top, pom));
        return builds.get(builds.size() - 1);
    }
}
