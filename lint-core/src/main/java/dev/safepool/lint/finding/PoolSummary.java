package dev.safepool.lint.finding;

import dev.safepool.lint.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * One row of the inventory of pools, in words for a reader. Null stands for a value that is unknown.
 *
 * @param kind what makes the pool, such as {@code Executors.newFixedThreadPool}
 * @param owner who holds it, such as {@code field Orders.workers}
 * @param load what it is given, such as {@code gets 3 tasks, at start-up}
 */
public record PoolSummary(
        String name,
        Span span,
        String kind,
        @Nullable String threads,
        @Nullable String queue,
        @Nullable String policy,
        @Nullable String owner,
        @Nullable String load) {}
