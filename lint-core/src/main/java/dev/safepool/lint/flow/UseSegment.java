package dev.safepool.lint.flow;

import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The uses of a value up to the variables in which it may meet others. */
final class UseSegment {
    /**
     * A value in such a variable.
     *
     * @param nesting how many containers deep it lies
     * @param kept whether it has been in a field
     */
    record Meeting(Variable variable, int nesting, boolean kept) {}

    final Search<Use> uses;
    final List<Meeting> meetings;
    private final Map<Object, Search<?>> answers = new HashMap<>();

    UseSegment(Search<Use> uses, List<Meeting> meetings) {
        this.uses = uses;
        this.meetings = meetings;
    }

    @SuppressWarnings("unchecked") // One key stands for one question.
    <R> Search<R> answer(Object key, Function<Search<Use>, Search<R>> question) {
        Search<?> known = answers.get(key);
        if (known == null) {
            known = question.apply(uses);
            answers.put(key, known);
        }
        return (Search<R>) known;
    }
}
