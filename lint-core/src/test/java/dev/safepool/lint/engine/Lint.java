package dev.safepool.lint.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.observed.Recordings;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs every rule over files, for tests. */
public final class Lint {
    public static final Path RESOURCES = Path.of("src/test/resources");

    /** Reading the tables takes longer than analysing a small program. */
    private static final Libraries LIBRARIES = Libraries.standard();

    private Lint() {}

    public static List<Path> list(Path root) {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(".java"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Analysis analyse(Path root) {
        return analyse(list(root), UTF_8, 2);
    }

    public static Analysis analyse(List<Path> files, Charset encoding, int threads) {
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, threads)
                .analyse(sources(files, encoding), Progress.SILENT);
    }

    public static Analysis analyse(Path root, FixBounds bounds) {
        return new Linter(RuleLevels.of(Preset.ALL), bounds, 1, LIBRARIES, Budgets.USUAL, Long.MAX_VALUE)
                .analyse(sources(list(root), UTF_8), Progress.SILENT);
    }

    public static Analysis analyse(Path root, Budgets budgets) {
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1, LIBRARIES, budgets, Long.MAX_VALUE)
                .analyse(sources(list(root), UTF_8), Progress.SILENT);
    }

    public static Analysis analyse(Path root, long heap, Progress progress) {
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1, LIBRARIES, Budgets.USUAL, heap)
                .analyse(sources(list(root), UTF_8), progress);
    }

    public static Analysis withoutPools(Path root) {
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 2)
                .analyse(sources(list(root), UTF_8), Resources.NONE, Recordings.NONE, false, Progress.SILENT);
    }

    private static List<SourceFile> sources(List<Path> files, Charset encoding) {
        return files.stream()
                .map(file -> new SourceFile(file, file.getFileName().toString(), encoding, BuildModule.NONE, true))
                .toList();
    }

    /** Writes the text as the folder's {@code A.java}, and analyses the folder. */
    public static Analysis analyse(Path folder, String text) throws IOException {
        Files.writeString(folder.resolve("A.java"), text);
        return analyse(folder);
    }

    public static List<String> places(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.span() + " " + finding.rule().id())
                .toList();
    }

    public static List<String> lines(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.span().line() + " " + finding.rule().id())
                .toList();
    }
}
