package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;

/**
 * A reason not to apply a replacement, and the code that shows it.
 *
 * @param remedy what a person can do that avoids it
 */
record Hazard(String reason, Node place, String remedy) {
    static Optional<Hazard> at(String reason, Node place, String remedy) {
        return Optional.of(new Hazard(reason, place, remedy));
    }

    /** With no code, since none that is right can be written here. */
    Suggestion forbid() {
        return forbid("", List.of());
    }

    Suggestion forbid(String code, List<String> imports) {
        Span span = place instanceof Declaration declaration ? nameOf(declaration) : place.span();
        return new Suggestion(remedy, code, Grade.MANUAL, reason, span, List.of(), imports);
    }

    private static Span nameOf(Declaration declaration) {
        boolean isNamed = declaration instanceof Variable
                || (declaration instanceof Method method && !method.isConstructorOrInitializer());
        int start = declaration instanceof Method method ? method.nameStart() : declaration.start;
        int end = start + (isNamed ? declaration.name().length() : 1);
        return declaration.unit().span(start, Math.min(end, declaration.unit().end));
    }
}
