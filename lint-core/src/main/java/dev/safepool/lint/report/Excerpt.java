package dev.safepool.lint.report;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;

/** The lines around a span, cut to a size that can be shown, without control characters. */
final class Excerpt {
    static final String ELLIPSIS = "...";

    private static final int HEAD_LINES = 6;
    private static final int TAIL_LINES = 1;
    private static final int MAX_LINE_LENGTH = 200;
    private static final int MAX_WRAPPED_LINE_LENGTH = 600;

    /**
     * One line, split at the edges of the span.
     *
     * @param inSpan false for a line that is only context
     * @param afterGap whether lines were left out before this one
     */
    record SourceLine(int number, String before, String marked, String after, boolean inSpan, boolean afterGap) {
        String text() {
            return before + marked + after;
        }
    }

    private Excerpt() {}

    /** Empty for a span that points at no code, as that of a file which could not be read. */
    static List<SourceLine> of(Span span, int contextInCode) {
        return of(span, contextInCode, MAX_LINE_LENGTH);
    }

    private static List<SourceLine> of(Span span, int contextInCode, int maxLength) {
        SourceText source = span.source();
        if (source.text().isEmpty() || (!source.file().isJava() && span.start() == span.end())) {
            return List.of();
        }
        // Beside a pool's settings, a file of configuration may hold passwords.
        int context = source.file().isJava() ? contextInCode : 0;
        int first = span.line();
        int last = source.lineOf(Math.max(span.start(), span.end() - 1));
        int lastOfFile = Math.max(last, source.lineOf(source.text().length() - 1));
        boolean tooTall = last - first + 1 > HEAD_LINES + TAIL_LINES + 1;
        List<SourceLine> lines = new ArrayList<>();
        int number = Math.max(1, first - context);
        while (number <= Math.min(lastOfFile, last + context)) {
            boolean gap = tooTall && number == first + HEAD_LINES;
            if (gap) {
                number = last - TAIL_LINES + 1;
            }
            lines.add(line(span, number, number >= first && number <= last, gap, maxLength));
            number++;
        }
        return lines;
    }

    /** For a page, which wraps the lines that a console must cut. */
    static List<SourceLine> wrapping(Span span, int contextInCode) {
        return of(span, contextInCode, MAX_WRAPPED_LINE_LENGTH);
    }

    /** A whole line, or the start of a very long one. */
    static String shown(String line) {
        return visible(head(line, MAX_LINE_LENGTH));
    }

    /** A whole line with its tabs, unless it is longer than any that a person writes. */
    static String inFull(String line) {
        return Terminal.plain(head(line, 20 * MAX_LINE_LENGTH));
    }

    private static SourceLine line(Span span, int number, boolean inSpan, boolean afterGap, int maxLength) {
        String text = span.source().line(number);
        if (!inSpan) {
            return new SourceLine(number, visible(head(text, maxLength)), "", "", false, afterGap);
        }
        int offset = span.source().startOfLine(number);
        int to = Math.min(span.end() - offset, text.length());
        int indent = text.length() - text.stripLeading().length();
        int from = Math.min(span.start() >= offset ? span.start() - offset : indent, to);
        String before = text.substring(0, from);
        String marked = text.substring(from, to);
        String after = text.substring(to);
        if (!span.source().file().isJava()) {
            before = before.isBlank() ? before : ELLIPSIS + " ";
            after = "";
        }
        if (text.length() > maxLength) {
            int margin = maxLength / 5;
            int maxMarked = maxLength - 2 * margin;
            before = tail(before, margin);
            after = marked.length() > maxMarked ? "" : head(after, margin);
            marked = head(marked, maxMarked);
        }
        return new SourceLine(number, visible(before), visible(marked), visible(after), true, afterGap);
    }

    private static String head(String text, int length) {
        return text.length() <= length ? text : text.substring(0, boundary(text, length)) + ELLIPSIS;
    }

    private static String tail(String text, int length) {
        return text.length() <= length ? text : ELLIPSIS + text.substring(boundary(text, text.length() - length));
    }

    private static int boundary(String text, int index) {
        return Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    private static String visible(String text) {
        return Terminal.plain(text).replace("\t", "    ");
    }
}
