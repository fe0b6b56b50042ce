package dev.safepool.lint.config;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.tree.Node;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The configuration files of a run. Each is read when the first thread asks for it. */
public final class ConfigFiles {
    private final Resources resources;
    private final Map<BuildModule, List<SourceFile>> listed = new HashMap<>();
    private final Map<Path, ConfigFile> parsed = new TreeMap<>();

    public ConfigFiles(Resources resources) {
        this.resources = resources;
    }

    public synchronized List<SourceFile> in(BuildModule module) {
        return listed.computeIfAbsent(module, resources.files());
    }

    /** One that holds no Java file may still bring configuration and libraries. */
    public synchronized BuildModule moduleIn(Path folder) {
        return resources.modules().apply(folder);
    }

    public synchronized ConfigFile parse(SourceFile source) {
        return parsed.computeIfAbsent(source.path(), path -> parsed(ConfigFile.read(source)));
    }

    /** Most XML files are of other kinds, and are neither parsed nor blamed for their syntax. */
    public synchronized Optional<ConfigFile> parseIfItHolds(SourceFile source, String... anyOf) {
        return Optional.ofNullable(parsed.get(source.path()))
                .or(() -> Optional.of(ConfigFile.read(source))
                        .filter(file -> Arrays.stream(anyOf).anyMatch(file.text()::contains))
                        .map(file -> parsed.computeIfAbsent(source.path(), path -> parsed(file))));
    }

    private static ConfigFile parsed(ConfigFile file) {
        file.parse();
        return file;
    }

    /** Those that have been asked for so far. */
    public synchronized List<ConfigFile> parsed() {
        return List.copyOf(parsed.values());
    }

    public synchronized Optional<ConfigFile> holding(Node node) {
        return Optional.ofNullable(parsed.get(node.unit().source.file().path()));
    }
}
