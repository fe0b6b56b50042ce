package dev.safepool.lint.flow;

import dev.safepool.lint.search.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * All that is done with one value. Values that meet in a field share what follows it, and so share the answers about
 * that part: a registry of many pools with many users then costs their sum, and not their product.
 */
public final class Uses {
    final List<UseSegment> stretches;

    Uses(List<UseSegment> stretches) {
        this.stretches = stretches;
    }

    /** For a value that is not followed, but of which this much is known. */
    public static Uses of(List<Use> known) {
        return new Uses(List.of(new UseSegment(Search.complete(known), List.of())));
    }

    public Uses and(Uses others) {
        List<UseSegment> both = new ArrayList<>(stretches);
        both.addAll(others.stretches);
        return new Uses(both);
    }

    public Search<Use> all() {
        return Search.concat(stretches.stream().map(stretch -> stretch.uses).toList());
    }

    public Search<Use> ofKind(Use.Kind kind) {
        return gather(kind, uses -> uses.filter(use -> use.kind() == kind));
    }

    /** Asks the question of each part once. Its key must tell it from all others, and it may depend on nothing else. */
    public <R> Search<R> gather(Object key, Function<Search<Use>, Search<R>> question) {
        return Search.concat(
                stretches.stream().map(stretch -> stretch.answer(key, question)).toList());
    }
}
