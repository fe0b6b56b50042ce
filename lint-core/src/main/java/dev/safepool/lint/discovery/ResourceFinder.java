package dev.safepool.lint.discovery;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists a module's configuration files, when the analysis asks for them. */
public final class ResourceFinder {

    private static final Set<String> NEVER_PACKAGED = Set.of("target", "build", "test", "node_modules");

    private static final List<String> USUAL_PLACES =
            List.of("src/main", "config", "application.properties", "application.yml", "application.yaml");

    private final Codebase codebase;
    private final Map<BuildModule, List<SourceFile>> listed = new LinkedHashMap<>();

    public ResourceFinder(Codebase codebase) {
        this.codebase = codebase;
    }

    public Resources resources() {
        return new Resources(this::of, codebase.modules()::moduleOf);
    }

    private List<SourceFile> of(BuildModule module) {
        return listed.computeIfAbsent(module, this::list);
    }

    /** What a file that is no longer there would be to the module. */
    public Optional<SourceFile> wouldList(BuildModule module, Path path) {
        boolean found = isConfiguration(path)
                && placesOf(module).stream()
                        .anyMatch(top -> path.startsWith(top)
                                && Codebase.upFrom(path)
                                        .skip(1)
                                        .takeWhile(folder -> folder.startsWith(top))
                                        .noneMatch(folder -> isPassedOver(folder, top)));
        return found ? Optional.of(file(path, module)) : Optional.empty();
    }

    /** The files and folders that may hold it. A module that is gone is taken to have had the usual layout. */
    private List<Path> placesOf(BuildModule module) {
        List<Path> folders = module.equals(BuildModule.NONE) ? codebase.covered() : List.of(module.folder());
        return folders.stream()
                .flatMap(folder -> Files.isDirectory(folder.resolve("src/main")) || Files.notExists(folder)
                        ? USUAL_PLACES.stream().map(folder::resolve)
                        : Stream.of(folder))
                .toList();
    }

    private static boolean isPassedOver(Path folder, Path top) {
        String name = String.valueOf(folder.getFileName());
        boolean foreign = folder.endsWith("src/main/java")
                || name.startsWith(".")
                || NEVER_PACKAGED.contains(name)
                || BuildFiles.ON_DISK.hasOneIn(folder);
        return foreign && (!folder.equals(top) || top.endsWith("config"));
    }

    private List<SourceFile> list(BuildModule module) {
        Set<Path> found = new TreeSet<>();
        placesOf(module).forEach(top -> walk(top, found));
        return found.stream().map(path -> file(path, module)).toList();
    }

    private static void walk(Path top, Set<Path> found) {
        try {
            Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                @Override
                public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                    return isPassedOver(folder, top) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (attributes.isRegularFile() && isConfiguration(file)) {
                        found.add(file);
                    }
                    return FileVisitResult.CONTINUE;
                }

                /** The listing of sources names a folder that cannot be entered. */
                @Override
                public FileVisitResult visitFileFailed(Path file, IOException failure) {
                    return FileVisitResult.CONTINUE;
                }
            });
        } catch (IOException failure) {
            throw new CommandException("cannot list " + top, failure);
        }
    }

    private static boolean isConfiguration(Path file) {
        return SourceFile.isConfiguration(file.toString()) && !file.endsWith(PomFile.NAME);
    }

    /** A run that checks all of a module's Java code checks its configuration too. */
    private SourceFile file(Path path, BuildModule module) {
        Path java = module.folder().resolve("src/main/java");
        SourceRoot root = codebase.roots().stream()
                .filter(each -> path.startsWith(each.path()) || java.startsWith(each.path()))
                .findFirst()
                .orElse(codebase.roots().get(0));
        boolean covered = codebase.covered().stream().anyMatch(top -> path.startsWith(top) || java.startsWith(top));
        boolean excluded = Codebase.upFrom(path)
                .takeWhile(place -> place.startsWith(codebase.base()) || place.startsWith(root.path()))
                .anyMatch(place -> root.excludes().match(place, List.of(root.path(), codebase.base()))
                        || root.excludes().match(place, root.globOrigins()));
        return new SourceFile(path, codebase.name(path), root.encoding(), module, covered && !excluded);
    }
}
