package dev.safepool.lint.fix;

import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about the statements that an edit goes between. */
final class Statements {
    private Statements() {}

    /** The statement of a block or a case, or the field, that holds the code. Null in an enum constant. */
    static @Nullable Node around(Node code) {
        Node node = code;
        while (!(node.parent() instanceof Stmt.Block
                || node.parent() instanceof TypeDecl
                || (node.parent() instanceof Stmt.Case arm && !arm.isArrow && arm.body.contains(node)))) {
            node = node.parent();
        }
        return node instanceof TypeDecl.Header ? null : node;
    }

    /** The statement of a block, or the field, that does nothing but give the value to a variable. */
    static @Nullable Node storing(Expr value) {
        Node statement = value.parent() instanceof Expr.Assign assign && assign.value == value
                ? assign.parent()
                : value.parent();
        boolean stores =
                statement instanceof Variable || (statement instanceof Stmt.Eval && statement != value.parent());
        return stores && around(value) == statement ? statement : null;
    }

    /** The code for the variable that a {@link #storing} statement writes. */
    static String targetOf(Node storing) {
        return storing instanceof Stmt.Eval eval && eval.expression instanceof Expr.Assign assign
                ? assign.target.span().text()
                : storing.name();
    }

    /** As the first variable of {@code int a, b;} does. */
    static boolean sharesDeclarationWithNext(Variable variable) {
        String chars = variable.unit().code.chars();
        return chars.charAt(new Tokens(chars, variable.end, chars.length()).firstToken()) == ',';
    }

    static List<Node> after(Node statement) {
        List<Node> siblings = statement.parent().children();
        return siblings.subList(siblings.indexOf(statement) + 1, siblings.size());
    }

    /** Whether it is certain that the compiler accepts a statement after this one. */
    static boolean mayBeFollowed(Node statement) {
        if (statement instanceof Stmt.Block block) {
            List<Node> inside = block.children();
            return inside.isEmpty() || mayBeFollowed(inside.get(inside.size() - 1));
        } else if (statement instanceof Stmt.If choice) {
            return choice.whenFalse == null || mayBeFollowed(choice.whenTrue) || mayBeFollowed(choice.whenFalse);
        } else if (statement instanceof Stmt.Synchronized locked) {
            return mayBeFollowed(locked.body);
        } else if (statement instanceof Stmt.Try attempt) {
            return (attempt.cleanup == null || mayBeFollowed(attempt.cleanup))
                    && (mayBeFollowed(attempt.body)
                            || attempt.catches.stream().anyMatch(handler -> mayBeFollowed(handler.body)));
        } else if (statement instanceof Stmt.Loop loop) {
            // A condition that holds a call, or a counted loop's, is no constant.
            return loop.testsFirst
                    && loop.condition != null
                    && (!loop.updates.isEmpty()
                            || !loop.condition.own(Expr.Call.class).isEmpty());
        }
        return statement instanceof Declaration
                || statement instanceof Stmt.ForEach
                || (statement instanceof Stmt.Eval eval && !(eval.expression instanceof Expr.Switch));
    }

    /** Whether the code can use no instance of the type around it. */
    static boolean isStaticIn(TypeDecl type, Node code) {
        for (Node node = code; node != type; node = node.parent()) {
            boolean isStatic = node instanceof TypeDecl nested
                    ? isStatic(nested)
                    : node instanceof Variable field
                            ? field.isStatic()
                            : node instanceof Method method
                                    && method.modifiers().isStatic();
            if (isStatic || node instanceof Expr.ConstructorCall || node instanceof TypeDecl.Header) {
                return true;
            }
        }
        return false;
    }

    static boolean isStatic(TypeDecl type) {
        return type.parent() instanceof Unit
                || type.kind != TypeDecl.Kind.CLASS
                || type.modifiers().isStatic()
                || (type.parent() instanceof TypeDecl outer && outer.kind == TypeDecl.Kind.INTERFACE);
    }

    /** Until such code has ended, no other thread can run a lambda of its class. */
    static boolean initializesClass(Node routine) {
        boolean isOfEnum = routine.enclosingType().kind == TypeDecl.Kind.ENUM;
        return routine instanceof Variable field
                ? field.isStatic() || isOfEnum
                : routine instanceof Method block
                        && block.isConstructorOrInitializer()
                        && (block.modifiers().isStatic() || isOfEnum);
    }
}
