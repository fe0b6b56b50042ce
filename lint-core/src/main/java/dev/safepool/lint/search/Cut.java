package dev.safepool.lint.search;

import dev.safepool.lint.tree.Node;

/** Where a search stopped early, and why. */
public record Cut(Node place, Limit limit, String reason) {
    /** Gives up the question that is being asked, since it needs what this search did not see. */
    @SuppressWarnings("DoNotCallSuggester") // Throwing is its purpose.
    public void abandon() {
        throw new SearchCut(this);
    }
}
