package dev.safepool.lint.fix;

import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;

/** Questions about how code is written, on which an edit's safety depends. */
final class Expressions {
    private Expressions() {}

    /** Whether it makes no difference how often the expression is evaluated. */
    static boolean isPure(Node expression) {
        for (Node node : expression.all(Node.class)) {
            boolean isJdkPolicy = node instanceof Expr.New creation
                    && creation.body == null
                    && creation.type.simpleName().endsWith("Policy");
            if ((node instanceof Expr.Invocation && !isJdkPolicy)
                    || (node instanceof Expr operand && References.isWritten(operand))) {
                return false;
            }
        }
        return true;
    }

    static boolean spelledAlike(Node a, Node b) {
        return a.span().text().equals(b.span().text());
    }

    static List<Expr> argumentsOf(Node node) {
        return node instanceof Expr.Invocation call ? call.arguments : List.of();
    }

    /** Whether it is a {@code new} of the JDK's queue itself, and not of a subclass. */
    static boolean isPlainNew(Node node, QueueApi queue) {
        return node instanceof Expr.New creation
                && creation.body == null
                && creation.name().equals(Types.simpleName(queue.type()));
    }
}
