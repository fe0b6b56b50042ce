package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the strings that an annotation is given, with constants filled in. */
public record AnnotationTexts(Values values, Declaration at, Modifiers.Annotation annotation) {
    /** Stands for a constant that can't be seen. No bean or key is named so. */
    public static final String UNKNOWN = "\0";

    private static final Pattern TERM = Pattern.compile("\"([^\"]*+)\"|([\\p{javaJavaIdentifierPart}.]++)");

    public List<String> of(String... attributes) {
        return Arrays.stream(attributes)
                .flatMap(attribute -> annotation.values(attribute).stream())
                .map(written -> isLiteral(written) ? written : concatenation(written))
                .toList();
    }

    private boolean isLiteral(String written) {
        return annotation.strings().contains(written)
                || String.join("", annotation.strings()).equals(written);
    }

    private String concatenation(String written) {
        return TERM.matcher(written)
                .results()
                .map(term -> term.group(1) != null ? term.group(1) : constant(term.group(2)))
                .collect(Collectors.joining());
    }

    private String constant(String name) {
        Node scope = at instanceof TypeDecl ? at : at.enclosingType();
        Variable field = values.resolver.variable(Synthesizer.within(scope, new Synthesizer(at.start).name(name)));
        List<Value> origins =
                field == null || field.initializer == null ? List.of() : values.origins(field.initializer, Frame.NONE);
        return origins.size() == 1
                        && origins.get(0).node() instanceof Expr.Literal literal
                        && literal.value instanceof String text
                ? text
                : UNKNOWN;
    }
}
