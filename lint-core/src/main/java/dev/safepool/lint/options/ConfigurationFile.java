package dev.safepool.lint.options;

import dev.safepool.lint.library.DeclaredFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a project's {@code threadpool-lint.yml} says. Its values are checked, and its paths are absolute. */
public final class ConfigurationFile {
    public static final List<String> NAMES = List.of("threadpool-lint.yml", "threadpool-lint.yaml");
    public static final ConfigurationFile NONE = new ConfigurationFile(Optional.empty(), Map.of(), List.of());

    private final Optional<Path> folder;
    private final Map<Option, List<String>> values;
    private final List<DeclaredFactory> factories;

    ConfigurationFile(Optional<Path> folder, Map<Option, List<String>> values, List<DeclaredFactory> factories) {
        this.folder = folder;
        this.values = values;
        this.factories = factories;
    }

    /** Only this loads the YAML library. */
    public static ConfigurationFile read(Path file) {
        return new ConfigurationReader(file).read();
    }

    public boolean sets(Option option) {
        return values.containsKey(option);
    }

    Optional<Path> folder() {
        return folder;
    }

    List<DeclaredFactory> factories() {
        return factories;
    }

    /** For each option, the weakest value first. Rules and excludes add up, but the user's paths replace these. */
    Map<Option, List<String>> overruledBy(Map<Option, List<String>> words, Command command) {
        Map<Option, List<String>> all = new EnumMap<>(Option.class);
        values.forEach((option, stored) -> {
            if (option.isStoredFor(command)) {
                all.put(option, stored);
            }
        });
        words.forEach((option, given) -> {
            boolean replaces = option == Option.PATHS && !given.isEmpty();
            List<String> both = new ArrayList<>(replaces ? List.of() : all.getOrDefault(option, List.of()));
            both.addAll(given);
            all.put(option, both);
        });
        return all;
    }
}
