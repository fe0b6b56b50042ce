package dev.safepool.lint.source;

import java.util.Comparator;

/** A stretch of a file, from {@code start} up to but not including {@code end}. */
public record Span(SourceText source, int start, int end) implements Comparable<Span> {
    private static final Comparator<Span> ORDER =
            Comparator.comparing(Span::path).thenComparingInt(Span::start).thenComparingInt(Span::end);

    public String path() {
        return source.file().name();
    }

    public int line() {
        return source.lineOf(start);
    }

    public int column() {
        return source.columnOf(start);
    }

    public int endLine() {
        return source.lineOf(end);
    }

    /** The column just past the last character. */
    public int endColumn() {
        return source.columnOf(end);
    }

    public String text() {
        return source.text().substring(start, end);
    }

    @Override
    public int compareTo(Span other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return path() + ":" + line() + ":" + column();
    }
}
