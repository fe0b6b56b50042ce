package dev.safepool.lint.discovery;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.SizeLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that the check cannot read, although they may make the same pools as Java does. */
public final class OtherLanguages {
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
    public static Optional<Finding> notRead(SourceFile file, Severity severity) {
        return of(file.name())
                .flatMap(language -> firstPoolIn(file)
                        .map(place -> new Finding(
                                RuleId.NOT_READ,
                                severity,
                                place,
                                "this " + language + " file "
                                        + (place.start() < place.end() ? "names" : "cannot be searched for")
                                        + " a pool, and was not checked: only Java is read",
                                List.of(),
                                Suggestion.manual(
                                        "review its pools or record them with the agent, then baseline or exclude the file",
                                        ""),
                                String.valueOf(file.path().getFileName()),
                                "")));
    }

    private static Optional<Span> firstPoolIn(SourceFile file) {
        Optional<Span> unsearched = Optional.of(new Span(new SourceText(file, ""), 0, 0));
        try {
            if (file.draft() == null && Files.size(file.path()) > SizeLimits.INDEXED_MEGABYTES * SizeLimits.MEGABYTE) {
                return unsearched;
            }
            SourceText source = SourceText.read(file);
            for (int number = 1; number <= source.lineCount(); number++) {
                String line = source.line(number);
                Matcher pool = POOL.matcher(line);
                if (pool.find() && !COMMENT_LINE.matcher(line).lookingAt()) {
                    int start = source.startOfLine(number);
                    return Optional.of(new Span(source, start + pool.start(), start + pool.end()));
                }
            }
            return Optional.empty();
        } catch (IOException unreadable) {
            return unsearched;
        }
    }
}
