package dev.safepool.lint.rules;

import dev.safepool.lint.model.Pool;
import dev.safepool.lint.search.Cut;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What one rule has found, and the places that it could not judge because a search was cut.
 *
 * <p>Several threads can run one rule, each with a model of its own. All meet the same subjects in the same order, and
 * each judges only its share of them, so their results merge into what one thread would have found.
 */
public final class Findings {
    /** What came of the subject that was met in this turn. */
    private record Verdict(int turn, Node subject, List<Violation> violations, Optional<Cut> cut) {}

    private final Predicate<Node> isInShare;
    private final List<Verdict> verdicts = new ArrayList<>();
    private @Nullable List<Violation> current;
    private int turns;

    public Findings(Predicate<Node> isInShare) {
        this.isInShare = isInShare;
    }

    public static Findings merge(List<Findings> shares) {
        Findings all = new Findings(subject -> true);
        shares.forEach(share -> all.verdicts.addAll(share.verdicts));
        all.verdicts.sort(Comparator.comparingInt(Verdict::turn));
        return all;
    }

    void add(Violation violation) {
        if (current != null) {
            current.add(violation);
        } else {
            examine(violation.node(), () -> add(violation));
        }
    }

    /** All views of a pool fall to the thread that has its creation, since they share most of their work. */
    void examine(Pool pool, Runnable judgement) {
        examine(pool.holder(), pool.creation().node(), judgement);
    }

    /** Judges one pool or call. What the judgement has added by the time that it is cut stands. */
    void examine(Node subject, Runnable judgement) {
        examine(subject, subject, judgement);
    }

    private void examine(Node subject, Node sharedBy, Runnable judgement) {
        int turn = turns++;
        if (isInShare.test(sharedBy)) {
            Search<Violation> found = Search.run(violations -> {
                current = violations;
                judgement.run();
            });
            current = null;
            found.soFar().forEach(violation -> violation.foundIn(subject));
            if (found.cut().isPresent() || !found.isEmpty()) {
                verdicts.add(new Verdict(turn, subject, found.soFar(), found.cut()));
            }
        }
    }

    /** The violations at each place, in the order in which they were found. */
    public Collection<List<Violation>> byPlace() {
        // By span, since each thread has its own nodes for what a framework does unwritten.
        return verdicts.stream()
                .flatMap(verdict -> verdict.violations.stream())
                .collect(Collectors.groupingBy(
                        violation -> Violation.spanOf(violation.node()), LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    public Map<Node, Cut> unjudged() {
        Map<Node, Cut> cuts = new LinkedHashMap<>();
        verdicts.forEach(verdict -> verdict.cut.ifPresent(cut -> cuts.putIfAbsent(verdict.subject, cut)));
        return cuts;
    }
}
