package dev.safepool.lint.source;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

/**
 * A Maven module or a Gradle project. Its paths are absolute.
 *
 * @param name what reports call it
 * @param build the top folder of the build that it is a part of
 * @param sees the folders of the other modules that it is compiled against, the nearest first
 * @param runsWith those of the modules that it has at run time
 * @param release the Java release that the build states, such as 8 or 17
 * @param libraries what its build file names or inherits for more than its tests, parents and imported BOMs included, the nearest first
 */
public record BuildModule(
        String name,
        Path folder,
        Path build,
        List<Path> sees,
        List<Path> runsWith,
        OptionalInt release,
        List<Coordinates> libraries) {
    /** Holds the files that stand under no build file. */
    public static final BuildModule NONE = named("");

    public BuildModule {
        sees = List.copyOf(sees);
        runsWith = List.copyOf(runsWith);
        libraries = List.copyOf(libraries);
    }

    /** A module of which nothing else is known. */
    public static BuildModule named(String name) {
        return at(name, Path.of(""), Path.of(""));
    }

    public static BuildModule at(String name, Path folder, Path build) {
        return new BuildModule(name, folder, build, List.of(), List.of(), OptionalInt.empty(), List.of());
    }

    /** Each file of the module is hashed with it, and the lists can be long. */
    @Override
    public int hashCode() {
        return folder.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof BuildModule module && name.equals(module.name) && folder.equals(module.folder);
    }
}
