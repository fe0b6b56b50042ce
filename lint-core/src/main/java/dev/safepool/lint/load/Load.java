package dev.safepool.lint.load;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.tree.Node;
import java.util.Map;

/**
 * How much work a pool can be given.
 *
 * @param words what follows "it" in a message, such as "gets 3 tasks"; for an unknown load, why it is unknown
 * @param evidence the places that show it, each with a label
 */
public record Load(LoadLevel level, Bound backlog, String words, Map<Node, String> evidence) {
    static Load unknown(Node lostAt, String why, Map<Node, String> evidence) {
        return new Load(LoadLevel.UNKNOWN, new Bound.Unknown(lostAt), why, evidence);
    }

    static Load open(Node driver, String words, Map<Node, String> evidence) {
        return new Load(LoadLevel.OPEN, new Bound.Open(driver), words, evidence);
    }

    public boolean isFixed() {
        return level == LoadLevel.FIXED;
    }
}
