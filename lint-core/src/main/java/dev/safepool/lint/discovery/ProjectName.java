package dev.safepool.lint.discovery;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a report calls the code that was checked. */
public final class ProjectName {
    private ProjectName() {}

    /** The artifact of the outermost build around all of it, or else the name of its folder. */
    public static String of(Codebase codebase) {
        Path base = codebase.base();
        List<Path> covered = codebase.covered();
        Path first = covered.isEmpty() ? base : covered.get(0);
        List<Path> around = Codebase.upFrom(first)
                .takeWhile(folder -> folder.startsWith(base) || !first.startsWith(base))
                .filter(folder ->
                        Files.isDirectory(folder) && covered.stream().allMatch(path -> path.startsWith(folder)))
                .toList();
        Path top = around.stream()
                .filter(BuildFiles.ON_DISK::hasOneIn)
                .reduce((inner, outer) -> outer)
                .orElse(first.startsWith(base) || around.isEmpty() ? base : around.get(0));
        return codebase.modules().nameOfBuild(top);
    }
}
