package dev.safepool.lint.spring;

import dev.safepool.lint.finding.Edit;
import java.util.List;
import java.util.stream.Stream;

/**
 * A change to a configuration file.
 *
 * @param shown the settings that it writes, and nothing that stands around them
 */
record ConfigEdit(List<Edit> edits, String shown) {
    static final ConfigEdit NONE = new ConfigEdit(List.of(), "");

    static ConfigEdit of(int start, int end, String replacement, String shown) {
        return new ConfigEdit(List.of(new Edit(start, end, replacement)), shown);
    }

    ConfigEdit and(ConfigEdit other) {
        return new ConfigEdit(
                Stream.concat(edits.stream(), other.edits.stream()).toList(), (shown + "\n" + other.shown).strip());
    }
}
