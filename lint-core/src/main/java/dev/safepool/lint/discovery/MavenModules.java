package dev.safepool.lint.discovery;

import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.source.Coordinates;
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
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Parent;

/**
 * Relates the poms of a run to one another, for the analysis and for fixes. It asks no repository, so it knows only
 * the poms that are on disk.
 */
public final class MavenModules {
    private final Function<Path, Optional<PomFile>> reader;
    private final ArtifactIndex<PomFile> possibleParents = new ArtifactIndex<>();
    private final ArtifactIndex<Pom> index = new ArtifactIndex<>();
    private final Map<PomFile, Pom> resolved = new HashMap<>();
    private final List<Pom> all;

    /** Takes in these poms and the modules that they list. */
    MavenModules(Collection<Path> paths, Function<Path, Optional<PomFile>> reader) {
        this.reader = reader;
        List<PomFile> files = withTheirModules(paths);
        files.forEach(file -> possibleParents.add(new Pom(List.of(file)).coordinates(), file.folder(), file));
        this.all = files.stream().map(this::resolve).toList();
        all.forEach(pom -> index.add(pom.coordinates(), pom.folder(), pom));
    }

    /** Empty if the file is no pom that Maven could read. */
    public Optional<Pom> at(Path path) {
        return reader.apply(path).map(this::resolve);
    }

    /** The pom, then its parents. */
    public List<Pom> lineageOf(Pom pom) {
        return pom.lineage().stream().map(this::resolve).toList();
    }

    /** The module among these that one of the pom's dependencies means. */
    public Optional<Pom> moduleFor(Dependency dependency, Pom user, Set<Pom> among) {
        return index.find(user.declaration(dependency).target(), user.folder(), among::contains);
    }

    /** The pom itself, then the BOMs of this run that it imports, directly or not. */
    public List<Pom> withItsBoms(Pom pom) {
        List<Pom> found = new ArrayList<>(List.of(pom));
        for (int i = 0; i < found.size(); i++) {
            Pom importer = found.get(i);
            for (Coordinates bom : importer.importedBoms()) {
                index.find(bom, importer.folder())
                        .filter(each -> !found.contains(each))
                        .ifPresent(found::add);
            }
        }
        return found;
    }

    List<ModuleGraph.Member> membersOutside(Set<Path> folders) {
        return all.stream()
                .filter(pom -> !folders.contains(pom.folder()))
                .map(this::member)
                .toList();
    }

    private ModuleGraph.Member member(Pom pom) {
        List<Pom> managers = withItsBoms(pom);
        Stream<Requirement> dependencies = pom.dependencies().stream()
                .map(dependency -> managed(dependency, managers).toRequirement());
        Stream<Requirement> versions = Stream.concat(pom.importedBoms().stream(), pom.parents().stream())
                .map(each -> Requirement.of(
                        each.group(), each.artifact(), each.version(), Set.of(Requirement.Use.VERSIONS)));
        return new ModuleGraph.Member(
                pom.folder(),
                pom.coordinates(),
                pom.release(),
                Stream.concat(dependencies, versions).toList());
    }

    private static Pom.Declaration managed(Pom.Declaration dependency, List<Pom> managers) {
        return managers.stream()
                .flatMap(manager -> manager.managementOf(dependency.target()).stream())
                .findFirst()
                .map(dependency::managedBy)
                .orElse(dependency);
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

    private Pom resolve(PomFile file) {
        return resolved.computeIfAbsent(file, key -> {
            Set<PomFile> lineage = new LinkedHashSet<>();
            Optional<PomFile> next = Optional.of(file);
            while (next.isPresent() && lineage.add(next.get())) {
                next = parentOf(next.get());
            }
            return new Pom(List.copyOf(lineage));
        });
    }

    /** Empty if Maven would take the parent from the reactor or a repository. */
    public Optional<Pom> parentAtItsPath(Pom pom) {
        return parentAtItsPath(pom.file()).map(this::resolve);
    }

    private Optional<PomFile> parentAtItsPath(PomFile child) {
        // Since model 4.1.0, a parent without coordinates is the pom at its path.
        return Optional.ofNullable(child.model().getParent())
                .flatMap(parent -> child.pomAt(Objects.toString(parent.getRelativePath(), ""))
                        .flatMap(reader)
                        .filter(file -> parent.getArtifactId() == null
                                || ArtifactIndex.mayBeSame(
                                        new Pom(List.of(file)).coordinates(), coordinatesOf(parent))));
    }

    private Optional<PomFile> parentOf(PomFile child) {
        return parentAtItsPath(child)
                .or(() -> Optional.ofNullable(child.model().getParent())
                        .flatMap(parent -> possibleParents.find(coordinatesOf(parent), child.folder())));
    }

    private static Coordinates coordinatesOf(Parent parent) {
        return new Coordinates(
                Objects.toString(parent.getGroupId(), ""),
                Objects.toString(parent.getArtifactId(), ""),
                Objects.toString(parent.getVersion(), ""));
    }
}
