package dev.safepool.lint.discovery;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.ConfigurationFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Relates the paths that a user names to the project around them. */
public final class ProjectRoot {
    private ProjectRoot() {}

    /** The nearest file from the checked folder up to the git root, or else the one in the folder of the run. */
    public static ConfigurationFile configuration(List<Path> paths, Path runFolder) {
        Path start = paths.isEmpty() ? runFolder : commonFolder(asSeenFrom(runFolder, paths));
        Optional<Path> repository = gitRoot(start);
        return Stream.concat(
                        Codebase.upFrom(start)
                                .takeWhile(folder ->
                                        repository.map(folder::startsWith).orElse(true)),
                        Stream.of(runFolder).filter(folder -> gitRoot(folder).equals(repository)))
                .flatMap(folder -> ConfigurationFile.NAMES.stream().map(folder::resolve))
                .filter(Files::exists)
                .findFirst()
                .map(ConfigurationFile::read)
                .orElse(ConfigurationFile.NONE);
    }

    /**
     * Gives a path that a symbolic link leads into the project the name that it has there, since that is what git and
     * CI servers know it by. Refuses a path that does not exist.
     */
    public static List<Path> asSeenFrom(Path runFolder, List<Path> paths) {
        Path root = gitRoot(runFolder).orElse(runFolder);
        return paths.stream().map(path -> asSeenFrom(root, path)).toList();
    }

    private static Path asSeenFrom(Path root, Path path) {
        if (Files.notExists(path)) {
            throw new CommandException("no such file or folder: " + path);
        }
        Path realRoot = real(root);
        List<Path> folders = Codebase.upFrom(path).filter(Files::isDirectory).toList();
        Path direct = folders.isEmpty()
                ? path
                : real(folders.get(0)).resolve(folders.get(0).relativize(path));
        for (Path folder : folders) {
            Path real = real(folder);
            if (real.startsWith(realRoot)) {
                Path inside = root.resolve(realRoot.relativize(real)).resolve(folder.relativize(path));
                return gitRoot(inside).isEmpty() && gitRoot(direct).isPresent() ? direct : inside;
            }
        }
        return gitRoot(direct).isPresent() ? direct : path;
    }

    public static Optional<Path> gitRoot(Path path) {
        return Codebase.upFrom(path)
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst();
    }

    static Path commonFolder(List<Path> paths) {
        return Codebase.upFrom(paths.get(0))
                .filter(folder -> paths.stream().allMatch(path -> path.startsWith(folder)))
                .findFirst()
                .orElse(paths.get(0));
    }

    /** One that cannot be resolved is reported when it is read. */
    public static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException unreadable) {
            return path;
        }
    }
}
