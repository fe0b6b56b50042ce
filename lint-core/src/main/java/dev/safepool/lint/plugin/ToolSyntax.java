package dev.safepool.lint.plugin;

import dev.safepool.lint.launch.Request;
import dev.safepool.lint.launch.Settings;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.InvocationSyntax;
import dev.safepool.lint.options.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells options as parameters, and commands as the build tool's command lines. */
record ToolSyntax(Request.Spelling spelling, Map<String, String> typed) implements InvocationSyntax {
    @Override
    public String name(Option option) {
        return option.key();
    }

    @Override
    public String line(Command command, List<Option> flags, List<String> paths) {
        List<String> words = new ArrayList<>();
        flags.forEach(flag -> words.add(property(flag.key())));
        command.options().stream()
                .filter(option -> InvocationSyntax.carriesOver(option) && !flags.contains(option))
                .filter(option -> option != Option.PATHS || paths.isEmpty())
                .forEach(option -> repeat(option.key(), words));
        if (!paths.isEmpty()) {
            words.add(property(Option.PATHS.key()) + "=" + String.join(",", paths));
        }
        repeat(Settings.JAVA_HOME, words);
        words.addAll(spelling.selection);
        return join(command, words);
    }

    @Override
    public String portableLine(Command command, Map<Option, String> settings) {
        List<String> words = new ArrayList<>();
        settings.forEach((option, value) ->
                words.add(property(option.key()) + (option.isFlag() && value.equals("true") ? "" : "=" + value)));
        return join(command, words);
    }

    private void repeat(String key, List<String> words) {
        String value = typed.get(key);
        if (value != null) {
            words.add(property(key) + "=" + value);
        }
    }

    private String property(String key) {
        return spelling.property + Settings.PREFIX + key;
    }

    private String join(Command command, List<String> arguments) {
        return Stream.concat(
                        Objects.requireNonNull(spelling.commands.get(command.label())).stream(), arguments.stream())
                .map(InvocationSyntax::quoted)
                .collect(Collectors.joining(" "));
    }
}
