package dev.safepool.lint.model;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.tree.Node;
import java.util.Map;
import java.util.OptionalInt;

/**
 * How much work a pool can be given.
 *
 * @param words such as "gets 3 tasks, at start-up"; for an unknown load, why it is unknown
 * @param evidence the places that show it, each with a label
 * @param mostTasks how many tasks it can hold at once, where that is a known number
 */
public record Load(LoadLevel level, String words, Map<Node, String> evidence, OptionalInt mostTasks) {
    Load(LoadLevel level, String words, Map<Node, String> evidence) {
        this(level, words, evidence, OptionalInt.empty());
    }

    static Load unknown(String why) {
        return new Load(LoadLevel.UNKNOWN, why, Map.of());
    }
}
