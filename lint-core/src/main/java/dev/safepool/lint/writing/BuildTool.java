package dev.safepool.lint.writing;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What the Maven that runs a fix knows of its build, beyond the poms on disk. */
public interface BuildTool {
    /**
     * A module that compiles a source.
     *
     * @param mainRoots the roots that are compiled together with a main source
     * @param declaredScope that of safe-pool, if the module declares or inherits the dependency
     * @param managedScope that of safe-pool, if its version is managed
     */
    record Compilation(
            Path pom,
            boolean asMain,
            List<Path> mainRoots,
            Optional<String> declaredScope,
            Optional<String> managedScope) {}

    /** There are several if modules share the source. */
    List<Compilation> compilersOf(Path source);

    /** Hears that a pom on disk now declares safe-pool. */
    void dependencyAdded(Path pom);

    /** Hears that a pom on disk now tells the shade plugin to pack it. */
    void includeAdded();
}
