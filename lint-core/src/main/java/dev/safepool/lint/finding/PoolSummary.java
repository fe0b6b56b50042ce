package dev.safepool.lint.finding;

import dev.safepool.lint.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the inventory of pools, in words for a reader. Null stands for a value that is unknown.
 *
 * @param name what messages call it: its variable, if it has one
 * @param kind what makes the pool, such as {@code Executors.newFixedThreadPool}
 * @param owner who holds it, such as {@code field Orders.workers}
 * @param load what it is given, such as {@code gets 3 tasks, at start-up}, or why that is unknown
 * @param threadName how the names of its threads start, with a star for a part that varies
 * @param findings those about this pool, wherever they stand, with the suppressed ones and those of {@link FactoryCall}s
 */
public record PoolSummary(
        String name,
        Span span,
        String kind,
        @Nullable String threads,
        @Nullable String queue,
        @Nullable String policy,
        @Nullable String owner,
        String load,
        LoadLevel loadLevel,
        @Nullable String threadName,
        List<Finding> findings,
        @Nullable Measurement measured) {
    public PoolSummary with(List<Finding> about) {
        return new PoolSummary(
                name, span, kind, threads, queue, policy, owner, load, loadLevel, threadName, about, measured);
    }

    public PoolSummary with(Measurement seen) {
        return new PoolSummary(
                name, span, kind, threads, queue, policy, owner, load, loadLevel, threadName, findings, seen);
    }
}
