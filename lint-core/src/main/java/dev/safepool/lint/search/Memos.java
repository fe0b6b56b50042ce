package dev.safepool.lint.search;

import java.util.ArrayList;
import java.util.List;

/** All the memos of one model. They hold on to syntax trees, and a large project's would not all fit in memory. */
public final class Memos {
    private final List<Memo<?, ?>> all = new ArrayList<>();

    /** For a part of the model that lasts as long as the whole. */
    public <K, V> Memo<K, V> add() {
        Memo<K, V> memo = new Memo<>();
        all.add(memo);
        return memo;
    }

    public void forget() {
        all.forEach(Memo::forget);
    }
}
