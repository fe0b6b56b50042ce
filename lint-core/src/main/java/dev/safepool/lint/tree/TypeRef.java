package dev.safepool.lint.tree;

import java.util.Collections;
import java.util.List;

/** A type as written, with a wildcard as its bound. An array is named {@link #ARRAY}, with its element as the one argument. */
public record TypeRef(String name, List<TypeRef> arguments) {
    public static final String ARRAY = "[]";

    /** {@code var}, or the omitted type of a lambda's parameter. */
    public static final TypeRef INFERRED = named("var");

    public static TypeRef named(String name) {
        return new TypeRef(name, List.of());
    }

    /** A {@code var} in a record pattern: its arguments are the record, once for each component up to its own. */
    public static TypeRef componentOf(TypeRef record, int position) {
        return new TypeRef(INFERRED.name, Collections.nCopies(position + 1, record));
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
