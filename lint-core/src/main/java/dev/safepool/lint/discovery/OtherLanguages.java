package dev.safepool.lint.discovery;

import dev.safepool.lint.source.InputAccount.UnreadPoolFile;
import dev.safepool.lint.syntax.SizeLimits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files that the check cannot read, although they may make the same pools as Java does. */
final class OtherLanguages {
    private static final Map<String, String> BY_EXTENSION =
            Map.of("kt", "Kotlin", "kts", "Kotlin", "groovy", "Groovy", "scala", "Scala");

    /** With no parser for these languages, a word has to do. */
    private static final Pattern POOL = Pattern.compile("Executors\\b|ExecutorService|ThreadPool|ForkJoinPool"
            + "|TaskExecutor|TaskScheduler|SafePool|SafeScheduler|java\\.util\\.Timer\\b"
            + "|newSingleThread(?:Scheduled)?(?:Executor|Context)|newWorkStealingPool");

    private static final Pattern COMMENT_LINE = Pattern.compile("\\s*+(?://|/?\\*(?!.*\\*/\\s*+\\S))");

    private OtherLanguages() {}

    /** The language of a source file, unless that is Java. A Gradle script is no source. */
    static Optional<String> of(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot < 0 || fileName.endsWith(".gradle.kts")
                ? Optional.empty()
                : Optional.ofNullable(BY_EXTENSION.get(fileName.substring(dot + 1)));
    }

    /** Present if the file names a pool, or cannot be searched for one. */
    static Optional<UnreadPoolFile> search(Path file, String name, Charset encoding) {
        return of(name).flatMap(language ->
                lineOfFirstPool(file, encoding).map(line -> new UnreadPoolFile(name, line, language)));
    }

    private static Optional<Integer> lineOfFirstPool(Path file, Charset encoding) {
        try {
            if (Files.size(file) > SizeLimits.INDEXED_MEGABYTES * SizeLimits.MEGABYTE) {
                return Optional.of(1);
            }
            Iterator<String> lines =
                    new String(Files.readAllBytes(file), encoding).lines().iterator();
            for (int number = 1; lines.hasNext(); number++) {
                String line = lines.next();
                if (POOL.matcher(line).find() && !COMMENT_LINE.matcher(line).lookingAt()) {
                    return Optional.of(number);
                }
            }
            return Optional.empty();
        } catch (IOException unreadable) {
            return Optional.of(1);
        }
    }
}
