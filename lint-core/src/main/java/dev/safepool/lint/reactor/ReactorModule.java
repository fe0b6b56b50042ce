package dev.safepool.lint.reactor;

import dev.safepool.lint.discovery.ConventionalLayout;
import dev.safepool.lint.discovery.FolderLayout;
import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.source.Omission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** One module, with its own options. */
final class ReactorModule implements FolderLayout {
    private final LoadedModule loaded;
    private final Path top;
    private final Options options;
    private final boolean skipped;
    private final Predicate<Path> compiledAsMain;
    private final Predicate<Path> compiledAsTest;

    /** {@code top} is the folder of the build around it. */
    ReactorModule(LoadedModule loaded, Path top, Options options) {
        String skip = loaded.described().skip();
        this.loaded = loaded;
        this.top = top;
        this.options = options;
        this.skipped = !skip.isEmpty() && Options.isTrue(ModuleSettings.SKIP, skip);
        this.compiledAsMain = loaded.plugins().compiledAsMain();
        this.compiledAsTest = loaded.plugins().compiledAsTest();
    }

    /** The module that compiles a path, or else the innermost one whose folder holds it. */
    static Optional<ReactorModule> holding(Path path, List<ReactorModule> modules) {
        return modules.stream()
                .filter(module ->
                        module.compilesAsMain(path) || module.compilesAsTest(path) || path.startsWith(module.folder()))
                .max(Comparator.comparing(
                                (ReactorModule module) -> module.compilesAsMain(path) || module.compilesAsTest(path))
                        .thenComparing(module -> module.folder().getNameCount()));
    }

    LoadedModule loaded() {
        return loaded;
    }

    Path folder() {
        return loaded.folder();
    }

    List<SourceRoot> roots() {
        List<Path> tests = options.has(Option.INCLUDE_TESTS) ? loaded.testRoots() : List.of();
        return Stream.concat(loaded.mainRoots().stream(), tests.stream())
                .filter(path -> !Files.notExists(path) && !isGenerated(path))
                .map(this::root)
                .map(root -> reported() ? root : root.unreported())
                .toList();
    }

    /** Where its other sources are, so that the run can account for them. The first root that holds a file counts. */
    List<SourceRoot> leftOutRoots() {
        List<SourceRoot> roots = new ArrayList<>();
        List<Path> tests = new ArrayList<>(loaded.testRoots());
        tests.add(folder().resolve("src/test"));
        List<Path> main = new ArrayList<>(loaded.mainRoots());
        main.add(folder().resolve("src/main"));
        main.addAll(loaded.otherLanguageRoots());
        Omission ofTests = options.has(Option.INCLUDE_TESTS) ? Omission.NOT_COMPILED : Omission.TEST;
        roots.add(root(buildFolder()).leftOut(Omission.BUILD_OUTPUT));
        tests.forEach(path -> roots.add(leftOut(path, ofTests)));
        main.forEach(path -> roots.add(leftOut(path, Omission.NOT_COMPILED)));
        return roots.stream()
                .filter(root -> loaded.described().selected() && Files.isDirectory(root.path()))
                .toList();
    }

    private SourceRoot leftOut(Path path, Omission reason) {
        return root(path).leftOut(skipped ? Omission.SKIPPED : isGenerated(path) ? Omission.GENERATED : reason);
    }

    boolean reported() {
        return loaded.described().selected() && !skipped;
    }

    SourceRoot root(Path path) {
        return new SourceRoot(path, this, options.encoding(), options.excludes(), List.of(folder(), top));
    }

    boolean compilesAsMain(Path path) {
        return loaded.mainRoots().stream().anyMatch(path::startsWith);
    }

    boolean compilesAsTest(Path path) {
        return loaded.testRoots().stream().anyMatch(path::startsWith);
    }

    /** Only where the module's own folder is a source root can the output be inside one. */
    @Override
    public Optional<Omission> leavesOut(Path folder) {
        if (folder.equals(buildFolder())) {
            return Optional.of(Omission.BUILD_OUTPUT);
        }
        boolean resources = folder.equals(folder().resolve("src/main/resources")) && !compilesAsMain(folder);
        return resources ? Optional.of(Omission.RESOURCE) : Optional.empty();
    }

    @Override
    public boolean excludes(Path file) {
        return SourceFinder.isJava(file)
                && (compilesAsMain(file) || compilesAsTest(file))
                && !isSelected(file, loaded.mainRoots(), compiledAsMain)
                && !isSelected(file, loaded.testRoots(), compiledAsTest);
    }

    private static boolean isSelected(Path file, List<Path> roots, Predicate<Path> selection) {
        return roots.stream()
                .filter(file::startsWith)
                .map(root -> root.relativize(file))
                .anyMatch(selection);
    }

    @Override
    public Path moduleSearchStart(Path folder) {
        return folder();
    }

    Path buildFolder() {
        return folder().resolve(loaded.model().getBuild().getDirectory()).normalize();
    }

    private boolean isGenerated(Path root) {
        return root.startsWith(buildFolder())
                || StreamSupport.stream(folder().relativize(root).spliterator(), false)
                        .anyMatch(name -> ConventionalLayout.isGenerated(name.toString()));
    }
}
