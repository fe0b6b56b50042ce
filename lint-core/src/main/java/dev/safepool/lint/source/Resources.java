package dev.safepool.lint.source;

import java.util.List;

/** Lists the files beside the Java sources that may configure a pool. Nothing is listed until it is asked for. */
@FunctionalInterface
public interface Resources {
    Resources NONE = module -> List.of();

    /** The module's YAML, properties and XML files, in a fixed order. */
    List<SourceFile> of(BuildModule module);
}
