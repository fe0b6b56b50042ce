package dev.safepool.lint.discovery;

import dev.safepool.lint.discovery.Pom.Requirement;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Coordinates;
import dev.safepool.lint.source.Proximity;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.model.Parent;

/** Relates the poms of a run to one another. It asks no repository, so it knows only the poms that are on disk. */
final class MavenModules {
    /** A dependency on a module of the run. */
    private record ModuleDependency(Pom target, Requirement requirement) {}

    private record Reached(Pom pom, List<Coordinates> exclusions) {}

    private static final Set<String> COMPILED_AGAINST = Set.of("", "compile", "provided", "system");
    private static final Set<String> HANDED_ON = Set.of("", "compile");

    private final Function<Path, Optional<PomFile>> reader;
    private final Map<String, List<PomFile>> filesByArtifact = new HashMap<>();
    private final Map<Path, Pom> pomsByFolder = new HashMap<>();
    private final Map<String, List<Pom>> pomsByArtifact = new HashMap<>();
    private final Map<Pom, List<Requirement>> requirements = new HashMap<>();
    private final Map<Pom, List<ModuleDependency>> links = new HashMap<>();

    /** Takes in these poms and the modules that they list. What Maven has loaded outranks what is read here. */
    MavenModules(Collection<Path> paths, List<LoadedPom> loaded, Function<Path, Optional<PomFile>> reader) {
        this.reader = reader;
        List<PomFile> files = withTheirModules(paths);
        files.forEach(file -> filesByArtifact
                .computeIfAbsent(Objects.toString(file.model().getArtifactId(), ""), key -> new ArrayList<>())
                .add(file));
        loaded.forEach(pom -> add(new Pom(pom)));
        files.forEach(file -> add(new Pom(lineageOf(file))));
    }

    Optional<BuildModule> moduleAt(Path folder, String name, Path build) {
        return Optional.ofNullable(pomsByFolder.get(folder))
                .map(pom -> new BuildModule(
                        name,
                        folder,
                        build,
                        classPathOf(pom, Set.of()),
                        classPathOf(pom, Set.of("runtime")),
                        pom.release(),
                        librariesOf(pom)));
    }

    private List<PomFile> withTheirModules(Collection<Path> paths) {
        List<PomFile> files = new ArrayList<>();
        Set<Path> seen = new HashSet<>(paths);
        Deque<Path> waiting = new ArrayDeque<>(paths);
        while (!waiting.isEmpty()) {
            reader.apply(waiting.remove()).ifPresent(file -> {
                files.add(file);
                file.modules().stream().filter(seen::add).forEach(waiting::add);
            });
        }
        return files;
    }

    private void add(Pom pom) {
        if (pomsByFolder.putIfAbsent(pom.folder(), pom) == null) {
            pomsByArtifact
                    .computeIfAbsent(pom.coordinates().artifact(), key -> new ArrayList<>())
                    .add(pom);
        }
    }

    private List<PomFile> lineageOf(PomFile file) {
        Set<PomFile> lineage = new LinkedHashSet<>();
        Optional<PomFile> next = Optional.of(file);
        while (next.isPresent() && lineage.add(next.get())) {
            next = parentOf(next.get());
        }
        return List.copyOf(lineage);
    }

    /** Maven looks at the relative path, and among the modules of the build. */
    private Optional<PomFile> parentOf(PomFile child) {
        Parent parent = child.model().getParent();
        if (parent == null) {
            return Optional.empty();
        }
        List<PomFile> elsewhere = filesByArtifact.getOrDefault(parent.getArtifactId(), List.of());
        return child.pomAt(Objects.toString(parent.getRelativePath(), ""))
                .flatMap(reader)
                .filter(file -> isNamedBy(parent, file))
                .or(() -> Proximity.nearest(
                        child.folder(),
                        elsewhere.stream()
                                .filter(file -> isNamedBy(parent, file))
                                .toList(),
                        PomFile::folder));
    }

    private static boolean isNamedBy(Parent parent, PomFile file) {
        Coordinates own = new Pom(List.of(file)).coordinates();
        // Since model 4.1.0, a parent without coordinates is the pom at its path.
        return parent.getArtifactId() == null
                || (own.artifact().equals(parent.getArtifactId())
                        && (own.group().isEmpty() || own.group().equals(parent.getGroupId()))
                        && mayBeSame(own.version(), Objects.toString(parent.getVersion(), "")));
    }

    /** A dependency on another version of a module means a jar from a repository, not these sources. */
    private Optional<Pom> find(Coordinates wanted, Pom from) {
        List<Pom> matching = pomsByArtifact.getOrDefault(wanted.artifact(), List.of()).stream()
                .filter(pom -> pom.coordinates().group().equals(wanted.group())
                        && mayBeSame(pom.coordinates().version(), wanted.version()))
                .toList();
        return Proximity.nearest(from.folder(), matching, Pom::folder);
    }

    private static boolean mayBeSame(String version, String wanted) {
        boolean open = wanted.isEmpty() || wanted.contains("$") || wanted.startsWith("[") || wanted.startsWith("(");
        return open || version.isEmpty() || version.equals(wanted);
    }

    /** The pom itself, then the BOMs of this run that it imports, directly or not. */
    private List<Pom> withItsBoms(Pom pom) {
        List<Pom> all = new ArrayList<>(List.of(pom));
        for (int i = 0; i < all.size(); i++) {
            Pom importer = all.get(i);
            for (Coordinates bom : importer.importedBoms()) {
                find(bom, importer).filter(found -> !all.contains(found)).ifPresent(all::add);
            }
        }
        return all;
    }

    private List<Requirement> requirementsOf(Pom pom) {
        return requirements.computeIfAbsent(pom, key -> {
            List<Pom> managers = withItsBoms(pom);
            return pom.dependencies().stream()
                    .map(dependency -> managed(dependency, managers))
                    .toList();
        });
    }

    private static Requirement managed(Requirement dependency, List<Pom> managers) {
        for (Pom manager : managers) {
            Optional<Requirement> entry = manager.managementOf(dependency.target());
            if (entry.isPresent()) {
                return dependency.managedBy(entry.get());
            }
        }
        return dependency;
    }

    private List<Coordinates> librariesOf(Pom pom) {
        return Stream.concat(
                        requirementsOf(pom).stream()
                                .filter(requirement -> !requirement.scope().equals("test"))
                                .map(Requirement::target),
                        withItsBoms(pom).stream()
                                .flatMap(each -> Stream.concat(each.importedBoms().stream(), each.parents().stream())))
                .distinct()
                .toList();
    }

    private List<ModuleDependency> linksOf(Pom pom) {
        return links.computeIfAbsent(
                pom,
                key -> requirementsOf(pom).stream()
                        .flatMap(
                                requirement -> find(requirement.target(), pom)
                                        .map(target -> new ModuleDependency(target, requirement))
                                        .stream())
                        .toList());
    }

    /** Breadth first, since the exclusions on the shortest path to a dependency are the ones that Maven heeds. */
    private List<Path> classPathOf(Pom pom, Set<String> moreScopes) {
        Set<Pom> decided = new HashSet<>(Set.of(pom));
        Deque<Reached> waiting = new ArrayDeque<>();
        for (ModuleDependency link : linksOf(pom)) {
            // A module's own word on a dependency stands, even if that word is "only for tests".
            decided.add(link.target());
            if (COMPILED_AGAINST.contains(link.requirement().scope())
                    || moreScopes.contains(link.requirement().scope())) {
                waiting.add(new Reached(link.target(), link.requirement().exclusions()));
            }
        }
        Set<Path> folders = new LinkedHashSet<>();
        while (!waiting.isEmpty()) {
            Reached from = waiting.remove();
            folders.add(from.pom().folder());
            for (ModuleDependency link : linksOf(from.pom())) {
                if (isHandedOn(link.requirement(), from.exclusions(), moreScopes) && decided.add(link.target())) {
                    List<Coordinates> exclusions = new ArrayList<>(from.exclusions());
                    exclusions.addAll(link.requirement().exclusions());
                    waiting.add(new Reached(link.target(), exclusions));
                }
            }
        }
        folders.remove(pom.folder());
        return List.copyOf(folders);
    }

    private static boolean isHandedOn(Requirement requirement, List<Coordinates> exclusions, Set<String> moreScopes) {
        return (HANDED_ON.contains(requirement.scope()) || moreScopes.contains(requirement.scope()))
                && !requirement.optional()
                && !excludes(exclusions, requirement.target());
    }

    private static boolean excludes(List<Coordinates> exclusions, Coordinates target) {
        return exclusions.stream()
                .anyMatch(excluded ->
                        covers(excluded.group(), target.group()) && covers(excluded.artifact(), target.artifact()));
    }

    private static boolean covers(String pattern, String name) {
        return pattern.equals("*") || pattern.equals(name);
    }
}
