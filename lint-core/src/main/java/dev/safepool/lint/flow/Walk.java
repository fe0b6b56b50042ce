package dev.safepool.lint.flow;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one traversal of callers or callees. It goes nearest first and no further than its questions need, meets code once for
 * each call of its routine, and throws a {@code SearchCut} when its budget is spent. {@link CallGraph} supplies the edges.
 */
public final class Walk {
    private record Visit(Node code, @Nullable Node call) {}

    private final Budgets budgets;
    private final Limit limit;
    private final Function<Value, List<Value>> onward;
    private final List<Value> met = new ArrayList<>();
    private final Set<Visit> visits = new HashSet<>();
    private final Set<Node> code = new HashSet<>();
    private final Map<Value, Value> cameFrom = new HashMap<>();

    /** What was met before this place has been followed. */
    private int followed;

    Walk(Budgets budgets, Limit limit, List<Value> starts, Function<Value, List<Value>> onward) {
        this.budgets = budgets;
        this.limit = limit;
        this.onward = onward;
        starts.forEach(this::meet);
    }

    public Optional<Value> nearest(Predicate<Value> test) {
        for (int next = 0; ; next++) {
            while (next == met.size()) {
                if (!advance()) {
                    return Optional.empty();
                }
            }
            budgets.check(limit, next, met.get(next).node());
            if (test.test(met.get(next))) {
                return Optional.of(met.get(next));
            }
        }
    }

    public boolean any(Predicate<Value> test) {
        return nearest(test).isPresent();
    }

    public Search<Value> all() {
        return Search.run(found -> nearest(step -> !found.add(step)));
    }

    /** As {@link #all}, but each step is followed by those that it leads to. */
    Search<Value> depthFirst() {
        Search<Value> all = all();
        Map<@Nullable Value, List<Value>> next = new HashMap<>();
        all.soFar()
                .forEach(step -> next.computeIfAbsent(cameFrom.get(step), from -> new ArrayList<>())
                        .add(0, step));
        return Search.run(found -> {
            List<Value> pending = new ArrayList<>(next.getOrDefault(null, List.of()));
            while (!pending.isEmpty()) {
                found.add(pending.remove(pending.size() - 1));
                pending.addAll(next.getOrDefault(found.get(found.size() - 1), List.of()));
            }
            all.requireComplete();
        });
    }

    /** From a start to this step, both included. */
    public List<Value> wayTo(Value step) {
        List<Value> way = new ArrayList<>();
        for (Value earlier = step; earlier != null; earlier = cameFrom.get(earlier)) {
            way.add(0, earlier);
        }
        return way;
    }

    boolean isWhole() {
        return followed == met.size();
    }

    boolean hasMet(Node node) {
        return code.contains(node);
    }

    /** Follows one more step, and returns false if there is none. */
    boolean advance() {
        if (isWhole()) {
            return false;
        }
        Value step = met.get(followed);
        budgets.check(limit, followed, step.node());
        for (Value next : onward.apply(step)) {
            if (meet(next)) {
                cameFrom.put(next, step);
            }
        }
        followed++;
        return true;
    }

    @CanIgnoreReturnValue
    private boolean meet(Value step) {
        code.add(step.node());
        return visits.add(new Visit(step.node(), step.frame().call())) && met.add(step);
    }
}
