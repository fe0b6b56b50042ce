package dev.safepool.lint.syntax;

import dev.safepool.lint.tree.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Questions that a stretch of well-formed code answers without being parsed. */
public final class Tokens {
    private static final int USUAL_STATEMENT_LENGTH = 256;

    private final String chars;
    private final int start;
    private final int end;

    /**
     * A comment, and where the code around it lies.
     *
     * @param previousEnd the end of the token before it, or -1
     */
    public record Comment(Extent extent, String text, int previousEnd) {}

    public Tokens(String chars, int start, int end) {
        this.chars = chars;
        this.start = start;
        this.end = end;
    }

    public List<Comment> comments() {
        List<Comment> comments = new ArrayList<>();
        Lexer lexer = new Lexer(chars, start, end);
        int previousEnd = -1;
        for (lexer.advance(); lexer.kind != Lexer.END; lexer.advance()) {
            if (lexer.kind == Lexer.COMMENT) {
                comments.add(new Comment(new Extent(lexer.start, lexer.end), lexer.text(), previousEnd));
            } else {
                previousEnd = lexer.end;
            }
        }
        return comments;
    }

    public List<Extent> textBlocks() {
        List<Extent> blocks = new ArrayList<>();
        Lexer lexer = new Lexer(chars, start, end);
        while (lexer.next() != Lexer.END) {
            if (lexer.kind == Lexer.STRING && chars.startsWith(Lexer.TEXT_BLOCK, lexer.start)) {
                blocks.add(new Extent(lexer.start, lexer.end));
            }
        }
        return blocks;
    }

    /** Whether the word stands anywhere without a dot before it, where an import or a declaration gives it its meaning. */
    public boolean hasUnqualified(String word) {
        if (chars.indexOf(word, start) < 0) {
            return false;
        }
        Lexer lexer = new Lexer(chars, start, end);
        for (int previous = 0; lexer.next() != Lexer.END; previous = lexer.kind) {
            if (previous != '.' && lexer.is(word)) {
                return true;
            }
        }
        return false;
    }

    /** The tokens on one line, spaced only where they must be, with whatever stands in braces left out. */
    public String canonical() {
        StringBuilder text = new StringBuilder();
        Lexer lexer = new Lexer(chars, start, end);
        for (int previous = 0; lexer.next() != Lexer.END; previous = lexer.kind) {
            if (lexer.kind == '{') {
                lexer.skipGroup();
                text.append("{}");
            } else {
                boolean spaced = previous == ',' || (previous == Lexer.WORD && lexer.kind == Lexer.WORD);
                text.append(spaced ? " " : "")
                        .append(
                                lexer.kind == Lexer.STRING
                                        ? lexer.text()
                                                .lines()
                                                .map(String::strip)
                                                .collect(Collectors.joining(" "))
                                        : lexer.text());
            }
        }
        return text.toString();
    }

    /** The offset just past the last token, or the start if there is none. */
    public int endOfLastToken() {
        Lexer lexer = new Lexer(chars, start, end);
        int last = start;
        while (lexer.next() != Lexer.END) {
            last = lexer.end;
        }
        return last;
    }

    /** The offset of the first token, or the end if there is none. */
    public int firstToken() {
        return onFirstToken().start;
    }

    Lexer onFirstToken() {
        return nearStart(Lexer::next);
    }

    /** A lexer copies its range, so one that moves only a little is given no more than it turns out to need. */
    private Lexer nearStart(Consumer<Lexer> move) {
        for (long length = USUAL_STATEMENT_LENGTH; start + length < end; length *= 8) {
            Lexer lexer = new Lexer(chars, start, (int) (start + length));
            try {
                move.accept(lexer);
                if (lexer.end < start + length) {
                    return lexer;
                }
            } catch (SyntaxError cutShort) {
                // A comment or a literal goes on beyond the range.
            }
        }
        Lexer lexer = new Lexer(chars, start, end);
        move.accept(lexer);
        return lexer;
    }

    /**
     * The end of the statement that is under way at the start: its semicolon, the brace that opens its block, or the
     * brace that ends the block around it.
     */
    public int endOfStatement() {
        return nearStart(Tokens::skipStatement).end;
    }

    private static void skipStatement(Lexer lexer) {
        while (lexer.next() != Lexer.END && lexer.kind != ';' && lexer.kind != '{' && lexer.kind != '}') {
            if (lexer.opens()) {
                lexer.skipGroup();
            }
        }
    }
}
