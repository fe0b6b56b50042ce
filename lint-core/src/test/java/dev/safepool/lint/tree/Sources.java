package dev.safepool.lint.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.library.Lombok;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.syntax.ShapeParser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns text into trees, for tests. */
public final class Sources {
    private static final ShapeParser SHAPES = new ShapeParser();

    private Sources() {}

    public static Unit parse(String text) {
        SourceText source =
                new SourceText(new SourceFile(Path.of("A.java"), "A.java", UTF_8, BuildModule.NONE, true), text);
        return Outliner.outline(source, Code.of(text), new Lombok(), SHAPES, error -> {
            throw error;
        });
    }

    public static <T extends Node> List<T> inMethod(String statements, Class<T> kind) {
        return parse("class A { void m() { " + statements + " } }").all(kind);
    }

    public static String text(Node node) {
        return node.unit().code.chars().substring(node.start, node.end);
    }

    /** The line so many times, with its number for each {@code #}, and the next number for each {@code ^}. */
    public static String repeat(int count, String line) {
        return IntStream.range(0, count)
                .mapToObj(i -> line.replace("#", String.valueOf(i)).replace("^", String.valueOf(i + 1)))
                .collect(Collectors.joining("\n"));
    }
}
