package dev.safepool.lint.tree;

import java.util.List;

/** A type as written, with a wildcard as its bound. An array is named {@link #ARRAY}, with its element as the one argument. */
public record TypeRef(String name, List<TypeRef> arguments) {
    public static final String ARRAY = "[]";

    /** {@code var}, or the omitted type of a lambda's parameter. */
    public static final TypeRef INFERRED = named("var");

    public static TypeRef named(String name) {
        return new TypeRef(name, List.of());
    }

    public TypeRef arrayOf() {
        return new TypeRef(ARRAY, List.of(this));
    }

    public boolean isInferred() {
        return name.equals(INFERRED.name);
    }

    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
