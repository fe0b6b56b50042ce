package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigEntry;
import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.tree.Expr;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An application's properties while some profiles are active. */
final class Profile {
    /** No number or name is longer, and placeholders can double a text at each step. */
    private static final int MAX_LENGTH = 1_000;

    private static final Pattern GROUP = Pattern.compile("(!?)\\s*\\(([^()]*+)\\)");
    private static final Pattern INNERMOST = Pattern.compile("\\$\\{([^${}:]*+)(?::([^{}]*+))?}");
    private static final Pattern ONLY_PLACEHOLDER = Pattern.compile("\\s*\\$\\{([^${}:]*+)(?::.*)?}\\s*");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*([-+]?\\d[\\d_]{0,17})\\s*(#.*)?");
    private static final Pattern TRUTH = Pattern.compile("(?i)\\s*(?:(true|on|yes)|false|off|no)\\s*(#.*)?");

    final Application application;
    final String name;
    final List<String> active;

    /** Whether a file that it needs could not be parsed, so that any key may have any value. */
    final boolean isBroken;

    /** Why other values may be in force, or the empty string. */
    final String doubt;

    private final NavigableMap<String, ConfigEntry> entries;

    Profile(
            Application application,
            String name,
            List<String> active,
            NavigableMap<String, ConfigEntry> entries,
            boolean isBroken,
            String doubt) {
        this.application = application;
        this.name = name;
        this.active = active;
        this.entries = entries;
        this.isBroken = isBroken;
        this.doubt = doubt;
    }

    Optional<ConfigEntry> entry(String key) {
        return Optional.ofNullable(entries.get(ConfigEntry.relaxed(key)));
    }

    /** By the rest of their keys. */
    Map<String, ConfigEntry> under(String prefix) {
        String start = ConfigEntry.relaxed(prefix) + ".";
        Map<String, ConfigEntry> found = new LinkedHashMap<>();
        entries.subMap(start, start + Character.MAX_VALUE)
                .forEach((key, entry) -> found.put(key.substring(start.length()), entry));
        return found;
    }

    /** The empty string if it is not given. */
    String text(String key) {
        return entry(key).map(entry -> fill(entry.value()).strip()).orElse("");
    }

    boolean hasStarter() {
        return application.hasStarter() && !excludes("SafePoolAutoConfiguration");
    }

    boolean excludes(String autoConfiguration) {
        return text("spring.autoconfigure.exclude").contains(autoConfiguration);
    }

    boolean isOn(String key) {
        return typed(text(key)).equals(true);
    }

    /** Fills in the placeholders. One that nothing fills becomes {@link AnnotationTexts#UNKNOWN}. */
    String fill(String text) {
        String filled = text;
        for (int steps = 0; steps < MAX_LENGTH && filled.length() < MAX_LENGTH; steps++) {
            Matcher next = INNERMOST.matcher(filled);
            if (!next.find()) {
                return filled;
            }
            String value = referredToAs(next.group(1))
                    .map(ConfigEntry::value)
                    .orElse(next.group(2) == null || isBroken ? AnnotationTexts.UNKNOWN : next.group(2));
            filled = filled.substring(0, next.start()) + value + filled.substring(next.end());
        }
        return AnnotationTexts.UNKNOWN;
    }

    /** The entry that gives the text all its value, where the text is one placeholder. */
    Optional<ConfigEntry> behind(String text) {
        Matcher only = ONLY_PLACEHOLDER.matcher(text);
        return only.matches() ? referredToAs(only.group(1)) : Optional.empty();
    }

    /** A placeholder finds other spellings of its key only if it writes that in kebab case. */
    private Optional<ConfigEntry> referredToAs(String key) {
        return entry(key)
                .filter(entry ->
                        key.matches("[a-z0-9.\\[\\]-]*") || entry.path().equals(key));
    }

    Expr literal(ConfigEntry entry) {
        return entry.file().literal(entry, typed(fill(entry.value())));
    }

    /** A number, a truth value, or else the text, which is an unknown number. */
    static Object typed(String text) {
        Matcher number = WHOLE_NUMBER.matcher(text);
        if (number.matches()) {
            return Long.parseLong(number.group(1).replace("_", ""));
        }
        Matcher truth = TRUTH.matcher(text);
        return truth.matches() ? (Object) (truth.group(1) != null) : text.replace(AnnotationTexts.UNKNOWN, "");
    }

    /** Whether one of the expressions, such as {@code prod} or {@code !dev & cloud}, holds. */
    static boolean matches(String expressions, List<String> active) {
        Matcher group = GROUP.matcher(expressions);
        if (group.find() && expressions.length() < MAX_LENGTH) {
            // No profile has the empty name, so its negation always holds.
            boolean holds = matches(group.group(2), active) == group.group(1).isEmpty();
            return matches(group.replaceFirst(holds ? "!" : ""), active);
        }
        return Arrays.stream(expressions.split("[,|]", -1))
                .anyMatch(choice -> Arrays.stream(choice.split("&", -1))
                        .map(String::strip)
                        .allMatch(term -> term.startsWith("!")
                                ? !active.contains(term.substring(1).strip())
                                : active.contains(term)));
    }

    static List<String> namesIn(String expressions) {
        return Arrays.stream(expressions.split("[,|&!()\\s]+", -1))
                .filter(name -> name.matches("[\\p{L}\\p{N}_.-]+"))
                .toList();
    }
}
