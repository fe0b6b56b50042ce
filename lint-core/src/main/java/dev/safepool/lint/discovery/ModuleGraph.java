package dev.safepool.lint.discovery;

import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.launch.Requirement.Use;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Coordinates;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Works out from what each module requires which others it sees, whether a build tool or its pom told us. */
final class ModuleGraph {
    record Member(Path folder, Coordinates coordinates, OptionalInt release, List<Requirement> requirements) {
        static Member of(ModuleDescription module) {
            return new Member(
                    Path.of(module.folder),
                    new Coordinates(module.group, module.artifact, module.version),
                    BuildValues.firstRelease(Stream.of(module.release)),
                    module.requirements);
        }
    }

    /** A requirement that a module of the run meets. */
    private record Link(Member target, Requirement requirement) {}

    private record Reached(Member module, List<String> exclusions) {}

    private final Map<Path, Member> byFolder = new HashMap<>();
    private final ArtifactIndex<Member> index = new ArtifactIndex<>();
    private final Map<Path, List<Link>> links = new HashMap<>();

    /** Of several in one folder, the first counts. */
    ModuleGraph(List<Member> members) {
        for (Member member : members) {
            if (byFolder.putIfAbsent(member.folder(), member) == null) {
                index.add(member.coordinates(), member.folder(), member);
            }
        }
    }

    Optional<BuildModule> moduleAt(Path folder, String name, Path build) {
        return Optional.ofNullable(byFolder.get(folder))
                .map(member -> new BuildModule(
                        name,
                        folder,
                        build,
                        classPathOf(member, Use.COMPILE, Use.USERS_COMPILE),
                        classPathOf(member, Use.RUN, Use.USERS_RUN),
                        member.release(),
                        librariesOf(member)));
    }

    private List<Coordinates> librariesOf(Member member) {
        List<Requirement> libraries = new ArrayList<>(member.requirements());
        libraries.removeIf(each -> Collections.disjoint(each.uses, Set.of(Use.COMPILE, Use.RUN, Use.VERSIONS)));
        Set<Path> seen = new HashSet<>(Set.of(member.folder()));
        Deque<Link> waiting = new ArrayDeque<>(linksOf(member));
        while (!waiting.isEmpty()) {
            Link link = waiting.remove();
            if (givesVersions(link.requirement()) && seen.add(link.target().folder())) {
                link.target().requirements().stream()
                        .filter(ModuleGraph::givesVersions)
                        .forEach(libraries::add);
                waiting.addAll(linksOf(link.target()));
            }
        }
        return libraries.stream().map(ModuleGraph::coordinatesOf).distinct().toList();
    }

    /** Breadth first, since the exclusions on the shortest path to a dependency are the ones that Maven heeds. */
    private List<Path> classPathOf(Member member, Use direct, Use handedOn) {
        Set<Path> decided = new HashSet<>(Set.of(member.folder()));
        Deque<Reached> waiting = new ArrayDeque<>();
        for (Link link : linksOf(member)) {
            // A module's own word on a dependency stands, even if that word is "only for tests".
            decided.add(link.target().folder());
            if (link.requirement().uses.contains(direct)) {
                waiting.add(new Reached(link.target(), link.requirement().exclusions));
            }
        }
        Set<Path> folders = new LinkedHashSet<>();
        while (!waiting.isEmpty()) {
            Reached from = waiting.remove();
            folders.add(from.module().folder());
            for (Link link : linksOf(from.module())) {
                Requirement next = link.requirement();
                if (next.uses.contains(handedOn)
                        && !next.isExcludedBy(from.exclusions())
                        && decided.add(link.target().folder())) {
                    List<String> exclusions = new ArrayList<>(from.exclusions());
                    exclusions.addAll(next.exclusions);
                    waiting.add(new Reached(link.target(), exclusions));
                }
            }
        }
        folders.remove(member.folder());
        return List.copyOf(folders);
    }

    private List<Link> linksOf(Member member) {
        return links.computeIfAbsent(
                member.folder(),
                folder -> member.requirements().stream()
                        .flatMap(each ->
                                index.find(coordinatesOf(each), folder).map(target -> new Link(target, each)).stream())
                        .toList());
    }

    private static boolean givesVersions(Requirement requirement) {
        return requirement.uses.contains(Use.VERSIONS);
    }

    private static Coordinates coordinatesOf(Requirement requirement) {
        return new Coordinates(requirement.group, requirement.artifact, requirement.version);
    }
}
