package dev.safepool.lint.plugin;

import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Settings;
import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What one module says to the plugin. The command line comes first, then the module's configuration, then its
 * properties. Maven would let the configuration win, and so turn a fix of one rule into a fix of all.
 */
final class ModuleSettings {
    private static final List<String> KEYS = Stream.concat(
                    Arrays.stream(Option.values()).map(Option::key), Stream.of(Settings.SKIP, Settings.JAVA_HOME))
            .toList();

    private final Map<String, String> typed;
    private final ModuleDescription module;

    ModuleSettings(Map<String, String> typed, ModuleDescription module) {
        this.typed = typed;
        this.module = module;
        String place = "in module " + module.name;
        refuseUnknown(module.properties.keySet(), place);
        for (String name : module.parameters.keySet()) {
            if (!KEYS.contains(Option.singular(name))) {
                throw Choices.unknown("parameter", name, KEYS).at(place);
            }
        }
    }

    static void refuseUnknown(Set<String> properties, String place) {
        for (String key : new TreeSet<>(properties)) {
            if (!KEYS.contains(key)) {
                List<String> known = KEYS.stream().map(Settings.PREFIX::concat).toList();
                throw Choices.unknown("property", Settings.PREFIX + key, known).at(place);
            }
        }
    }

    boolean skips() {
        List<String> values = weakestFirst(Settings.SKIP, false);
        return !values.isEmpty() && Options.isTrue(Settings.SKIP, values.get(values.size() - 1));
    }

    /** The user's words for each option of the command. */
    Map<Option, List<String>> given(Command command) {
        Map<Option, List<String>> given = new EnumMap<>(Option.class);
        for (Option option : command.options()) {
            List<String> values = values(option, command);
            if (!values.isEmpty()) {
                given.put(option, values);
            }
        }
        return given;
    }

    private List<String> values(Option option, Command command) {
        List<String> onCommandLine = typed(option.key());
        boolean onlyTyped = !option.isStoredFor(command) || (option == Option.PATHS && !onCommandLine.isEmpty());
        List<String> values = onlyTyped ? onCommandLine : weakestFirst(option.key(), option.isList());
        return option.isList()
                ? values.stream().flatMap(list -> Settings.split(list).stream()).toList()
                : values;
    }

    private List<String> weakestFirst(String key, boolean isList) {
        List<String> values = new ArrayList<>();
        module.parameters.forEach((name, configured) -> {
            if (Option.singular(name).equals(key)) {
                values.addAll(configured);
            }
        });
        if (values.size() > 1 && !isList) {
            throw new CommandException(key + " takes one value, not a list");
        } else if (values.isEmpty()) {
            module.properties.getOrDefault(key, List.of()).stream()
                    .filter(value -> !value.isBlank())
                    .map(String::strip)
                    .forEach(values::add);
        }
        values.removeAll(typed(key));
        values.addAll(typed(key));
        return values;
    }

    private List<String> typed(String key) {
        String value = typed.getOrDefault(key, "");
        return value.isBlank() ? List.of() : List.of(value.strip());
    }
}
