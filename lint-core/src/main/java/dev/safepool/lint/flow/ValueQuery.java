package dev.safepool.lint.flow;

import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.search.Limit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The work on one question about a value, the questions that it raises included. It remembers answers only until the
 * question is over, so that no answer, and no cut, depends on what was asked before.
 */
final class ValueQuery {
    private final Budgets budgets;
    private Map<Value, List<Origin>> origins = new HashMap<>();
    private Map<Value, Quantity> numbers = new HashMap<>();
    private int steps;
    private int depth;

    ValueQuery(Budgets budgets) {
        this.budgets = budgets;
    }

    /** A value that depends on itself is unknown where it comes round. */
    List<Origin> origins(Value value, Value unknown, Supplier<List<Origin>> work) {
        return answer(origins, value, List.of(Origin.always(unknown)), work);
    }

    Quantity number(Value value, Supplier<Quantity> work) {
        return answer(numbers, value, Quantity.UNKNOWN, work);
    }

    private <T> T answer(Map<Value, T> known, Value value, T whileUnderWay, Supplier<T> work) {
        T answer = known.putIfAbsent(value, whileUnderWay);
        if (answer != null) {
            return answer;
        }
        depth++;
        try {
            budgets.check(Limit.VALUE_STEPS, ++steps, value.node());
            budgets.check(Limit.VALUE_DEPTH, depth, value.node());
            answer = work.get();
            known.put(value, answer);
            return answer;
        } finally {
            if (--depth == 0) {
                steps = 0;
                origins = new HashMap<>();
                numbers = new HashMap<>();
            }
        }
    }
}
