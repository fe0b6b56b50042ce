package dev.safepool.lint.fix;

import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls setters on a new pool, straight after the statement that stores it. */
final class SetterCalls {
    private SetterCalls() {}

    /** Whether the pool goes into a variable that has all of its methods. */
    static boolean canFollow(Resolver resolver, Expr.Invocation creation) {
        Variable variable = variableOf(resolver, creation);
        return variable != null
                && isSimplyStored(resolver, creation)
                && resolver.types()
                        .libraryBase(resolver.typeOf(variable))
                        .name()
                        .equals(resolver.types()
                                .libraryBase(resolver.typeOf(creation))
                                .name());
    }

    /** Whether a statement can follow the one that stores it, and name it. */
    static boolean isSimplyStored(Resolver resolver, Expr.Invocation creation) {
        Node statement = Statements.storing(creation);
        return statement != null
                && (statement == variableOf(resolver, creation)
                        || Expressions.isPure(((Expr.Assign) creation.parent()).target))
                && !(statement.parent() instanceof TypeDecl owner
                        && (owner.kind == TypeDecl.Kind.INTERFACE || owner.isImplicit()));
    }

    static @Nullable Variable variableOf(Resolver resolver, Expr creation) {
        return creation.parent() instanceof Expr.Assign assign
                ? resolver.variable(assign.target)
                : creation.parent() instanceof Variable variable ? variable : null;
    }

    static Change after(Expr.Invocation creation, TypeSpeller types, List<String> lines) {
        return after(creation, Objects.requireNonNull(Statements.storing(creation)), types, lines);
    }

    /** Each line is a call without its receiver, or a comment. */
    static Change after(Expr.Invocation creation, Node statement, TypeSpeller types, List<String> lines) {
        return on(Statements.targetOf(Objects.requireNonNull(Statements.storing(creation))), statement, types, lines);
    }

    static Change on(String receiver, Node statement, TypeSpeller types, List<String> lines) {
        String calls = lines.stream()
                .map(line -> line.startsWith("//") ? line : receiver + "." + line + ";")
                .collect(Collectors.joining("\n"));
        String snippet = statement instanceof Variable field && field.isField()
                ? "\n" + (field.isStatic() ? "static {" : "{") + ("\n" + calls).replace("\n", "\n\t") + "\n}"
                : calls;
        return new Change(
                calls.replaceAll("(?m)^//.*\n", ""), List.of(CodeLayout.insertAfter(statement, snippet)), types);
    }
}
