package dev.safepool.lint.writing;

import dev.safepool.lint.launch.Requirement;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the tool that runs a fix knows of its build, beyond the files on disk. */
public interface BuildTool {
    /**
     * A module that compiles a source.
     *
     * @param configuration where a build script declares the libraries of that source
     * @param mainRoots the roots that are compiled together with a main source
     * @param declared what the module has safe-pool for, if it declares or inherits the dependency
     * @param managed what it would have it for, if its version is managed
     */
    record Compilation(
            Path buildFile,
            String configuration,
            boolean asMain,
            List<Path> mainRoots,
            Optional<Set<Requirement.Use>> declared,
            Optional<Set<Requirement.Use>> managed) {
        /** One of which only the files on disk tell. */
        static Compilation by(Path buildFile, String configuration, boolean asMain) {
            return new Compilation(buildFile, configuration, asMain, List.of(), Optional.empty(), Optional.empty());
        }

        /** A script is a program, where only a person can tell how a library is best added. */
        boolean isByScript() {
            return buildFile.toString().matches(".*\\.(gradle|kts|bazel)");
        }

        boolean isServedBy(Set<Requirement.Use> uses) {
            return uses.contains(asMain ? Requirement.Use.COMPILE : Requirement.Use.TEST);
        }
    }

    /** There are several if modules share the source. */
    List<Compilation> compilersOf(Path source);

    /** Hears that a pom on disk now declares safe-pool. */
    void dependencyAdded(Path pom);

    /** Hears that a pom on disk now tells the shade plugin to pack it. */
    void includeAdded();
}
