package dev.safepool.lint.launch;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How settings are written as the properties of a build. */
public final class Settings {
    public static final String PREFIX = "threadpool-lint.";
    public static final String SKIP = "skip";
    public static final String JAVA_HOME = "javaHome";

    private Settings() {}

    /** Those among these properties, by their keys. */
    public static Map<String, String> among(Map<?, ?> properties) {
        Map<String, String> settings = new TreeMap<>();
        properties.forEach((key, value) -> {
            String name = key.toString();
            // Builds commonly keep a plugin's version in a property named after it.
            if (name.startsWith(PREFIX) && !name.endsWith(".version")) {
                settings.put(name.substring(PREFIX.length()), value.toString());
            }
        });
        return settings;
    }

    /** Splits at commas and line breaks, but not inside the braces of a glob. */
    public static List<String> split(String list) {
        return Arrays.stream(list.split("[,\\r\\n](?![^{]*})"))
                .map(String::trim)
                .filter(item -> !item.isEmpty())
                .collect(Collectors.toList());
    }
}
