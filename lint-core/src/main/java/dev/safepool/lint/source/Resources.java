package dev.safepool.lint.source;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * What lies beside the Java sources and may configure a pool. Nothing is looked up until it is asked for.
 *
 * @param files a module's YAML, properties and XML files, in a fixed order
 * @param modules the module in a folder, which need hold no Java file
 */
public record Resources(Function<BuildModule, List<SourceFile>> files, Function<Path, BuildModule> modules) {
    public static final Resources NONE = new Resources(
            module -> List.of(), folder -> BuildModule.at(String.valueOf(folder.getFileName()), folder, folder));
}
