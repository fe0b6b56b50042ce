package dev.safepool.lint.model;

import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Stmt;
import java.time.Duration;
import java.util.List;

/** Which waits are, in effect, without a limit. */
public final class TimeOuts {
    /** Nobody sits out a longer one: it is written to mean "for ever". */
    private static final long LONGEST_REAL_NANOS = Duration.ofHours(1).toNanos();

    private TimeOuts() {}

    /** For a call of {@code isTerminated}, or one that ends with a time and its unit. */
    public static boolean isEndless(Model model, Value wait) {
        List<Expr> arguments = ((Expr.Invocation) wait.node()).arguments;
        if (wait.node().enclosingLoop() instanceof Stmt.Loop loop
                && loop.condition != null
                && new Guard(loop.condition, true).parts().equals(List.of(new Guard(wait.node(), false)))
                && loop.body.own(Stmt.class).stream()
                        .noneMatch(exit -> exit instanceof Stmt.Jump
                                || exit instanceof Stmt.Return
                                || exit instanceof Stmt.Throw)) {
            return true;
        } else if (arguments.size() < 2) {
            return false;
        }
        double amount = model.values()
                .number(new Value(arguments.get(arguments.size() - 2), wait.frame()))
                .low(1);
        double unit = model.values()
                .number(new Value(arguments.get(arguments.size() - 1), wait.frame()))
                .low(1);
        return amount * Math.max(1, unit) >= LONGEST_REAL_NANOS;
    }
}
