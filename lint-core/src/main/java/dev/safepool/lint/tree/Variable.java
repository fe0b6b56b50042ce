package dev.safepool.lint.tree;

import org.jspecify.annotations.Nullable;

/** A field, parameter or local variable. Its extent starts at its name. */
public final class Variable extends Declaration {
    public final TypeRef type;
    public final @Nullable Expr initializer;
    private final Modifiers modifiers;

    public Variable(Extent extent, Modifiers modifiers, TypeRef type, String name, @Nullable Expr initializer) {
        super(extent, name, initializer);
        this.modifiers = modifiers;
        this.type = type;
        this.initializer = initializer;
    }

    @Override
    public Modifiers writtenModifiers() {
        return modifiers;
    }

    /** Whether its type is not written, but follows from its value or its place. */
    public boolean isInferred() {
        return type.isInferred() || unit().processor.infersType(this);
    }

    public boolean isField() {
        return parent() instanceof TypeDecl || parent() instanceof TypeDecl.Header;
    }

    public boolean isStatic() {
        return modifiers().isStatic() || (isField() && enclosingType().kind == TypeDecl.Kind.INTERFACE);
    }

    public boolean isFinal() {
        return modifiers().isFinal() || (isField() && enclosingType().kind == TypeDecl.Kind.INTERFACE);
    }

    /** The place among the parameters of its method or lambda, or -1. */
    public int position() {
        if (parent() instanceof Method method) {
            return method.parameters.indexOf(this);
        }
        return parent() instanceof Expr.Lambda lambda ? lambda.parameters.indexOf(this) : -1;
    }
}
