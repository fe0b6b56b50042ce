package dev.safepool.lint.config;

import dev.safepool.lint.tree.Extent;
import java.util.Locale;

/**
 * One key of a YAML or properties file.
 *
 * @param path as it is spelt
 * @param key the path in {@link #relaxed} form
 * @param value a list's items are joined by commas
 * @param writtenKey the part of the path that stands just before the value
 * @param end past the value, or past the key where the value is written elsewhere
 */
public record ConfigEntry(ConfigFile file, String path, String key, String value, Extent writtenKey, int end) {
    /** The one form of {@code max-size}, {@code maxSize} and {@code max_size}. */
    public static String relaxed(String key) {
        return key.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
    }

    public Extent extent() {
        return new Extent(writtenKey.start(), end);
    }
}
