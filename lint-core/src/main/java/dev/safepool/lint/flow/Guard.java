package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * A test that has gone one way.
 *
 * @param test a condition, or a {@link dev.safepool.lint.tree.Stmt.Case} that has been entered
 */
public record Guard(Node test, boolean outcome) {
    /** The simplest tests whose outcome follows from this one: it is taken apart at each not, comparison with a truth value, and, and or that allows it. */
    public List<Guard> parts() {
        if (test instanceof Expr.Unary not && not.operator.equals("!")) {
            return new Guard(not.operand, !outcome).parts();
        } else if (test instanceof Expr.Binary same && (same.operator.equals("==") || same.operator.equals("!="))) {
            for (Expr side : List.of(same.left, same.right)) {
                if (side instanceof Expr.Literal literal && literal.value instanceof Boolean truth) {
                    return new Guard(
                                    side == same.left ? same.right : same.left,
                                    outcome == (truth == same.operator.equals("==")))
                            .parts();
                }
            }
        } else if (test instanceof Expr.Binary both && both.operator.equals(outcome ? "&&" : "||")) {
            List<Guard> parts = new Guard(both.left, outcome).parts();
            parts.addAll(new Guard(both.right, outcome).parts());
            return parts;
        }
        return new ArrayList<>(List.of(this));
    }
}
