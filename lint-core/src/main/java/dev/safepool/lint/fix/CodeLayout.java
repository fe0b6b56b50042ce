package dev.safepool.lint.fix;

import static dev.safepool.lint.fix.CodeStyle.indentAt;
import static dev.safepool.lint.fix.CodeStyle.indentOf;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lays out new code in its file's own {@link CodeStyle}.
 *
 * <p>A <em>snippet</em> is new code in a neutral form: lines joined by LF, a leading tab for each level, a brace at the
 * end of the line that opens its block, and {@code catch} or {@code finally} on the line of the closing brace. A
 * <em>statement</em> may also be a local variable or a field, and then means its whole declaration.
 */
final class CodeLayout {
    private static final Pattern TRAILING_COMMENT = Pattern.compile("[ \t]*(//[^\r\n]*)?(?=[\r\n])");
    private static final Pattern LINE_START = Pattern.compile("(?:\r\n|\r|\n)([ \t]*+)(?=[^\r\n])");

    private CodeLayout() {}

    /** Each element starts a line, and may hold more lines of its own, joined by LF and indented relative to it. */
    static String chain(Node replaced, List<String> lines) {
        return chain(replaced, lines, CodeStyle.at(replaced));
    }

    private static String chain(Node replaced, List<String> lines, CodeStyle style) {
        return style.indented(String.join("\n", lines), indentOf(replaced) + style.continuation());
    }

    /** Writes a {@link #chain}. It starts beside a {@code =} that the old code was too long for, if it has room. */
    static Edit replaceWithChain(Node replaced, List<String> lines) {
        Span span = replaced.span();
        SourceText source = span.source();
        String above = span.line() > 1 ? source.line(span.line() - 1).stripTrailing() : "";
        CodeStyle style = CodeStyle.at(replaced);
        if (startsLine(replaced.unit(), replaced.start)
                && above.endsWith("=")
                && !above.contains("//")
                && above.length() + 1 + lines.get(0).length() <= style.width()) {
            return new Edit(
                    source.startOfLine(span.line() - 1) + above.length(),
                    span.end(),
                    " " + style.indented(String.join("\n", lines), indentOf(replaced)));
        }
        return new Edit(span.start(), span.end(), chain(replaced, lines, style));
    }

    /** As {@link #chain}, for a report. */
    static String shown(List<String> lines) {
        return String.join("\n", lines).replaceAll("\n(?!\n)", "\n    ");
    }

    /** A snippet, for a report. */
    static String shown(String snippet) {
        return new CodeStyle("\n", "    ", "        ", false, false, 0).render(snippet, "");
    }

    /** A snippet as it is written on the line where the node starts, such as an argument that holds a block. */
    static String render(Node place, String snippet) {
        return CodeStyle.at(place).render(snippet, indentOf(place));
    }

    static Edit replace(Node expression, String snippet) {
        return new Edit(expression.span().start(), expression.span().end(), render(expression, snippet));
    }

    /** Puts a run of statements of one block between two snippets, such as the two halves of a {@code try}. */
    static Edit wrap(Node first, Node last, String opening, String closing) {
        CodeStyle style = CodeStyle.at(first);
        int start = startOf(first);
        int end = pastComment(first.unit(), endOf(last));
        Span run = first.unit().span(start, end);
        String indent = indentAt(run.source(), run.start());
        return new Edit(
                run.start(),
                run.end(),
                enclosed(style, indent, opening, shifted(first.unit(), start, end, indent, style.step()), closing));
    }

    /** As {@link #wrap}, for all that a block holds, comments included. */
    static Edit wrapContent(Stmt.Block block, String opening, String closing) {
        CodeStyle style = CodeStyle.at(block);
        Unit unit = block.unit();
        String chars = unit.code.chars();
        // A comment beside the brace is about that line, as one that silences a finding is.
        int opened =
                chars.substring(block.start, pastComment(unit, block.start + 1)).contains("//")
                        ? pastComment(unit, block.start + 1)
                        : block.start + 1;
        int start = opened;
        while (Character.isWhitespace(chars.charAt(start))) {
            start++;
        }
        int end = Math.max(start, contentEnd(block));
        String outer = closingIndent(block);
        String indent = innerIndent(block, style);
        String code = enclosed(style, indent, opening, shifted(unit, start, end, indent, style.step()), closing);
        Span inside = unit.span(opened, block.end - 1);
        return new Edit(inside.start(), inside.end(), style.lineEnd() + indent + code + style.lineEnd() + outer);
    }

    /** Turns a lambda's expression into a block, where it is a statement between two snippets. */
    static Edit wrapExpression(Node body, boolean isReturned, String opening, String closing) {
        CodeStyle style = CodeStyle.at(body);
        Expr.Lambda lambda = (Expr.Lambda) body.parent();
        Unit unit = body.unit();
        // From the arrow on, since the tree has no node for parentheses around the body.
        int arrow = pastArrow(lambda);
        boolean hasComment =
                !new Tokens(unit.code.chars(), arrow, body.start).comments().isEmpty();
        Span replaced = unit.span(
                hasComment ? new Tokens(unit.code.chars(), arrow, lambda.end).firstToken() : arrow, lambda.end);
        String outer = indentOf(hasComment ? body : lambda);
        String indent = outer + style.step();
        String statement = (isReturned ? "return " : "")
                + shifted(
                        body.unit(),
                        body.start,
                        body.end,
                        outer,
                        style.step().repeat(indentOf(body).equals(outer) ? 2 : 1))
                + ";";
        return new Edit(
                replaced.start(),
                replaced.end(),
                (hasComment ? "{" : " {") + style.lineEnd() + indent
                        + enclosed(style, indent, opening, statement, closing) + style.lineEnd() + outer + "}");
    }

    private static int pastArrow(Expr.Lambda lambda) {
        String chars = lambda.unit().code.chars();
        int at = lambda.start;
        while (!chars.startsWith("->", at)) {
            at = new Tokens(chars, at + 1, lambda.end).firstToken();
        }
        return at + "->".length();
    }

    /** The comments above the statement stay with it. */
    static Edit insertBefore(Node statement, String snippet) {
        if (!hasSiblings(statement)) {
            return wrap(statement, statement, "{\n" + snippet.replaceAll("(?m)^(?=.)", "\t"), "}");
        }
        Unit unit = statement.unit();
        int start = startOf(statement);
        int at = unit.code.writtenOffset(new Tokens(unit.code.chars(), Math.min(start, gapBefore(statement)), start)
                .comments().stream()
                        .map(comment -> comment.extent().start())
                        .filter(comment -> startsLine(unit, comment))
                        .findFirst()
                        .orElse(start));
        CodeStyle style = CodeStyle.at(statement);
        return new Edit(at, at, style.render(snippet + "\n", indentAt(unit.source, at)));
    }

    static Edit insertAfter(Node statement, String snippet) {
        if (!hasSiblings(statement)) {
            return wrap(statement, statement, "{", snippet.replaceAll("(?m)^(?=.)", "\t") + "\n}");
        }
        Unit unit = statement.unit();
        int at = unit.code.writtenOffset(pastComment(unit, endOf(statement)));
        String indent = indentAt(unit.source, unit.code.writtenOffset(startOf(statement)));
        return new Edit(at, at, CodeStyle.at(statement).render("\n" + snippet, indent));
    }

    /** Takes a statement of a block, or a member, away, with the space before it. */
    static Edit remove(Node statement) {
        Unit unit = statement.unit();
        int start = statement.start;
        while (Character.isWhitespace(unit.code.chars().charAt(start - 1))) {
            start--;
        }
        boolean endsLine = TRAILING_COMMENT
                .matcher(unit.code.chars())
                .region(statement.end, unit.end)
                .lookingAt();
        Span span = endsLine ? unit.span(start, pastComment(unit, statement.end)) : statement.span();
        return new Edit(span.start(), span.end(), "");
    }

    /** Makes the snippet the block's last statement. */
    static Edit append(Stmt.Block block, String snippet) {
        return appendTo(block, "\n" + snippet);
    }

    /** Makes the snippet the type's last member, after a blank line. An enum's constants must end in a semicolon. */
    static Edit addMember(TypeDecl type, String snippet) {
        if (type.isImplicit()) {
            int end = type.unit()
                    .code
                    .writtenOffset(new Tokens(type.unit().code.chars(), type.start, type.end).endOfLastToken());
            return new Edit(end, end, CodeStyle.at(type.header()).render("\n\n" + snippet, ""));
        }
        boolean isEmpty = type.unit().code.chars().charAt(contentEnd(type) - 1) == '{';
        return appendTo(type, (isEmpty ? "\n" : "\n\n") + snippet);
    }

    /** Each element starts a line. */
    static Edit replaceArgument(Node argument, List<String> lines) {
        Unit unit = argument.unit();
        if (startsLine(unit, argument.start)) {
            return replace(argument, String.join("\n", lines));
        }
        int start = argument.start;
        while (unit.code.chars().charAt(start - 1) == ' ') {
            start--;
        }
        Span span = unit.span(start, argument.end);
        return new Edit(
                span.start(),
                span.end(),
                chain(argument, Stream.concat(Stream.of(""), lines.stream()).toList()));
    }

    /** It gets a line of its own if the argument before it has one, or if the line would be too long. */
    static Edit addArgument(Expr previous, String code) {
        Unit unit = previous.unit();
        SourceText source = unit.source;
        int at = unit.code.writtenOffset(Expressions.endOfArgument(previous));
        CodeStyle style = CodeStyle.at(previous);
        int line = source.lineOf(at);
        boolean fits = source.line(line).length() + code.length() + 2 <= style.width();
        if (fits
                && !(startsLine(unit, previous.start)
                        && line > previous.parent().span().line() + 1)) {
            return new Edit(at, at, ", " + code);
        }
        boolean isFirstLine = line == previous.parent().span().line();
        return new Edit(
                at,
                at,
                "," + style.lineEnd() + indentAt(source, at) + (isFirstLine ? style.continuation() : "") + code);
    }

    private static Edit appendTo(Node braced, String snippet) {
        CodeStyle style = CodeStyle.at(braced);
        Span gap = braced.unit().span(contentEnd(braced), braced.end - 1);
        String code = style.render(snippet, innerIndent(braced, style));
        return startsLine(braced.unit(), braced.end - 1)
                ? new Edit(gap.start(), gap.start(), code)
                : new Edit(gap.start(), gap.end(), code + style.lineEnd() + closingIndent(braced));
    }

    private static String enclosed(CodeStyle style, String indent, String opening, String code, String closing) {
        return style.render(opening + "\n\t", indent) + code + style.render("\n" + closing, indent);
    }

    /** The text with its later lines indented further. Spaces in a text block may be a part of its value. */
    private static String shifted(Unit unit, int start, int end, String indent, String deeper) {
        Span span = unit.span(start, end);
        List<Span> textBlocks = new Tokens(unit.code.chars(), start, end)
                .textBlocks().stream()
                        .map(block -> unit.span(block.start(), block.end()))
                        .toList();
        return LINE_START.matcher(span.text()).replaceAll(line -> {
            int at = span.start() + line.end();
            String margin = line.group(1);
            if (textBlocks.stream().anyMatch(block -> block.start() < at && at < block.end())) {
                return line.group();
            }
            String lineEnd = line.group().substring(0, line.start(1) - line.start());
            // The new level goes before any spaces that align a wrapped line.
            return lineEnd + (margin.startsWith(indent) ? indent + deeper + margin.substring(indent.length()) : margin);
        });
    }

    /** Just past the last thing before the closing brace. */
    private static int contentEnd(Node braced) {
        String chars = braced.unit().code.chars();
        int end = braced.end - 1;
        while (Character.isWhitespace(chars.charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private static String closingIndent(Node braced) {
        Unit unit = braced.unit();
        return startsLine(unit, braced.end - 1)
                ? indentAt(unit.source, braced.span().end() - 1)
                : indentOf(braced);
    }

    private static String innerIndent(Node braced, CodeStyle style) {
        return closingIndent(braced) + style.step();
    }

    private static boolean startsLine(Unit unit, int offset) {
        SourceText source = unit.source;
        int at = unit.code.writtenOffset(offset);
        return source.columnOf(at) - 1 == indentAt(source, at).length();
    }

    private static int pastComment(Unit unit, int end) {
        Matcher rest = TRAILING_COMMENT.matcher(unit.code.chars()).region(end, unit.end);
        return rest.lookingAt() ? rest.end() : end;
    }

    /** False for the body of an {@code if}, a loop or an arrow case that has no braces. */
    private static boolean hasSiblings(Node statement) {
        Node parent = statement.parent();
        return parent instanceof Stmt.Block
                || parent instanceof TypeDecl
                || (parent instanceof Stmt.Case branch && !branch.isArrow);
    }

    /** The tree leaves out labels, and what stands before a variable's name. */
    private static int startOf(Node statement) {
        int gap = gapBefore(statement);
        if (gap > statement.start) {
            return startOf(sibling(statement, -1));
        }
        return new Tokens(statement.unit().code.chars(), gap, statement.end).firstToken();
    }

    /** Where the space before a statement starts. For a later variable of one declaration, that is past its end. */
    private static int gapBefore(Node statement) {
        Node parent = statement.parent();
        String chars = statement.unit().code.chars();
        if (!hasSiblings(statement)) {
            return statement.start;
        } else if (parent instanceof Stmt.Case branch && branch.body.get(0) == statement) {
            List<Node> before = branch.children().subList(0, branch.children().indexOf(statement));
            int label = before.isEmpty() ? branch.start + "default".length() : before.get(before.size() - 1).end;
            return new Tokens(chars, label, statement.end).firstToken() + 1;
        } else if (parent.children().get(0) == statement) {
            return parent.start + 1;
        }
        Node previous = sibling(statement, -1);
        return previous instanceof TypeDecl.Header && statement.enclosingType().isAnonymous()
                ? parent.start + 1
                : endOf(previous);
    }

    private static int endOf(Node statement) {
        if (!(statement instanceof Variable)) {
            return statement.end;
        }
        String chars = statement.unit().code.chars();
        int next = new Tokens(chars, statement.end, statement.parent().end).firstToken();
        return chars.charAt(next) == ',' ? endOf(sibling(statement, 1)) : next + 1;
    }

    private static Node sibling(Node node, int distance) {
        List<Node> siblings = node.parent().children();
        return siblings.get(siblings.indexOf(node) + distance);
    }

    /** The text, with the indentation of its first line taken off the others. */
    static String unindented(Span span) {
        return unindented(span, span.text());
    }

    /** The same, for text that would stand in the span's place. */
    static String unindented(Span span, String written) {
        List<String> lines = written.lines().toList();
        int margin = indentAt(span.source(), span.start()).length();
        for (String line : lines.subList(1, lines.size())) {
            margin = line.isBlank()
                    ? margin
                    : Math.min(margin, CodeStyle.leadingSpace(line).length());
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
}
