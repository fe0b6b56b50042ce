package dev.safepool.lint.model;

import dev.safepool.lint.search.Search;
import java.util.List;

/** A framework that makes pools which no code shows, configures the project's own, and gives both work. */
public interface Container {
    Container NONE = new Container() {};

    /** Those that it makes itself. */
    default List<Pool> pools() {
        return List.of();
    }

    /** Each different way in which it may configure the pool. Empty if the code alone decides. */
    default List<Setup> setupsOf(Pool pool) {
        return List.of();
    }

    default Search<Submission> submissionsTo(Pool pool) {
        return Search.complete(List.of());
    }
}
