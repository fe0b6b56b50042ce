package dev.safepool.lint.cli;

import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.InvocationSyntax;
import dev.safepool.lint.options.Option;
import java.io.File;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The words after a command's name, sorted by option. What they mean is for {@code Options} to say. */
record Arguments(Map<Option, List<String>> given, boolean wantsHelp) implements InvocationSyntax {
    /** The system property in which the launcher hands on the path of the jar. */
    static final String JAR_AS_TYPED = "dev.safepool.lint.jar";

    static Arguments parse(Command command, List<String> words) {
        ParseResult result;
        try {
            result = new CommandLine(specOf(command))
                    .setOverwrittenOptionsAllowed(true)
                    .parseArgs(words.toArray(String[]::new));
        } catch (UnmatchedArgumentException unknown) {
            throw unknownOption(command, unknown.getUnmatched().get(0));
        } catch (ParameterException | CommandLine.InitializationException invalid) {
            throw new CommandException(String.valueOf(invalid.getMessage()));
        }
        Map<Option, List<String>> given = new EnumMap<>(Option.class);
        given.put(Option.PATHS, result.matchedPositionalValue(0, List.of()));
        for (Option option : named(command)) {
            if (result.hasMatchedOption(option.longName())) {
                OptionSpec matched = result.matchedOption(option.longName());
                given.put(option, option.isFlag() ? List.of(matched.getValue().toString()) : matched.stringValues());
            }
        }
        return new Arguments(given, result.isUsageHelpRequested());
    }

    /** Built by hand, and for one command only: reading annotations would slow every start. */
    static CommandSpec specOf(Command command) {
        CommandSpec spec = CommandSpec.create().name("threadpool-lint " + command.label());
        boolean explain = command == Command.EXPLAIN;
        spec.addPositional(PositionalParamSpec.builder()
                .paramLabel(explain ? "RULE" : Option.PATHS.valueLabel())
                .description(explain ? "Such as UnboundedQueue." : Option.PATHS.description())
                .arity("0..*")
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build());
        for (Option option : named(command)) {
            OptionSpec.Builder builder = OptionSpec.builder(option.longName()).description(option.description());
            if (option.isList()) {
                builder.paramLabel(option.valueLabel()).type(List.class).auxiliaryTypes(String.class);
            } else if (!option.isFlag()) {
                builder.paramLabel(option.valueLabel()).type(String.class);
            }
            spec.addOption(builder.build());
        }
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    List<String> operands() {
        return given.getOrDefault(Option.PATHS, List.of());
    }

    @Override
    public String name(Option option) {
        return option.longName();
    }

    @Override
    public String line(Command command, List<Option> flags, List<String> paths) {
        String classPath = System.getProperty(JAR_AS_TYPED, System.getProperty("java.class.path", ""));
        boolean oneJar = classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator);
        List<String> words =
                new ArrayList<>(List.of("java", "-jar", oneJar ? classPath : "threadpool-lint.jar", command.label()));
        flags.forEach(flag -> words.add(flag.longName()));
        given.forEach((option, values) -> {
            if (InvocationSyntax.carriesOver(option) && named(command).contains(option) && !flags.contains(option)) {
                values.forEach(value ->
                        words.add(option.longName() + (option.isFlag() && value.equals("true") ? "" : "=" + value)));
            }
        });
        words.addAll(
                paths.isEmpty()
                        ? operands()
                        : paths.stream().map(Arguments::operand).toList());
        return words.stream().map(InvocationSyntax::quoted).collect(Collectors.joining(" "));
    }

    @Override
    public String portableLine(Command command, Map<Option, String> settings) {
        List<String> words = new ArrayList<>(List.of("java", "-jar", "threadpool-lint.jar", command.label()));
        settings.forEach((option, value) -> {
            if (option == Option.PATHS) {
                words.add(operand(value));
            } else {
                words.add(option.longName() + (option.isFlag() && value.equals("true") ? "" : "=" + value));
            }
        });
        return words.stream().map(InvocationSyntax::quoted).collect(Collectors.joining(" "));
    }

    private static String operand(String path) {
        return path.startsWith("-") || path.startsWith("@") ? "./" + path : path;
    }

    private static List<Option> named(Command command) {
        return command.options().stream()
                .filter(option -> option != Option.PATHS)
                .toList();
    }

    private static CommandException unknownOption(Command command, String word) {
        String name = word.split("=", 2)[0];
        for (Command other : Command.values()) {
            if (named(other).stream().anyMatch(option -> option.longName().equals(name))) {
                return new CommandException(
                        "%s is an option of %s, not of %s".formatted(name, other.label(), command.label()));
            }
        }
        List<String> known = new ArrayList<>(List.of("--help"));
        named(command).forEach(option -> known.add(option.longName()));
        return Choices.unknown("option", name, known);
    }
}
