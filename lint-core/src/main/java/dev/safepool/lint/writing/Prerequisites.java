package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Build;

/** Works out what a build lacks before one of its sources can use safe-pool. */
public final class Prerequisites {
    /** Build files that are programs, where only a person can tell how a library is best added. */
    private static final List<String> SCRIPTS = List.of("build.gradle", "build.gradle.kts", "BUILD.bazel");

    private final Optional<BuildTool> tool;
    private final String version;
    private final Map<Path, MavenBuild> builds = new HashMap<>();
    private final Map<BuildTool.Compilation, List<Prerequisite>> inPoms = new HashMap<>();

    /** @param tool without one, the poms on disk are all that is known */
    public Prerequisites(Optional<BuildTool> tool, String version) {
        this.tool = tool;
        this.version = version;
    }

    List<Prerequisite> of(SourceFile source) {
        List<BuildTool.Compilation> compilers = compilersOf(source);
        List<Prerequisite> needs = new ArrayList<>();
        for (BuildTool.Compilation compiler : compilers) {
            needs.addAll(inPoms.computeIfAbsent(compiler, unused -> {
                MavenBuild build = buildAround(compiler.pom(), source.module());
                WrittenPom module = build.at(compiler.pom())
                        .orElseThrow(() -> new CommandException("its pom cannot be read: " + compiler.pom()));
                return new MavenDependency(build, version).of(module, compiler);
            }));
        }
        needs.addAll(ModuleInfoEditor.prerequisites(
                source,
                compilers.stream()
                        .flatMap(compiler -> compiler.mainRoots().stream())
                        .toList()));
        return needs;
    }

    /** The build files, or else the folder, where the user has to add the dependency for a source. */
    public List<Path> leftToUser(SourceFile source) {
        BuildModule module = source.module();
        boolean inMaven = !compilersOf(source).isEmpty();
        boolean named = module.libraries().stream()
                .anyMatch(library ->
                        library.group().equals(GROUP) && library.artifact().equals(ARTIFACT));
        List<Path> scripts = module.equals(BuildModule.NONE)
                ? List.of()
                : SCRIPTS.stream()
                        .map(module.folder()::resolve)
                        .filter(Files::isRegularFile)
                        .toList();
        if (named) {
            return List.of();
        }
        return inMaven || !scripts.isEmpty() ? scripts : List.of(module.folder());
    }

    void written(Path file, List<String> additions) {
        if (additions.contains(MavenDependency.DECLARATION)) {
            tool.ifPresent(maven -> maven.dependencyAdded(file));
        }
        if (additions.contains(MavenDependency.INCLUDE)) {
            tool.ifPresent(BuildTool::includeAdded);
        }
    }

    private List<BuildTool.Compilation> compilersOf(SourceFile source) {
        return tool.map(maven -> maven.compilersOf(source.path())).orElseGet(() -> compilerOnDisk(source));
    }

    /** A source outside the pom's own two roots may not be Maven's to compile. */
    private List<BuildTool.Compilation> compilerOnDisk(SourceFile source) {
        Path folder = source.module().folder();
        Path path = folder.resolve("pom.xml");
        if (source.module().equals(BuildModule.NONE) || !Files.isRegularFile(path)) {
            return List.of();
        }
        return buildAround(path, source.module()).at(path).filter(pom -> !pom.isAggregator()).stream()
                .flatMap(pom -> {
                    Build build = Objects.requireNonNullElseGet(pom.model().getBuild(), Build::new);
                    boolean main = isUnder(source, Objects.toString(build.getSourceDirectory(), "src/main/java"));
                    boolean test = isUnder(source, Objects.toString(build.getTestSourceDirectory(), "src/test/java"));
                    return main || test
                            ? Stream.of(new BuildTool.Compilation(
                                    path, !test, List.of(), Optional.empty(), Optional.empty()))
                            : Stream.empty();
                })
                .toList();
    }

    private static boolean isUnder(SourceFile source, String root) {
        String relative = root.strip().replaceFirst("^\\$\\{(project\\.)?basedir}/?", "");
        return relative.matches("[\\w./-]*")
                && source.path()
                        .startsWith(source.module().folder().resolve(relative).normalize());
    }

    /** A build is read once, unless it holds a module that its top pom does not list. */
    private MavenBuild buildAround(Path pom, BuildModule module) {
        Path top = module.equals(BuildModule.NONE) ? Objects.requireNonNull(pom.getParent()) : module.build();
        MavenBuild build = builds.computeIfAbsent(top, unused -> new MavenBuild(top, pom));
        return build.at(pom).isPresent() ? build : builds.computeIfAbsent(pom, unused -> new MavenBuild(top, pom));
    }
}
