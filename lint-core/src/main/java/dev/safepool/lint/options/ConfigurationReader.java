package dev.safepool.lint.options;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.DeclaredFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads a {@link ConfigurationFile}, and checks all of it whichever command runs. */
final class ConfigurationReader implements InvocationSyntax {
    private static final String FACTORIES = "factories";

    private final Path file;
    private final Path folder;

    ConfigurationReader(Path file) {
        this.file = file;
        this.folder = Objects.requireNonNull(file.getParent());
    }

    ConfigurationFile read() {
        Map<String, Option> options = new LinkedHashMap<>();
        Arrays.stream(Option.values()).forEach(option -> options.put(option.key(), option));
        List<String> keys = new ArrayList<>(options.keySet());
        keys.add(FACTORIES);

        Map<Option, List<String>> values = new EnumMap<>(Option.class);
        List<DeclaredFactory> factories = new ArrayList<>();
        YamlValue.read(file)
                .filter(top -> !top.isEmpty())
                .ifPresent(top -> top.entries("key", keys).forEach((key, value) -> {
                    Option option = options.get(key);
                    if (option == null) {
                        factories.addAll(FactoryReader.read(value));
                    } else {
                        values.put(option, words(option, value));
                    }
                }));
        return new ConfigurationFile(Optional.of(folder), values, factories);
    }

    private List<String> words(Option option, YamlValue value) {
        List<String> words = new ArrayList<>();
        for (YamlValue item : option.isList() ? value.items() : List.of(value)) {
            if (option == Option.RULE && item.isMapping()) {
                item.entries(
                                "rule",
                                Arrays.stream(RuleId.values()).map(RuleId::id).toList())
                        .forEach((rule, level) -> words.add(checked(option, rule + "=" + level.text(), level)));
            } else if (!item.isEmpty()) {
                words.add(checked(option, item.text(), item));
            }
        }
        return words;
    }

    /** Has the word judged as if it stood alone on a command line. */
    private String checked(Option option, String word, YamlValue place) {
        return place.checked(() -> {
            Options alone =
                    new Options(Command.CHECK, Map.of(option, List.of(word)), ConfigurationFile.NONE, this, folder);
            return option == Option.PATHS
                            || option == Option.OBSERVED
                            || option == Option.OUTPUT
                            || option == Option.BASELINE_FILE
                    ? alone.path(word).toString()
                    : word;
        });
    }

    @Override
    public String name(Option option) {
        return option.key();
    }

    @Override
    public String line(Command command, List<Option> flags, List<String> paths) {
        return command.label();
    }

    @Override
    public String portableLine(Command command, Map<Option, String> settings) {
        return command.label();
    }
}
