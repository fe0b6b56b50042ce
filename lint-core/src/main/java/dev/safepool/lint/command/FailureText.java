package dev.safepool.lint.command;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Collectors;

/** Words whatever ended a command, for every front end. */
public final class FailureText {
    private FailureText() {}

    /** {@code moreMemory} is an example of giving the front end a larger heap. */
    public static String explain(Throwable failure, String moreMemory) {
        if (failure instanceof CommandException refusal) {
            return Terminal.plain(refusal.getMessage());
        } else if (failure instanceof OutOfMemoryError) {
            return "out of memory; allow a larger heap, as in: " + moreMemory;
        }
        StringWriter stack = new StringWriter();
        failure.printStackTrace(new PrintWriter(stack));
        return stack.toString()
                .lines()
                .map(line -> Terminal.plain(line.replace("\t", "    ")))
                .collect(Collectors.joining("\n", "internal error, please report it: ", ""));
    }
}
