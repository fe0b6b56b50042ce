package dev.safepool.lint.writing;

import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A kind of file that must name safe-pool before sources that use it compile, such as a pom. */
public interface Prerequisite {
    String GROUP = "dev.safepool";
    String ARTIFACT = "safe-pool";

    /** What a change adds, in words for the summary. */
    String addition();

    /** The files of this kind that govern a source; several if modules share it. */
    List<Path> filesFor(Path source);

    /** The main source roots that are compiled together with a source, where this kind of file says. */
    default List<Path> rootsAround(Path source) {
        return List.of();
    }

    /**
     * The change that the file needs for these sources, or nothing if it is ready.
     *
     * @throws CommandException if it needs one and cannot take it
     */
    Optional<FileChange> change(Path file, List<SourceFile> sources);

    /** Hears that the change is on disk. */
    default void written(Path file) {}
}
