package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says which of many values are used at a place. */
public final class UseIndex<T> {
    private final Map<Node, List<UseSegment>> stretchesAt = new HashMap<>();
    private final Map<UseSegment, List<T>> owners = new HashMap<>();

    public void add(T owner, Uses uses) {
        for (UseSegment stretch : uses.stretches) {
            if (!owners.containsKey(stretch)) {
                stretch.uses
                        .soFar()
                        .forEach(use -> stretchesAt
                                .computeIfAbsent(use.node(), key -> new ArrayList<>(1))
                                .add(stretch));
            }
            owners.computeIfAbsent(stretch, key -> new ArrayList<>(1)).add(owner);
        }
    }

    public List<T> at(Node place) {
        List<UseSegment> stretches = stretchesAt.getOrDefault(place, List.of());
        return stretches.size() == 1
                ? owners.getOrDefault(stretches.get(0), List.of())
                : stretches.stream()
                        .flatMap(stretch -> owners.getOrDefault(stretch, List.of()).stream())
                        .distinct()
                        .toList();
    }
}
