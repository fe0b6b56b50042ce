package dev.safepool.lint.options;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The commands of the jar, which are also the goals and tasks of the plugins. */
public enum Command {
    CHECK("Report misused thread pools."),
    FIX("Replace risky pools with bounded ones."),
    BASELINE("Record today's findings, so that check reports only new ones."),
    EXPLAIN("Show how a rule's fault fails in production, or list the rules.");

    private final String description;

    Command(String description) {
        this.description = description;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String description() {
        return description;
    }

    public List<Option> options() {
        return Arrays.stream(Option.values())
                .filter(option -> option.belongsTo(this))
                .toList();
    }
}
