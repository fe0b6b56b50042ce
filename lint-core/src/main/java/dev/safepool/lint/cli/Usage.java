package dev.safepool.lint.cli;

import dev.safepool.lint.options.Command;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The text of {@code --help}. */
final class Usage {
    private static final int WIDTH = 100;
    private static final String EXIT_CODES =
            "Exits 0 when clean, 1 on findings at the threshold, 2 when it could not do its job.";

    private Usage() {}

    static String overview() {
        StringBuilder commands = new StringBuilder();
        for (Command command : Command.values()) {
            commands.append("  %-10s%s\n".formatted(command.label(), command.description()));
        }
        return """
                Usage: threadpool-lint COMMAND [OPTIONS] [PATH...]
                Finds risky thread pools in Java source, and replaces them with bounded ones.

                %s
                Examples:
                  java -jar threadpool-lint.jar check src
                  java -jar threadpool-lint.jar check --format sarif --output report.sarif
                  java -jar threadpool-lint.jar fix --unsafe --diff
                  java -jar threadpool-lint.jar explain UnboundedQueue

                'COMMAND --help' lists a command's options, and '--version' shows the version.
                %s
                """.formatted(commands, EXIT_CODES);
    }

    static String of(Command command) {
        CommandSpec spec = Arguments.specOf(command);
        spec.parser().separator(" ");
        spec.usageMessage()
                .width(WIDTH)
                .longOptionsMaxWidth(26)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .description(command.description(), "");
        if (command == Command.CHECK) {
            spec.usageMessage().footer("", EXIT_CODES);
        }
        return new CommandLine(spec).getUsageMessage(CommandLine.Help.Ansi.OFF);
    }
}
