package dev.safepool.lint.plugin;

import dev.safepool.lint.discovery.ConventionalLayout;
import dev.safepool.lint.discovery.FolderLayout;
import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.source.Omission;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.codehaus.plexus.util.MatchPatterns;

/** One module, with its own options. */
final class DescribedModule implements FolderLayout {
    private final ModuleDescription description;
    private final Path folder;
    private final Path top;
    private final Options options;
    private final boolean skipped;
    private final List<CompiledRoot> compiled = new ArrayList<>();

    /** @param takes tests a path that is relative to the root */
    private record CompiledRoot(Path path, CompiledSources sources, Predicate<Path> takes) {}

    /** {@code top} is the folder of the build around it. */
    DescribedModule(ModuleDescription description, Path top, Options options, boolean skipped) {
        this.description = description;
        this.folder = Path.of(description.folder);
        this.top = top;
        this.options = options;
        this.skipped = skipped;
        for (CompiledSources sources : description.sources) {
            // One execution often leaves out what another compiles, for a newer Java.
            Predicate<Path> takes = sources.selections.stream()
                    .map(DescribedModule::matcher)
                    .reduce(Predicate::or)
                    .orElse(file -> true);
            sources.roots.forEach(root -> compiled.add(new CompiledRoot(Path.of(root), sources, takes)));
        }
        compiled.sort(Comparator.comparing(root -> root.sources().test));
    }

    private static Predicate<Path> matcher(CompiledSources.Selection selection) {
        MatchPatterns included = patterns(selection.includes);
        MatchPatterns excluded = patterns(selection.excludes);
        return file -> (selection.includes.isEmpty() || included.matches(file.toString(), true))
                && !excluded.matches(file.toString(), true);
    }

    /** As a compiler's directory scanner reads them. */
    private static MatchPatterns patterns(List<String> written) {
        return MatchPatterns.from(written.stream()
                .map(pattern -> pattern.startsWith("%regex[")
                        ? pattern
                        : pattern.replace('\\', '/').replaceFirst("/$", "/**").replace('/', File.separatorChar))
                .toList());
    }

    /** The module that compiles a path, or else the innermost one whose folder holds it. */
    static Optional<DescribedModule> holding(Path path, List<DescribedModule> modules) {
        return modules.stream()
                .filter(module -> module.compiles(path) || path.startsWith(module.folder))
                .max(Comparator.comparing((DescribedModule module) -> module.compiles(path))
                        .thenComparing(module -> module.folder.getNameCount()));
    }

    ModuleDescription description() {
        return description;
    }

    Path folder() {
        return folder;
    }

    boolean reported() {
        return description.selected && !skipped;
    }

    /** Those of the main code and of the tests, whether they exist or not. */
    Stream<Path> compiledRoots() {
        return compiled.stream().map(CompiledRoot::path);
    }

    private Stream<Path> compiledRoots(boolean test) {
        return compiled.stream().filter(root -> root.sources().test == test).map(CompiledRoot::path);
    }

    List<SourceRoot> roots() {
        return (options.has(Option.INCLUDE_TESTS) ? compiledRoots() : compiledRoots(false))
                .filter(path -> !Files.notExists(path) && !isGenerated(path))
                .map(this::root)
                .map(root -> reported() ? root : root.unreported())
                .toList();
    }

    /** Where its other sources are, so that the run can account for them. The first root that holds a file counts. */
    List<SourceRoot> leftOutRoots() {
        Omission ofTests = options.has(Option.INCLUDE_TESTS) ? Omission.NOT_COMPILED : Omission.TEST;
        List<SourceRoot> roots = new ArrayList<>();
        roots.add(root(outputFolder()).leftOut(Omission.BUILD_OUTPUT));
        Stream.concat(compiledRoots(true), Stream.of(folder.resolve("src/test")))
                .forEach(path -> roots.add(leftOut(path, ofTests)));
        Stream.concat(compiledRoots(false), Stream.of(folder.resolve("src/main")))
                .forEach(path -> roots.add(leftOut(path, Omission.NOT_COMPILED)));
        description.otherLanguageRoots.forEach(path -> roots.add(leftOut(Path.of(path), Omission.NOT_COMPILED)));
        return roots.stream()
                .filter(root -> description.selected && Files.isDirectory(root.path()))
                .toList();
    }

    private SourceRoot leftOut(Path path, Omission reason) {
        return root(path).leftOut(skipped ? Omission.SKIPPED : isGenerated(path) ? Omission.GENERATED : reason);
    }

    SourceRoot root(Path path) {
        return new SourceRoot(path, this, options.encoding(), options.excludes(), List.of(folder, top));
    }

    boolean compiles(Path path) {
        return sourcesWith(path).findAny().isPresent();
    }

    /** The main code comes first. */
    Stream<CompiledSources> sourcesWith(Path path) {
        return compiled.stream().filter(root -> path.startsWith(root.path())).map(CompiledRoot::sources);
    }

    /** Only where the module's own folder is a source root can the output be inside one. */
    @Override
    public Optional<Omission> leavesOut(Path inner) {
        if (inner.equals(outputFolder())) {
            return Optional.of(Omission.BUILD_OUTPUT);
        }
        boolean resources = inner.equals(folder.resolve("src/main/resources")) && !compiles(inner);
        return resources ? Optional.of(Omission.RESOURCE) : Optional.empty();
    }

    @Override
    public boolean excludes(Path file) {
        return SourceFinder.isJava(file)
                && compiles(file)
                && compiled.stream()
                        .noneMatch(root -> file.startsWith(root.path())
                                && root.takes().test(root.path().relativize(file)));
    }

    @Override
    public Path moduleSearchStart(Path inner) {
        return folder;
    }

    private Path outputFolder() {
        return Path.of(description.outputFolder);
    }

    private boolean isGenerated(Path root) {
        return root.startsWith(outputFolder())
                || StreamSupport.stream(folder.relativize(root).spliterator(), false)
                        .anyMatch(name -> ConventionalLayout.isGenerated(name.toString()));
    }
}
