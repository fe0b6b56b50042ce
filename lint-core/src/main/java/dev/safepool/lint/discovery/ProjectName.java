package dev.safepool.lint.discovery;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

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
                .filter(ModuleFinder::hasBuildFile)
                .reduce((inner, outer) -> outer)
                .orElse(first.startsWith(base) || around.isEmpty() ? base : around.get(0));
        return PomFile.read(top.resolve(PomFile.NAME))
                .map(pom -> pom.model().getArtifactId())
                .filter(artifact -> !artifact.contains("${"))
                .orElse(Objects.toString(top.getFileName(), ""));
    }
}
