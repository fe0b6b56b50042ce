package dev.safepool.lint.report;

import dev.safepool.lint.finding.Severity;

/** The colours of a terminal. */
enum AnsiColour {
    BOLD("1"),
    RED("1;31"),
    GREEN("1;32"),
    YELLOW("1;33"),
    BLUE("1;34"),
    CYAN("1;36"),
    ADDED("32");

    private final String code;

    AnsiColour(String code) {
        this.code = code;
    }

    static AnsiColour of(Severity severity) {
        return switch (severity) {
            case ERROR -> RED;
            case WARNING -> YELLOW;
            case NOTE -> CYAN;
        };
    }

    String on(String text, Presentation presentation) {
        return presentation.colour() ? "\033[" + code + "m" + text + "\033[0m" : text;
    }
}
