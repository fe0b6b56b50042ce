package dev.safepool.lint.engine;

import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * The code that an ignore comment covers: the line that it is about, widened to the whole statement, less the items of
 * a list that stand beside the comment's own on other lines.
 */
final class CommentScope {
    private final Extent line;
    private final Extent statement;
    private final List<Extent> otherItems = new ArrayList<>();

    CommentScope(Unit unit, Tokens.Comment comment) {
        String chars = unit.code.chars();
        Extent at = comment.extent();
        boolean trails =
                comment.previousEnd() >= 0 && lineAround(chars, at.start()).start() < comment.previousEnd();
        int anchor = trails ? comment.previousEnd() - 1 : new Tokens(chars, at.end(), unit.end).firstToken();
        line = lineAround(chars, anchor);
        statement = statementAt(unit, anchor, trails);

        Node node = unit.nodeAt(trails ? beforePunctuation(chars, anchor) : anchor);
        for (; node instanceof Expr; node = node.parent()) {
            leaveOutItemsBeside(node);
        }
        if (statement.end() > line.end()) {
            leaveOutLaterVariables(node instanceof Variable ? node.parent() : node);
        }
    }

    boolean covers(int offset) {
        return holds(statement, offset) && otherItems.stream().noneMatch(items -> holds(items, offset));
    }

    private Extent statementAt(Unit unit, int anchor, boolean trails) {
        String chars = unit.code.chars();
        // The quote that ends a literal would be read as the start of another.
        int from = trails && "\"'".indexOf(chars.charAt(anchor)) >= 0 ? anchor + 1 : anchor;
        int end = Math.max(line.end(), new Tokens(chars, from, unit.end).endOfStatement());
        Node node = unit.nodeAt(chars.startsWith(";", anchor) || chars.startsWith(",", anchor) ? anchor - 1 : anchor);
        while (node instanceof Expr) {
            node = node.parent();
        }
        return node instanceof Stmt.Eval || node instanceof Stmt.Return || node instanceof Variable
                ? new Extent(Math.min(line.start(), node.start), Math.max(end, node.end))
                : new Extent(line.start(), end);
    }

    /** Arguments and array elements. Beside mere names and literals, a comment can only mean what is around them. */
    private void leaveOutItemsBeside(Node item) {
        List<Expr> items = item.parent() instanceof Expr.Invocation call
                ? call.arguments
                : item.parent() instanceof Expr.NewArray array ? array.elements : List.of();
        List<Expr> own = items.stream()
                .filter(other -> other.start < line.end() && other.end > line.start())
                .toList();
        if (own.contains(item)
                && own.stream()
                        .anyMatch(other -> !other.all(Expr.Invocation.class).isEmpty())) {
            otherItems.add(new Extent(items.get(0).start, own.get(0).start));
            otherItems.add(new Extent(own.get(own.size() - 1).end, items.get(items.size() - 1).end));
        }
    }

    /** Enum constants and declarators. The first is the comment's own, even if an annotation takes up the line. */
    private void leaveOutLaterVariables(Node holder) {
        holder.children().stream()
                .filter(child -> child instanceof Variable && child.end > line.start())
                .skip(1)
                .filter(variable -> variable.start >= line.end())
                .findFirst()
                .ifPresent(next -> otherItems.add(new Extent(next.start, statement.end())));
    }

    private int beforePunctuation(String chars, int offset) {
        int at = offset;
        while (at > line.start() && ",;)]} \t".indexOf(chars.charAt(at)) >= 0) {
            at--;
        }
        return at;
    }

    private static Extent lineAround(String chars, int offset) {
        int start = offset;
        while (start > 0 && !isLineBreak(chars.charAt(start - 1))) {
            start--;
        }
        int end = offset;
        while (end < chars.length() && !isLineBreak(chars.charAt(end))) {
            end++;
        }
        return new Extent(start, end);
    }

    private static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r';
    }

    private static boolean holds(Extent extent, int offset) {
        return extent.start() <= offset && offset < extent.end();
    }
}
