package dev.safepool.lint.fix;

import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Variable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the variable that a creation goes into another type. */
final class Retyping {
    private Retyping() {}

    /** Where its type is written. Null unless no other project sees it, it is declared alone, and it holds nothing else. */
    static @Nullable Span typeOf(Resolver resolver, Variable variable, Expr creation) {
        if (variable != SetterCalls.variableOf(resolver, creation)
                || variable.unit() != creation.unit()
                || variable.position() >= 0
                || (variable.isField()
                        && !variable.modifiers().isPrivate()
                        && !variable.modifiers().isPackagePrivate())) {
            return null;
        }
        String chars = variable.unit().code.chars();
        int end = new Tokens(chars, variable.parent().start, variable.start).endOfLastToken();
        int start = end - variable.type.name().length();
        boolean isAlone =
                chars.startsWith(variable.type.name(), start) && !Statements.sharesDeclarationWithNext(variable);
        Stream<Expr> assigned = resolver.references().writes(variable).stream()
                .map(write -> write instanceof Expr.Assign assign ? assign.value : write);
        return isAlone
                        && Stream.concat(Stream.ofNullable(variable.initializer), assigned)
                                .allMatch(value -> value == creation || value instanceof Expr.Literal)
                ? variable.unit().span(start, end)
                : null;
    }
}
