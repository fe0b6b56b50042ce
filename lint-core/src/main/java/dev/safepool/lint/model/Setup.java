package dev.safepool.lint.model;

import dev.safepool.lint.flow.Injection;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One way in which a {@link Container} configures a pool.
 *
 * @param injection what the code's own settings are worked out with
 * @param defaults what holds unless the code or a file says otherwise
 * @param bound what the container sets from a file, after the code has run
 * @param knowsBindings whether {@code defaults} and {@code bound} are all that the container sets
 */
public record Setup(
        Injection injection,
        Map<Setting, Value> defaults,
        Map<Setting, Value> bound,
        boolean knowsBindings,
        Grounds grounds) {

    /** Nothing but the code is taken into account. */
    static final Setup NONE = new Setup(Injection.NONE, Map.of(), Map.of(), false, Grounds.NONE);

    /** A place, with what it has to do with the pool. */
    public record Clue(Node place, String label) {}

    /**
     * What a reader needs to follow a verdict.
     *
     * @param sources the values that configuration supplies
     * @param clues why the container chose this pool
     * @param refusal what keeps the container from making the pool at all
     * @param doubt why other configuration may be in force, or the empty string
     * @param profiles those under which the setup holds; empty if it always does
     */
    public record Grounds(
            List<Node> sources, List<Clue> clues, Optional<Clue> refusal, String doubt, List<String> profiles) {
        public static final Grounds NONE = new Grounds(List.of(), List.of(), Optional.empty(), "", List.of());
    }

    public Setup with(Grounds other) {
        return new Setup(injection, defaults, bound, knowsBindings, other);
    }
}
