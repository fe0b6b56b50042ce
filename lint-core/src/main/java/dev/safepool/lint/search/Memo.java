package dev.safepool.lint.search;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers that are kept only to save time, so any of them may be forgotten. For one thread. */
public final class Memo<K, V> {
    private Map<K, V> answers = new HashMap<>();

    public @Nullable V get(K question) {
        return answers.get(question);
    }

    public void put(K question, V answer) {
        answers.put(question, answer);
    }

    /** The work may itself ask this memo. */
    public V answer(K question, Function<K, V> work) {
        V answer = answers.get(question);
        if (answer == null) {
            answer = work.apply(question);
            answers.put(question, answer);
        }
        return answer;
    }

    void forget() {
        answers = new HashMap<>();
    }
}
