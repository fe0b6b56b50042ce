package dev.safepool.lint.flow;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/** What becomes of the results of lambdas, method references and calls. */
public final class Functions {
    private Functions() {}

    /** Whether nothing takes the value of this call, or of each call that this lambda or reference stands for. */
    public static boolean resultIsDropped(Resolver resolver, Expr expression) {
        Node parent = expression.parent();
        if (expression instanceof Expr.Call) {
            return parent instanceof Stmt.Eval
                    || (parent instanceof Expr.Lambda lambda && resultIsDropped(resolver, lambda));
        }
        return parent instanceof Variable
                ? resolver.roles().is(resolver.typeOf(parent), TypeRole.VOID_FUNCTION)
                : resolver.roles().is(parent, ContainerRole.CONSUMES);
    }

    /** The expressions that a method or lambda returns. */
    public static List<Expr> results(Node routine) {
        if (routine instanceof Expr.Lambda lambda && lambda.body instanceof Expr result) {
            return List.of(result);
        }
        List<Expr> results = new ArrayList<>();
        for (Stmt.Return exit : routine.own(Stmt.Return.class)) {
            if (exit.value != null) {
                results.add(exit.value);
            }
        }
        return results;
    }

    public static boolean isFunction(Node node) {
        return node instanceof Expr.Lambda || node instanceof Expr.MethodRef;
    }
}
