package dev.safepool.lint.discovery;

import dev.safepool.lint.source.Omission;
import java.nio.file.Path;
import java.util.Optional;

/** What is known of the folders below a source root. */
public interface FolderLayout {
    /** Why the folder holds no code that the user wants checked, if it holds none. */
    Optional<Omission> leavesOut(Path folder);

    /** Whether the build itself excludes the file from compilation. */
    default boolean excludes(Path file) {
        return false;
    }

    /** Where the search for the module of a folder's files starts. It goes upwards from there. */
    Path moduleSearchStart(Path folder);
}
