package dev.safepool.lint.search;

import dev.safepool.lint.tree.Node;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** How much work each kind of search may do. Immutable. */
public final class Budgets {
    public static final Budgets USUAL = new Budgets(Map.of());

    private final Map<Limit, Integer> changed;

    private Budgets(Map<Limit, Integer> changed) {
        this.changed = changed;
    }

    public Budgets with(Limit limit, int allowed) {
        Map<Limit, Integer> all = new EnumMap<>(Limit.class);
        all.putAll(changed);
        all.put(limit, allowed);
        return new Budgets(all);
    }

    /** Throws a {@link SearchCut} if the work that has been done on the way to this place is over the limit. */
    public void check(Limit limit, int spent, Node place) {
        int allowed = changed.getOrDefault(limit, limit.usual);
        if (spent > allowed) {
            throw new SearchCut(new Cut(place, limit, String.format(Locale.ROOT, limit.reason, allowed)));
        }
    }

    @Override
    public String toString() {
        return changed.toString();
    }
}
