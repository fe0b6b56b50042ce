package dev.safepool.lint.fix;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lays out a chain of calls in a file's own indentation and line ends. */
final class CodeLayout {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    private CodeLayout() {}

    static String lineEnd(SourceText source, int near) {
        Matcher found = LINE_END.matcher(source.text());
        return found.find(source.startOfLine(source.lineOf(near))) || found.find(0) ? found.group() : "\n";
    }

    /** Each element starts a line, and may hold more lines of its own, joined by LF and indented relative to it. */
    static String chain(Node replaced, List<String> lines) {
        Span span = replaced.span();
        String indent = indentOf(span.source(), span.line()) + step(replaced).repeat(2);
        String lineEnd = lineEnd(span.source(), span.start());
        return String.join("\n", lines).replaceAll("\n(?!\n)", "\n" + indent).replace("\n", lineEnd);
    }

    /** As {@link #chain}, for a report. */
    static String shown(List<String> lines) {
        return String.join("\n", lines).replaceAll("\n(?!\n)", "\n    ");
    }

    /** The text, with the indentation of its first line taken off the others. */
    static String unindented(Span span) {
        return unindented(span, span.text());
    }

    /** The same, for text that would stand in the span's place. */
    static String unindented(Span span, String written) {
        List<String> lines = written.lines().toList();
        int margin = indentOf(span.source(), span.line()).length();
        for (String line : lines.subList(1, lines.size())) {
            margin = line.isBlank()
                    ? margin
                    : Math.min(margin, leadingSpace(line, 0).length());
        }
        StringBuilder text = new StringBuilder(lines.get(0));
        for (String line : lines.subList(1, lines.size())) {
            text.append('\n').append(line.substring(Math.min(margin, line.length())));
        }
        return text.toString();
    }

    /** The comments in the replaced code that none of its kept parts carries along. */
    static List<String> comments(Node replaced, List<Node> kept) {
        List<String> comments = new ArrayList<>();
        for (Tokens.Comment comment :
                new Tokens(replaced.unit().code.chars(), replaced.start, replaced.end).comments()) {
            Extent at = comment.extent();
            if (kept.stream().noneMatch(part -> part.start <= at.start() && at.start() < part.end)) {
                comments.add(unindented(replaced.unit().span(at.start(), at.end())));
            }
        }
        return comments;
    }

    /** One level of indentation: how much deeper the member around the code stands than its class. */
    private static String step(Node code) {
        Node member = code;
        while (!(member.parent() instanceof TypeDecl type) || type.isAnonymous()) {
            member = member.parent();
        }
        SourceText source = code.unit().source;
        String inner = indentOf(source, member.span().line());
        String outer = indentOf(source, member.parent().span().line());
        if (inner.length() > outer.length() && inner.startsWith(outer)) {
            return inner.substring(outer.length());
        }
        return indentOf(source, code.span().line()).startsWith("\t") ? "\t" : "    ";
    }

    private static String indentOf(SourceText source, int line) {
        return leadingSpace(source.text(), source.startOfLine(line));
    }

    private static String leadingSpace(String text, int from) {
        int end = from;
        while (text.startsWith(" ", end) || text.startsWith("\t", end)) {
            end++;
        }
        return text.substring(from, end);
    }
}
