package dev.safepool.lint.discovery;

import dev.safepool.lint.source.Coordinates;
import dev.safepool.lint.source.Proximity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the module of a run that some coordinates mean. */
final class ArtifactIndex<T> {
    private record Entry<T>(Coordinates coordinates, Path folder, T module) {}

    /** A property that is not known, a range, or whatever is newest. */
    private static final Pattern OPEN = Pattern.compile(".*\\$.*|[\\[(].*|LATEST");

    private final Map<String, List<Entry<T>>> byArtifact = new HashMap<>();

    void add(Coordinates coordinates, Path folder, T module) {
        byArtifact
                .computeIfAbsent(coordinates.artifact(), key -> new ArrayList<>())
                .add(new Entry<>(coordinates, folder, module));
    }

    /** Another version of a module means a jar from a repository, not these sources. */
    Optional<T> find(Coordinates wanted, Path from) {
        return find(wanted, from, module -> true);
    }

    Optional<T> find(Coordinates wanted, Path from, Predicate<T> counts) {
        List<Entry<T>> matching = byArtifact.getOrDefault(wanted.artifact(), List.of()).stream()
                .filter(entry -> counts.test(entry.module()) && mayBeSame(entry.coordinates(), wanted))
                .toList();
        return Proximity.nearest(from, matching, Entry::folder).map(Entry::module);
    }

    static boolean mayBeSame(Coordinates own, Coordinates wanted) {
        return own.artifact().equals(wanted.artifact())
                && mayBeSame(own.group(), wanted.group())
                && mayBeSame(own.version(), wanted.version());
    }

    private static boolean mayBeSame(String own, String wanted) {
        boolean open = wanted.isEmpty() || OPEN.matcher(wanted).matches();
        return open || own.isEmpty() || own.equals(wanted);
    }
}
