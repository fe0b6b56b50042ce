package dev.safepool.lint.reactor;

import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.reactor.GoalRequest.Element;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one module says to the plugin. The command line comes first, then the module's configuration, then its
 * properties. Maven would let the configuration win, and so turn a fix of one rule into a fix of all.
 */
final class ModuleSettings {
    static final String PREFIX = "threadpool-lint.";
    static final String SKIP = "skip";
    static final String JAVA_HOME = "javaHome";
    private static final List<String> KEYS = Stream.concat(
                    Arrays.stream(Option.values()).map(Option::key), Stream.of(SKIP, JAVA_HOME))
            .toList();

    private final GoalRequest request;
    private final Command command;
    private final List<Element> parameters;
    private final Properties properties;

    ModuleSettings(GoalRequest request, Command command, LoadedModule module) {
        this.request = request;
        this.command = command;
        this.parameters = module.described().parameters();
        this.properties = module.model().getProperties();

        String place = "in module " + module.model().getArtifactId();
        refuseUnknown(properties.stringPropertyNames(), place);
        for (String name : module.described().parameterNames()) {
            if (!KEYS.contains(Option.singular(name))) {
                throw Choices.unknown("parameter", name, KEYS).at(place);
            }
        }
    }

    static void refuseUnknown(Set<String> properties, String place) {
        for (String name : new TreeSet<>(properties)) {
            // Poms commonly keep a plugin's version in a property named after it.
            boolean ours = name.startsWith(PREFIX) && !name.endsWith(".version");
            if (ours && !KEYS.contains(name.substring(PREFIX.length()))) {
                List<String> known = KEYS.stream().map(key -> PREFIX + key).toList();
                throw Choices.unknown("property", name, known).at(place);
            }
        }
    }

    /** Splits at commas and line breaks, but not inside the braces of a glob. */
    static List<String> split(String list) {
        return Arrays.stream(list.split("[,\\r\\n](?![^{]*})"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The user's words for each option of the goal. */
    Map<Option, List<String>> given() {
        Map<Option, List<String>> given = new EnumMap<>(Option.class);
        for (Option option : command.options()) {
            List<String> values = values(option);
            if (!values.isEmpty()) {
                given.put(option, values);
            }
        }
        return given;
    }

    private List<String> values(Option option) {
        List<String> typed = property(request.typed()::get, option);
        boolean onlyTyped = !option.isStoredFor(command) || (option == Option.PATHS && !typed.isEmpty());
        List<String> values = onlyTyped ? typed : weakestFirst(option, typed);
        return option.isList()
                ? values.stream().flatMap(list -> split(list).stream()).toList()
                : values;
    }

    private List<String> weakestFirst(Option option, List<String> typed) {
        List<String> values = configured(option);
        if (values.isEmpty()) {
            values.addAll(property(properties::getProperty, option));
            values.addAll(property(request.system()::get, option));
        }
        values.removeAll(typed);
        values.addAll(typed);
        return values;
    }

    private List<String> configured(Option option) {
        List<String> values = new ArrayList<>();
        for (Element parameter : parameters) {
            if (Option.singular(parameter.name()).equals(option.key())) {
                if (!parameter.children().isEmpty() && !option.isList()) {
                    throw new CommandException("<" + option.key() + "> takes one value, not a list");
                }
                values.add(parameter.text());
                for (Element item : parameter.children()) {
                    if (!item.children().isEmpty()) {
                        throw new CommandException("an entry of <" + parameter.name() + "> is text, not elements");
                    }
                    boolean namesRule = option == Option.RULE
                            && Character.isUpperCase(item.name().charAt(0))
                            && !item.text().isEmpty();
                    values.add(namesRule ? item.name() + "=" + item.text() : item.text());
                }
            }
        }
        values.removeIf(String::isEmpty);
        return values;
    }

    private static List<String> property(Function<String, @Nullable String> properties, Option option) {
        String value = properties.apply(PREFIX + option.key());
        return value == null || value.isBlank() ? List.of() : List.of(value.strip());
    }
}
