package dev.safepool.lint.discovery;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The code that a command works on. Its paths are absolute. */
public final class Codebase {
    private final Path base;
    private final Path baseline;
    private final List<SourceRoot> roots;
    private final List<Path> covered;
    private final boolean mayBeEmpty;
    private final ModuleFinder modules;

    private Codebase(
            Path base,
            Path baseline,
            List<SourceRoot> roots,
            List<Path> covered,
            boolean mayBeEmpty,
            ModuleFinder modules) {
        this.base = base;
        this.baseline = baseline;
        this.roots = roots;
        this.covered = covered;
        this.mayBeEmpty = mayBeEmpty;
        this.modules = modules;
    }

    /** The paths that the user named, laid out by convention. */
    public static Codebase of(Options options, Path workingFolder) {
        List<Path> paths = options.paths().isEmpty()
                ? List.of(workingFolder)
                : ProjectRoot.asSeenFrom(workingFolder, options.paths());
        Path common = ProjectRoot.commonFolder(paths);
        Path base = ProjectRoot.gitRoot(common).orElse(workingFolder);
        ModuleFinder modules = new ModuleFinder(base, List.of(), BuildFiles.ON_DISK);
        ConventionalLayout layout = new ConventionalLayout(modules, options.has(Option.INCLUDE_TESTS));

        List<SourceRoot> roots = new ArrayList<>();
        for (Path path : paths) {
            roots.add(new SourceRoot(path, layout, options.encoding(), options.excludes(), List.of(workingFolder)));
        }
        // Values, and the hazards that forbid a fix, may lie in the rest of the build.
        paths.stream()
                .flatMap(path -> enclosingBuild(path, base, modules).stream())
                .distinct()
                .filter(build -> !paths.contains(build))
                .forEach(build -> roots.add(background(build, layout, options)));
        Path baseline = nearestBaseline(common, base).orElse(base.resolve(Baseline.FILE_NAME));
        return new Codebase(base, baseline, roots, paths, false, modules);
    }

    /** A build whose tool knows its roots. A new baseline goes into its top folder. */
    public static Codebase ofBuild(
            Path top,
            List<ModuleDescription> described,
            List<SourceRoot> roots,
            List<Path> covered,
            boolean mayBeEmpty) {
        Path base = ProjectRoot.gitRoot(top).orElse(top);
        Path baseline = nearestBaseline(top, base).orElse(top.resolve(Baseline.FILE_NAME));
        return new Codebase(
                base, baseline, roots, covered, mayBeEmpty, new ModuleFinder(base, described, BuildFiles.ON_DISK));
    }

    /** Also reads, without reporting it, a build whose other modules the tool did not load. */
    public Codebase within(Path build, Options options) {
        List<SourceRoot> all = new ArrayList<>(roots);
        all.add(background(build, new ConventionalLayout(modules, options.has(Option.INCLUDE_TESTS)), options));
        return new Codebase(base, baseline, all, covered, mayBeEmpty, modules);
    }

    /** What report paths are relative to. */
    public Path base() {
        return base;
    }

    /** The baseline to use when the user names none. It need not exist. */
    public Path baseline() {
        return baseline;
    }

    /** The paths that this run checks in full, so that the baseline's entries below them can go stale. */
    public List<Path> covered() {
        return covered;
    }

    /** Whether having no Java file is a fact about the build, and not a sign of a mistyped path. */
    public boolean mayBeEmpty() {
        return mayBeEmpty;
    }

    /** Of those that hold one file, the first that reports it counts. */
    List<SourceRoot> roots() {
        return roots;
    }

    /** The poms on disk, once the sources have been listed. */
    public MavenModules poms() {
        return modules.poms();
    }

    ModuleFinder modules() {
        return modules;
    }

    /** The path as reports show it. */
    public String name(Path path) {
        return name(base, path);
    }

    public static String name(Path base, Path path) {
        Path relative = Objects.equals(base.getRoot(), path.getRoot()) ? base.relativize(path) : path;
        String name = relative.toString().replace(File.separatorChar, '/');
        if (name.indexOf('\uFFFD') >= 0 && path.startsWith(base)) {
            // In the POSIX locale of many CI images, only a URI keeps the letters outside ASCII.
            return base.toUri().relativize(path.toUri()).getPath();
        }
        return name;
    }

    /** The path itself, then each folder above it. */
    public static Stream<Path> upFrom(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent);
    }

    private static Optional<Path> nearestBaseline(Path path, Path base) {
        return upFrom(path)
                .takeWhile(folder -> folder.startsWith(base))
                .map(folder -> folder.resolve(Baseline.FILE_NAME))
                .filter(Files::exists)
                .findFirst();
    }

    /** The outermost module around the path, short of the base and of a folder such as {@code target}. */
    private static Optional<Path> enclosingBuild(Path path, Path base, ModuleFinder modules) {
        ConventionalLayout withTests = new ConventionalLayout(modules, true);
        return upFrom(path)
                .takeWhile(folder -> withTests.leavesOut(folder).isEmpty())
                .takeWhile(folder -> folder.startsWith(base) || !base.startsWith(folder))
                .filter(BuildFiles.ON_DISK::hasOneIn)
                .reduce((inner, outer) -> outer);
    }

    private static SourceRoot background(Path build, ConventionalLayout layout, Options options) {
        return new SourceRoot(build, layout, options.encoding(), options.excludes(), List.of()).unreported();
    }
}
