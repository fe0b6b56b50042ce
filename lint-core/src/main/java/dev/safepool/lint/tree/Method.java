package dev.safepool.lint.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A method, constructor or initializer block. */
public final class Method extends Declaration {
    public static final String CONSTRUCTOR = "<init>";
    public static final String INITIALIZER = "<block>";

    /** What a caller needs to know besides the name and the parameters. */
    public record Signature(
            Modifiers modifiers,
            List<TypeParameter> typeParameters,
            TypeRef result,
            boolean varargs,
            List<TypeRef> thrown) {
        public static Signature of(Modifiers modifiers, TypeRef result) {
            return new Signature(modifiers, List.of(), result, false, List.of());
        }
    }

    public final Signature signature;
    public final List<Variable> parameters;
    public final Stmt.@Nullable Block body;
    private final int nameStart;

    public Method(
            Extent extent,
            Signature signature,
            String name,
            int nameStart,
            List<Variable> parameters,
            Stmt.@Nullable Block body) {
        super(extent, name, parameters, body);
        this.signature = signature;
        this.parameters = parameters;
        this.body = body;
        this.nameStart = nameStart;
    }

    /** The offset of its name; for an initializer or a generated method, its start. */
    public int nameStart() {
        return nameStart;
    }

    @Override
    public Modifiers writtenModifiers() {
        return signature.modifiers();
    }

    /** A method to take this one's place, which takes over its parameters. */
    public Method withBody(Stmt.Block newBody) {
        return new Method(new Extent(start, end), signature, name(), nameStart, parameters, newBody);
    }

    public boolean isConstructor() {
        return name().equals(CONSTRUCTOR);
    }

    public boolean isInitializer() {
        return name().equals(INITIALIZER);
    }

    public boolean isConstructorOrInitializer() {
        return isConstructor() || isInitializer();
    }

    public boolean accepts(int argumentCount) {
        return signature.varargs() ? argumentCount >= parameters.size() - 1 : argumentCount == parameters.size();
    }

    /** The {@code this(...)} or {@code super(...)} that a constructor spells out. */
    public Expr.@Nullable ConstructorCall delegation() {
        for (Node statement : body == null ? List.<Node>of() : body.children()) {
            if (statement instanceof Stmt.Eval eval && eval.expression instanceof Expr.ConstructorCall call) {
                return call;
            }
        }
        return null;
    }
}
