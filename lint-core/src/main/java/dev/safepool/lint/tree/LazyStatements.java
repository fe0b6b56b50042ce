package dev.safepool.lint.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a block, or a few, which are parsed only if they are needed. */
public final class LazyStatements extends Region {
    /** Reads the blocks of one file. */
    public interface Parser {
        /** In source order. Together they hold every statement between the braces. */
        List<LazyStatements> passages(Extent block);

        List<Node> statements(Extent passage);
    }

    private final long names;
    private Node @Nullable [] statements;

    /** The names are the union of the {@link #mark}s of all that it may declare for the statements after it. */
    public LazyStatements(Extent extent, long names) {
        super(extent);
        this.names = names;
    }

    /** Two bits that stand for a name. Marks may collide, which only costs a needless parse. */
    public static long mark(int nameHash) {
        int mixed = nameHash * 0x9E3779B9;
        return 1L << (mixed >>> 26) | 1L << (mixed >>> 20 & 63);
    }

    boolean mayDeclare(long mark) {
        return (names & mark) == mark;
    }

    /** The caller holds the block's lock. */
    Node[] statements(Parser parser, Node block) {
        if (statements == null) {
            statements = parser.statements(new Extent(start, end)).toArray(Node.NONE);
            for (Node statement : statements) {
                block.adopt(statement);
            }
        }
        return statements;
    }
}
