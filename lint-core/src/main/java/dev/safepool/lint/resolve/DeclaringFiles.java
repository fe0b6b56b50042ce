package dev.safepool.lint.resolve;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Proximity;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The files that declare a top-level type of one name, and which of them another file means by that name. */
final class DeclaringFiles {
    private final List<ProjectFile> files;
    private final BiFunction<SourceFile, String, Location> locator;
    private final Map<Path, List<ProjectFile>> bySourceRoot;
    private final Map<Location, Optional<ProjectFile>> seenFromLocation = new ConcurrentHashMap<>();

    /** The locator takes a file and its package. */
    DeclaringFiles(List<ProjectFile> files, BiFunction<SourceFile, String, Location> locator) {
        this.files = files;
        this.locator = locator;
        this.bySourceRoot = files.stream()
                .collect(Collectors.groupingBy(file -> locationOf(file).sourceRoot()));
    }

    /** Empty if nothing tells which one it is. */
    Optional<ProjectFile> seenFrom(SourceFile asker, String askersPackage) {
        Location location = locator.apply(asker, askersPackage);
        List<ProjectFile> underSameRoot = bySourceRoot.getOrDefault(location.sourceRoot(), List.of());
        for (ProjectFile file : underSameRoot) {
            if (underSameRoot.size() == 1 || file.source().path().equals(asker.path())) {
                return Optional.of(file);
            }
        }
        return seenFromLocation.computeIfAbsent(
                location,
                key -> underSameRoot.isEmpty() ? choose(asker.module(), location) : nearest(location, underSameRoot));
    }

    private Optional<ProjectFile> choose(BuildModule module, Location asker) {
        Map<Path, List<ProjectFile>> byModule = files.stream()
                .collect(Collectors.groupingBy(file -> file.source().module().folder()));
        List<ProjectFile> own = module.equals(BuildModule.NONE) ? files : byModule.get(module.folder());
        if (own != null) {
            return nearest(asker, own);
        }
        List<Path> declaring =
                module.sees().stream().filter(byModule::containsKey).toList();
        if (declaring.isEmpty()) {
            // The other builds of a run must not take from this one what it would know if it were checked alone.
            List<ProjectFile> inBuild = files.stream()
                    .filter(file -> file.source().module().build().equals(module.build()))
                    .toList();
            return inBuild.size() == 1 ? Optional.of(inBuild.get(0)) : Optional.empty();
        }
        // A module that patches a class of its dependency comes before it. Any other order is an accident.
        List<ProjectFile> first = Objects.requireNonNull(byModule.get(declaring.get(0)));
        boolean hidesTheRest =
                first.get(0).source().module().sees().containsAll(declaring.subList(1, declaring.size()));
        return hidesTheRest ? nearest(asker, first) : Optional.empty();
    }

    private Optional<ProjectFile> nearest(Location asker, List<ProjectFile> candidates) {
        return Proximity.nearest(
                asker.folder(), candidates, file -> locationOf(file).folder());
    }

    private Location locationOf(ProjectFile file) {
        return locator.apply(file.source(), file.packageName());
    }
}
