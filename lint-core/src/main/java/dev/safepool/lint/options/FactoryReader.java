package dev.safepool.lint.options;

import dev.safepool.lint.library.DeclaredFactory;
import dev.safepool.lint.library.Setting;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one entry of a configuration file's {@code factories}. */
final class FactoryReader {
    private static final List<String> KEYS =
            List.of("method", "arguments", "threads", "coreThreads", "queue", "name", "scheduled");
    private static final String NAME = "\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+";
    private static final Pattern METHOD = Pattern.compile("(%1$s(?:\\.%1$s)++)#(%1$s)".formatted(NAME));
    private static final String ARGUMENT = "argument";
    private static final String UNBOUNDED = "unbounded";
    private static final int MOST_ARGUMENTS = 255;

    private final YamlValue entry;
    private final Map<String, YamlValue> values;
    private final OptionalInt argumentCount;
    private final Map<Integer, Setting> arguments = new HashMap<>();
    private final Map<Setting, Integer> constants = new EnumMap<>(Setting.class);

    private FactoryReader(YamlValue entry) {
        this.entry = entry;
        this.values = entry.entries("key", KEYS);
        YamlValue count = values.get("arguments");
        this.argumentCount = count == null ? OptionalInt.empty() : OptionalInt.of(number(count, 0, MOST_ARGUMENTS, ""));
    }

    static List<DeclaredFactory> read(YamlValue list) {
        List<DeclaredFactory> factories = new ArrayList<>();
        for (YamlValue entry : list.items()) {
            DeclaredFactory factory = new FactoryReader(entry).factory();
            if (factories.stream().anyMatch(factory::overlaps)) {
                throw entry.refusal("this method is declared twice; tell its overloads apart with 'arguments'");
            }
            factories.add(factory);
        }
        return factories;
    }

    private DeclaredFactory factory() {
        YamlValue method = values.get("method");
        Matcher parts = METHOD.matcher(method == null ? "" : method.text());
        if (!parts.matches()) {
            throw (method == null ? entry : method)
                    .refusal("a factory needs a method such as com.acme.Pools#fixed, or com.acme.Pool#new");
        }
        YamlValue core = values.get("coreThreads");
        YamlValue queue = values.get("queue");
        boolean scheduled = isScheduled();
        if (scheduled && (core != null || queue != null)) {
            throw entry.refusal("a scheduler has one size and an unbounded queue, so leave out coreThreads and queue");
        }
        size(core, Setting.CORE, 0);
        size(values.get("threads"), core == null ? Setting.THREADS : Setting.MAX, 1);
        size(queue, Setting.CAPACITY, 0);
        Optional<YamlValue> name = Optional.ofNullable(values.get("name"));
        name.filter(YamlValue::isMapping).ifPresent(given -> argument(given, Setting.NAME));
        return new DeclaredFactory(
                parts.group(1).replace('$', '.'),
                parts.group(2),
                argumentCount,
                scheduled,
                arguments,
                constants,
                name.filter(given -> !given.isMapping()).map(YamlValue::text));
    }

    private boolean isScheduled() {
        YamlValue value = values.get("scheduled");
        String text = value == null ? "false" : value.text();
        return value != null && value.checked(() -> Options.isTrue(value.key(), text));
    }

    private void size(@Nullable YamlValue value, Setting setting, int least) {
        if (value != null && value.isMapping()) {
            argument(value, setting);
        } else if (value != null) {
            String others = ", " + UNBOUNDED + " or { " + ARGUMENT + ": N }";
            constants.put(
                    setting,
                    value.text().equals(UNBOUNDED)
                            ? Integer.MAX_VALUE
                            : number(value, least, Integer.MAX_VALUE, others));
        }
    }

    private void argument(YamlValue value, Setting setting) {
        YamlValue position = value.entries("key", List.of(ARGUMENT)).get(ARGUMENT);
        if (position == null) {
            throw value.refusal(value.key() + " needs the position of an argument, as in { " + ARGUMENT + ": 1 }");
        } else if (arguments.put(number(position, 1, argumentCount.orElse(MOST_ARGUMENTS), "") - 1, setting) != null) {
            throw position.refusal("argument " + position.text() + " already gives something else");
        }
    }

    private static int number(YamlValue value, int least, int most, String others) {
        long number = value.text().matches("\\d{1,10}") ? Long.parseLong(value.text()) : -1;
        if (number < least || number > most) {
            String range = least + (most == Integer.MAX_VALUE ? " on" : " to " + most);
            throw value.refusal(
                    "%s must be a number from %s%s, not '%s'".formatted(value.key(), range, others, value.text()));
        }
        return (int) number;
    }
}
