package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.ConventionalLayout;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds {@code requires dev.safepool} to a {@code module-info.java}. */
final class ModuleInfoEditor {
    private static final String FILE_NAME = "module-info.java";
    private static final String DIRECTIVE = "requires dev.safepool;";

    private static final Pattern COMMENT_OR_STRING = Pattern.compile("//.*|(?s:/\\*.*?\\*/)|\"(?:\\\\.|[^\"\\\\])*+\"");
    private static final Pattern OPENING = Pattern.compile("\\bmodule\\s[^{};]+\\{");
    private static final Pattern REQUIRES = Pattern.compile("(?<=[{;\\s])requires\\s[^;]+;");
    private static final Pattern REQUIRES_SAFE_POOL =
            Pattern.compile("\\brequires\\s+(?:(?:static|transitive)\\s+)*dev\\.safepool\\s*;");
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(?://.*)?(?=\\R)");
    private static final Pattern INDENT = Pattern.compile("(?m)^([ \\t]*)(?:requires|exports|opens|uses|provides)\\s");
    private static final Pattern LINE_END = Pattern.compile("\\r\\n?|\\n");

    private ModuleInfoEditor() {}

    /** @param rootsAround the main roots that are compiled together with the source, where the build says */
    static List<Prerequisite> prerequisites(SourceFile source, List<Path> rootsAround) {
        Stream<Path> inOtherRoots =
                rootsAround.stream().map(root -> root.resolve(FILE_NAME)).filter(Files::isRegularFile);
        return Stream.concat(above(source.path()).stream(), inOtherRoots)
                .distinct()
                .map(file -> prerequisite(new SourceFile(file, FILE_NAME, source.encoding(), BuildModule.NONE, false)))
                .toList();
    }

    private static Optional<Path> above(Path source) {
        return Codebase.upFrom(source)
                .skip(1)
                .takeWhile(
                        folder -> !ConventionalLayout.hasBuildFile(folder) || Files.exists(folder.resolve(FILE_NAME)))
                .flatMap(ModuleInfoEditor::candidatesIn)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Prerequisite prerequisite(SourceFile descriptor) {
        return new Prerequisite(descriptor.path(), descriptor.encoding(), "'" + DIRECTIVE + "'", text -> {
            List<Edit> edits = edits(text);
            FixPlan.requireParses(new SourceText(descriptor, Rewriter.apply(text, edits)));
            return edits;
        });
    }

    /** A library for Java 8 keeps its descriptor apart from its classes, as in {@code src/main/java9}. */
    private static Stream<Path> candidatesIn(Path folder) {
        if (!folder.endsWith("src/main")) {
            return Stream.of(folder.resolve(FILE_NAME));
        }
        try (Stream<Path> roots = Files.list(folder)) {
            return roots.sorted().map(root -> root.resolve(FILE_NAME)).toList().stream();
        } catch (IOException failure) {
            throw new CommandException("cannot look for " + FILE_NAME + " in " + folder, failure);
        }
    }

    /** The directive goes after the last of its kind, or else first. */
    static List<Edit> edits(String text) {
        String code = COMMENT_OR_STRING
                .matcher(text)
                .replaceAll(found -> " ".repeat(found.group().length()));
        if (REQUIRES_SAFE_POOL.matcher(code).find()) {
            return List.of();
        }
        int after = REQUIRES.matcher(code)
                .results()
                .reduce((earlier, later) -> later)
                .or(() -> first(OPENING, code))
                .orElseThrow(() -> new CommandException("it declares no module"))
                .end();
        Matcher restOfLine = REST_OF_LINE.matcher(text).region(after, text.length());
        if (!restOfLine.lookingAt()) {
            return List.of(new Edit(after, after, " " + DIRECTIVE));
        }
        String lineEnd = first(LINE_END, text).orElseThrow().group();
        String indent = first(INDENT, text).map(found -> found.group(1)).orElse("    ");
        return List.of(new Edit(restOfLine.end(), restOfLine.end(), lineEnd + indent + DIRECTIVE));
    }

    private static Optional<MatchResult> first(Pattern pattern, String text) {
        return pattern.matcher(text).results().findFirst();
    }
}
