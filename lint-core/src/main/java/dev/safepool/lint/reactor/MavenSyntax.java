package dev.safepool.lint.reactor;

import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.InvocationSyntax;
import dev.safepool.lint.options.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Spells options as parameters, and commands as Maven's command lines.
 *
 * @param selection the arguments that choose this run's modules
 */
record MavenSyntax(String plugin, Map<String, String> typed, List<String> selection) implements InvocationSyntax {
    @Override
    public String name(Option option) {
        return option.key();
    }

    @Override
    public String line(Command command, List<Option> flags, List<String> paths) {
        List<String> words = new ArrayList<>(List.of("mvn", plugin + ":" + command.label()));
        flags.forEach(flag -> words.add("-D" + ModuleSettings.PREFIX + flag.key()));
        command.options().stream()
                .filter(option -> InvocationSyntax.carriesOver(option) && !flags.contains(option))
                .filter(option -> option != Option.PATHS || paths.isEmpty())
                .forEach(option -> repeat(option.key(), words));
        if (!paths.isEmpty()) {
            words.add("-D" + ModuleSettings.PREFIX + Option.PATHS.key() + "=" + String.join(",", paths));
        }
        repeat(ModuleSettings.JAVA_HOME, words);
        words.addAll(selection);
        return words.stream().map(InvocationSyntax::quoted).collect(Collectors.joining(" "));
    }

    @Override
    public String portableLine(Command command, Map<Option, String> settings) {
        List<String> words = new ArrayList<>(List.of("mvn", plugin + ":" + command.label()));
        settings.forEach((option, value) -> words.add("-D" + ModuleSettings.PREFIX + option.key()
                + (option.isFlag() && value.equals("true") ? "" : "=" + value)));
        return words.stream().map(InvocationSyntax::quoted).collect(Collectors.joining(" "));
    }

    private void repeat(String key, List<String> words) {
        String value = typed.get(ModuleSettings.PREFIX + key);
        if (value != null) {
            words.add("-D" + ModuleSettings.PREFIX + key + "=" + value);
        }
    }
}
