package dev.safepool.lint.options;

import java.util.List;
import java.util.Map;

/** How a front end spells things, so that messages use the words that the user types. */
public interface InvocationSyntax {
    /** Such as {@code --fail-on}. */
    String name(Option option);

    /** The line that runs a command with this run's options and these flags, ready to paste into a shell. */
    default String line(Command command, List<Option> flags) {
        return line(command, flags, List.of());
    }

    /** The same line, for these paths in place of this run's, if there are any. */
    String line(Command command, List<Option> flags, List<String> paths);

    /** The line that runs a command with these settings alone, and so holds on another machine too. */
    String portableLine(Command command, Map<Option, String> settings);

    /** Whether a suggested line repeats the option. It is meant to do the work, not to show it again. */
    static boolean carriesOver(Option option) {
        return option != Option.DIFF && option != Option.OUTPUT;
    }

    /** A word as a POSIX shell needs it. */
    static String quoted(String word) {
        return word.matches("[\\p{L}\\p{N}_./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
