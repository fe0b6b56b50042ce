package dev.safepool.lint.syntax;

import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.LazyStatements;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a block into statements by its tokens alone. Where it is in doubt it leaves two together, which costs only the
 * time to parse both.
 */
final class BlockOutliner {
    /** What may follow a variable's name in its declaration. */
    private static final String AFTER_VARIABLE = "=;,[@";

    private final Lexer lexer;
    private int tokens;

    private BlockOutliner(Lexer lexer) {
        this.lexer = lexer;
    }

    /** The extent includes the braces, and the brackets within it pair up. Throws if the block is too long. */
    static List<LazyStatements> outline(String chars, Extent block) {
        BlockOutliner outliner = new BlockOutliner(new Lexer(chars, block.start() + 1, block.end() - 1));
        List<LazyStatements> passages = new ArrayList<>();
        outliner.lexer.next();
        while (outliner.lexer.kind != Lexer.END) {
            passages.add(outliner.passage());
        }
        if (outliner.tokens > SizeLimits.MEMBER_TOKENS) {
            throw new SyntaxError(
                    "this block is longer than the limit of " + SizeLimits.MEMBER_TOKENS + " tokens", block.start());
        }
        return passages;
    }

    /** Reads from a statement's first token to the first of the next one. */
    private LazyStatements passage() {
        int start = lexer.start;
        long names = 0;
        int depth = 0;
        boolean hasDo = false;
        boolean hasPattern = false;
        while (true) {
            boolean isWord = lexer.kind == Lexer.WORD;
            long mark = isWord && lexer.start > start ? LazyStatements.mark(lexer.hash) : 0;
            if (lexer.kind == '{') {
                lexer.skipGroup();
            } else if (isWord) {
                hasDo |= lexer.is("do");
                hasPattern |= lexer.is("instanceof");
                names |= depth == 0 && Outliner.typeKind(lexer) != null ? LazyStatements.mark(lexer.peek().hash) : 0;
            } else {
                depth += lexer.opens() ? 1 : lexer.closes() ? -1 : 0;
            }
            int last = lexer.kind;
            int end = lexer.end;
            lexer.next();
            tokens++;
            names |= hasPattern || (depth == 0 && AFTER_VARIABLE.indexOf(lexer.kind) >= 0) ? mark : 0;
            boolean mayEnd = depth == 0 && (last == ';' || (last == '}' && lexer.kind == Lexer.WORD));
            if (lexer.kind == Lexer.END || (mayEnd && !continues(hasDo))) {
                return new LazyStatements(new Extent(start, end), names);
            }
        }
    }

    private boolean continues(boolean hasDo) {
        return lexer.is("else")
                || lexer.is("catch")
                || lexer.is("finally")
                || lexer.is("instanceof")
                || (hasDo && lexer.is("while"));
    }
}
