package dev.safepool.lint.writing;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Parent;

/** The poms that one module is built with, and how they relate. Only these are ever edited. */
final class MavenBuild {
    private final Map<Path, WrittenPom> byPath = new LinkedHashMap<>();
    private final Map<String, List<WrittenPom>> byArtifact = new HashMap<>();

    /** Reads the top pom with its modules, and then the module's own pom with its parents under the top folder. */
    MavenBuild(Path top, Path modulePom) {
        Deque<Path> pending = new ArrayDeque<>(List.of(top.resolve("pom.xml"), modulePom));
        while (!pending.isEmpty()) {
            Path path = pending.remove().normalize();
            if (!byPath.containsKey(path)) {
                WrittenPom.read(path).ifPresent(pom -> {
                    byPath.put(path, pom);
                    byArtifact
                            .computeIfAbsent(pom.artifact(), unused -> new ArrayList<>())
                            .add(pom);
                    pending.addAll(pom.file().modules());
                    Optional.ofNullable(pom.model().getParent())
                            .flatMap(parent -> pom.file().pomAt(parent.getRelativePath()))
                            .filter(parent -> parent.normalize().startsWith(top))
                            .ifPresent(pending::add);
                });
            }
        }
    }

    Collection<WrittenPom> poms() {
        return byPath.values();
    }

    Optional<WrittenPom> at(Path path) {
        return Optional.ofNullable(byPath.get(path));
    }

    /** The pom, then its parents. */
    List<WrittenPom> lineage(WrittenPom pom) {
        return closure(pom, child -> {
            Parent parent = child.model().getParent();
            return parent == null ? Stream.empty() : find(parent.getGroupId(), parent.getArtifactId()).stream();
        });
    }

    /** The pom, then the build's own BOMs that it imports. */
    List<WrittenPom> withBoms(WrittenPom pom) {
        return closure(pom, importer -> modulesAmong(importer.managed().stream().filter(MavenBuild::isImport)));
    }

    boolean dependsOn(WrittenPom user, WrittenPom used) {
        return closure(
                        user,
                        pom -> modulesAmong(lineage(pom).stream()
                                .flatMap(each -> each.dependencies().stream())
                                .filter(dependency -> !"test".equals(dependency.getScope()))))
                .contains(used);
    }

    /** Whether it is a library from outside the build. */
    boolean isLibrary(Dependency dependency) {
        return !isImport(dependency)
                && find(dependency.getGroupId(), dependency.getArtifactId()).isEmpty();
    }

    private static boolean isImport(Dependency dependency) {
        return "import".equals(dependency.getScope());
    }

    private Stream<WrittenPom> modulesAmong(Stream<Dependency> dependencies) {
        return dependencies.flatMap(each -> find(each.getGroupId(), each.getArtifactId()).stream());
    }

    /** A group that is written as a property is nearly always the build's own. */
    private Optional<WrittenPom> find(String group, String artifact) {
        return byArtifact.getOrDefault(artifact, List.of()).stream()
                .filter(pom -> group == null || group.startsWith("${") || group.equals(pom.group()))
                .findFirst();
    }

    private static List<WrittenPom> closure(WrittenPom start, Function<WrittenPom, Stream<WrittenPom>> next) {
        Set<WrittenPom> found = new LinkedHashSet<>();
        Deque<WrittenPom> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            WrittenPom pom = pending.remove();
            if (found.add(pom)) {
                next.apply(pom).forEach(pending::add);
            }
        }
        return List.copyOf(found);
    }
}
