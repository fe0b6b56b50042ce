package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.tree.Expr;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The safe pool that takes the place of one pool. {@link SafePoolDesigner} decides it, a fix is graded by it, and only
 * then does {@link BuilderCall} make text of it.
 *
 * @param limitsThreads whether the new bound is one on threads, and not on the queue
 * @param threads one size, or the core size and the maximum
 * @param whenFull empty for the builder's default, which rejects
 */
record SafePoolDesign(
        boolean scheduler,
        boolean limitsThreads,
        List<Amount> threads,
        TaskStore store,
        Optional<KeepAlive> keepAlive,
        boolean coreTimeout,
        boolean daemon,
        Optional<Value> factory,
        Optional<WhenFull> whenFull) {

    /** A number of threads or tasks. */
    sealed interface Amount {
        record AsWritten(Value value) implements Amount {}

        record Exactly(int number) implements Amount {}

        record LargerOf(Amount one, Amount other) implements Amount {}

        record OnePerProcessor() implements Amount {}

        record NewThreadLimit() implements Amount {}

        /** The capacity that the user's options give, unless a smaller one is known to suffice. */
        record NewCapacity() implements Amount {}
    }

    /** Where tasks wait. */
    sealed interface TaskStore {
        record HandOff() implements TaskStore {}

        record InOrder(Amount capacity) implements TaskStore {}

        record ByPriority(Optional<Expr> comparator) implements TaskStore {}

        record SameQueue(Value queue) implements TaskStore {}

        /** Other code may look at a queue that is made elsewhere, so it stays, and gets the bound itself. */
        record BoundWhereMade(Value queue, Expr.New creation) implements TaskStore {}
    }

    record KeepAlive(Value time, Value unit) {}

    sealed interface WhenFull {
        record Blocking(Duration longest) implements WhenFull {}

        /** Drops the same tasks as a silent policy did, and says so. */
        record DropLoudly(Rejection was) implements WhenFull {}

        record SameHandler(Value handler) implements WhenFull {}
    }
}
