package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of a block that has not been parsed whole. Its users hold the block's lock. */
final class LazyBlock {
    /** A longer block is parsed whole for a look-up, so that many look-ups need not each pass over all of it. */
    private static final int SEARCHED_UP_TO = 64;

    private final Node block;
    private final LazyStatements.Parser parser;
    private LazyStatements @Nullable [] passages;

    LazyBlock(Node block, LazyStatements.Parser parser) {
        this.block = block;
        this.parser = parser;
    }

    Node[] all() {
        List<Node> found = new ArrayList<>();
        for (LazyStatements passage : passages()) {
            Collections.addAll(found, passage.statements(parser, block));
        }
        return found.toArray(Node.NONE);
    }

    boolean areFew() {
        return passages().length < SEARCHED_UP_TO;
    }

    Node[] thatMayDeclare(String name) {
        long mark = LazyStatements.mark(name.hashCode());
        List<Node> found = new ArrayList<>();
        for (LazyStatements passage : passages()) {
            if (passage.mayDeclare(mark)) {
                Collections.addAll(found, passage.statements(parser, block));
            }
        }
        return found.toArray(Node.NONE);
    }

    @Nullable
    Node at(int offset) {
        LazyStatements passage = Region.at(passages(), offset);
        return passage == null ? null : Region.at(passage.statements(parser, block), offset);
    }

    private LazyStatements[] passages() {
        if (passages == null) {
            passages = parser.passages(new Extent(block.start, block.end)).toArray(new LazyStatements[0]);
        }
        return passages;
    }
}
