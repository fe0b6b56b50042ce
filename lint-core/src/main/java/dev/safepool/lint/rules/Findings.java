package dev.safepool.lint.rules;

import dev.safepool.lint.search.Cut;
import dev.safepool.lint.search.SearchCut;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one rule has found, and the places that it could not judge because a search was cut. */
public final class Findings {
    private final List<Violation> violations = new ArrayList<>();
    private final Map<Node, Cut> unjudged = new LinkedHashMap<>();

    void add(Violation violation) {
        violations.add(violation);
    }

    /** Judges one pool or call. What the judgement has added by the time that it is cut stands. */
    void examine(Node subject, Runnable judgement) {
        try {
            judgement.run();
        } catch (SearchCut stopped) {
            unjudged.putIfAbsent(subject, stopped.cut());
        }
    }

    public List<Violation> violations() {
        return Collections.unmodifiableList(violations);
    }

    public Map<Node, Cut> unjudged() {
        return Collections.unmodifiableMap(unjudged);
    }
}
