package dev.safepool.lint.discovery;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the values that poms and Gradle's scripts state. */
final class BuildValues {

    /** These end properties that refer to themselves, or double in length at each step. */
    private static final int MAX_NESTING = 16;

    private static final int MAX_VALUE_LENGTH = 1_000;
    private static final Pattern RELEASE = Pattern.compile("(?:1[._])?(\\d{1,3})");

    private BuildValues() {}

    static Optional<Path> resolve(Path folder, String relativePath) {
        try {
            return Optional.of(folder.resolve(relativePath.replace('\\', '/')).normalize());
        } catch (InvalidPathException invalid) {
            return Optional.empty();
        }
    }

    /** Replaces each reference, whose first group names a property. The result is empty if one is not known. */
    static String fillIn(String text, Pattern reference, Function<String, Optional<String>> properties) {
        String value = text;
        for (int pass = 0; pass < MAX_NESTING && value.length() <= MAX_VALUE_LENGTH; pass++) {
            if (value.indexOf('$') < 0) {
                return value.strip();
            }
            value = reference
                    .matcher(value)
                    .replaceAll(found -> Matcher.quoteReplacement(properties
                            .apply(found.group(1))
                            .filter(known -> known.length() <= MAX_VALUE_LENGTH)
                            .orElse("$?")));
        }
        return "";
    }

    /** The first text that is a Java release, such as {@code 1.8} or {@code 17}. */
    static OptionalInt firstRelease(Stream<String> texts) {
        return texts.map(RELEASE::matcher)
                .filter(Matcher::matches)
                .mapToInt(release -> Integer.parseInt(release.group(1)))
                .findFirst();
    }

    /** Keeps the first item with each key. */
    static <T> List<T> distinctBy(List<T> items, Function<T, String> key) {
        Set<String> seen = new HashSet<>();
        return items.stream().filter(item -> seen.add(key.apply(item))).toList();
    }
}
