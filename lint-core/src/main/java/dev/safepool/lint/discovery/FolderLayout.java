package dev.safepool.lint.discovery;

import java.nio.file.Path;

/** What is known of the folders below a source root. */
public interface FolderLayout {
    /** Whether the folder holds no code that the user wants checked, such as tests or build output. */
    boolean leavesOut(Path folder);

    /** The name of the build module that holds the folder, or the empty string. */
    String moduleOf(Path folder);
}
