package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.NumberRole;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Inventory;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.CodeQuote;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about how code is written, on which an edit's safety depends. */
final class Expressions {
    private Expressions() {}

    /** Whether it makes no difference how often the expression is evaluated. */
    static boolean isPure(Node expression) {
        return changesNothing(
                expression,
                call -> call instanceof Expr.New creation
                        && creation.body == null
                        && creation.type.simpleName().endsWith("Policy"));
    }

    /** As {@link #isPure}, if getters do what their names say. That is no proof. */
    static boolean onlyReads(Resolver resolver, Node expression) {
        return changesNothing(
                expression,
                call -> resolver.roles()
                                .isAny(call, EffectRole.READS, NumberRole.COUNTS_CPUS, NumberRole.MIN, NumberRole.MAX)
                        && !isSeenToAct(resolver.callee(call).method()));
    }

    /** A statement that drops its value is there for its effect, whatever the method's name says. */
    private static boolean isSeenToAct(@Nullable Method method) {
        return method != null && !method.all(Stmt.Eval.class).isEmpty();
    }

    private static boolean changesNothing(Node expression, Predicate<Expr.Invocation> harmless) {
        return expression.all(Expr.class).stream()
                .noneMatch(part ->
                        (part instanceof Expr.Invocation call && !harmless.test(call)) || References.isWritten(part));
    }

    /** Whether it is made of literals, locals and final fields, which no other thread can change. */
    static boolean isSteady(Resolver resolver, Node expression) {
        return isPure(expression)
                && expression.all(Expr.Index.class).isEmpty()
                && expression.all(Expr.class).stream().allMatch(part -> {
                    Variable variable = resolver.variable(part);
                    return variable != null
                            ? !variable.isField() || variable.isFinal()
                            : !(part instanceof Expr.Name || part instanceof Expr.Select)
                                    || part.parent() instanceof Expr.Select
                                    || (part instanceof Expr.Select length
                                            && resolver.typeOf(length.target).isArray());
                });
    }

    /** The code of a setting as the outermost caller writes it, past the parameters that it goes through. */
    static Node asWritten(Resolver resolver, Value setting) {
        Variable variable = resolver.variable(setting.node());
        Value argument = variable == null ? null : setting.frame().argument(variable);
        return argument == null ? setting.node() : asWritten(resolver, argument);
    }

    static boolean spelledAlike(Node a, Node b) {
        return a.span().text().equals(b.span().text());
    }

    static String text(Node code) {
        return CodeLayout.unindented(code.span());
    }

    /** For a message: on one line, in backticks, and shortened if it is long. */
    static String quote(Node code) {
        return CodeQuote.of(
                code instanceof Declaration ? code.name() : code.span().text().replaceAll("\\s+", " "));
    }

    /** For a message: the pool's variable, if it has one. */
    static String quote(Pool pool) {
        Variable variable = pool.usage().variable();
        return variable == null ? "the pool" : quote(variable);
    }

    /** For a message: the method or field around the code. */
    static String memberAround(Node code) {
        Method method = code instanceof Method itself ? itself : code.enclosing(Method.class);
        return method == null ? code.enclosingType().named().name() : Inventory.display(method);
    }

    static List<Expr> argumentsOf(Node node) {
        return node instanceof Expr.Invocation call ? call.arguments : List.of();
    }

    /** Past any parentheses around the argument, which the tree does not keep. */
    static int endOfArgument(Expr argument) {
        Node call = argument.parent();
        String chars = call.unit().code.chars();
        int limit = call instanceof Expr.New creation && creation.body != null ? creation.body.start : call.end;
        int end = argument.end;
        int next = new Tokens(chars, end, limit).firstToken();
        while (next < limit && chars.charAt(next) == ')') {
            int after = new Tokens(chars, next + 1, limit).firstToken();
            end = after < limit ? next + 1 : end;
            next = after;
        }
        return end;
    }

    /** Whether it is a {@code new} of the JDK's queue itself, and not of a subclass. */
    static boolean isPlainNew(Node node, QueueApi queue) {
        return node instanceof Expr.New creation
                && creation.body == null
                && creation.name().equals(Types.simpleName(queue.type()));
    }
}
