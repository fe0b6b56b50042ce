package dev.safepool.lint.resolve;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Proximity;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The files that declare a top-level type of one name, and which of them another file means by that name. */
final class DeclaringFiles {
    private final List<ProjectFile> files;
    private final Map<SourceFile, ProjectFile> bySource = new HashMap<>();
    private final Map<Path, List<ProjectFile>> byModule = new HashMap<>();
    private final Map<Path, List<ProjectFile>> byBuild = new HashMap<>();
    private final Map<Path, List<ProjectFile>> bySourceRoot = new HashMap<>();
    private final Map<Map.Entry<Path, String>, Optional<ProjectFile>> seenFromFolder = new ConcurrentHashMap<>();

    DeclaringFiles(List<ProjectFile> files) {
        this.files = files;
        for (ProjectFile file : files) {
            BuildModule module = file.source().module();
            bySource.put(file.source(), file);
            add(byModule, module.folder(), file);
            add(byBuild, module.build(), file);
            add(bySourceRoot, sourceRoot(file.source(), file.packageName()), file);
        }
    }

    /** Empty if nothing tells which one it is. */
    Optional<ProjectFile> seenFrom(SourceFile asker, String askersPackage) {
        ProjectFile itself = bySource.get(asker);
        return itself != null
                ? Optional.of(itself)
                : seenFromFolder.computeIfAbsent(
                        Map.entry(folderOf(asker), askersPackage), key -> choose(asker, askersPackage));
    }

    private Optional<ProjectFile> choose(SourceFile asker, String askersPackage) {
        BuildModule module = asker.module();
        List<ProjectFile> own = bySourceRoot.get(sourceRoot(asker, askersPackage));
        if (own == null) {
            own = module.equals(BuildModule.NONE) ? files : byModule.get(module.folder());
        }
        if (own != null) {
            return nearest(asker, own);
        }
        List<Path> declaring =
                module.sees().stream().filter(byModule::containsKey).toList();
        if (declaring.isEmpty()) {
            // The other builds of a run must not take from this one what it would know if it were checked alone.
            List<ProjectFile> inBuild = byBuild.getOrDefault(module.build(), List.of());
            return inBuild.size() == 1 ? Optional.of(inBuild.get(0)) : Optional.empty();
        }
        // A module that patches a class of its dependency comes before it. Any other order is an accident.
        List<ProjectFile> first = Objects.requireNonNull(byModule.get(declaring.get(0)));
        boolean hidesTheRest =
                first.get(0).source().module().sees().containsAll(declaring.subList(1, declaring.size()));
        return hidesTheRest ? nearest(asker, first) : Optional.empty();
    }

    private static Optional<ProjectFile> nearest(SourceFile asker, List<ProjectFile> candidates) {
        return Proximity.nearest(folderOf(asker), candidates, file -> folderOf(file.source()));
    }

    /** The folder in which the file's package starts, or its own folder if the two do not agree. */
    private static Path sourceRoot(SourceFile file, String packageName) {
        Path root = folderOf(file);
        String[] parts = packageName.isEmpty() ? new String[0] : packageName.split("\\.");
        for (int i = parts.length - 1; i >= 0; i--) {
            Path parent = root.getParent();
            if (parent == null || !parts[i].equals(String.valueOf(root.getFileName()))) {
                return folderOf(file);
            }
            root = parent;
        }
        return root;
    }

    private static Path folderOf(SourceFile file) {
        return Objects.requireNonNullElse(file.path().getParent(), file.path());
    }

    private static void add(Map<Path, List<ProjectFile>> index, Path key, ProjectFile file) {
        index.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(file);
    }
}
