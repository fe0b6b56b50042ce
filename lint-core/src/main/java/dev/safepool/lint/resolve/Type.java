package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Types;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A resolved type.
 *
 * @param name the qualified name; it starts with {@code ?} if not even the package is known
 * @param declaration where the project declares it, if it does
 */
public record Type(String name, @Nullable TypeDecl declaration, List<Type> arguments) {
    public static final Type UNKNOWN = named("?");

    public static Type named(String name) {
        return new Type(name, null, List.of());
    }

    public static Type of(TypeDecl declaration) {
        return new Type(declaration.qualifiedName(), declaration, List.of());
    }

    Type with(List<Type> newArguments) {
        return new Type(name, declaration, newArguments);
    }

    Type argument(int index) {
        return index < arguments.size() ? arguments.get(index) : UNKNOWN;
    }

    /** Its known arguments, by the names of its class's type parameters. */
    Map<String, Type> bind(List<String> parameters) {
        Map<String, Type> values = new HashMap<>();
        for (int i = 0; i < parameters.size(); i++) {
            if (!argument(i).isUnknown()) {
                values.put(parameters.get(i), argument(i));
            }
        }
        return values;
    }

    /** Whatever their type arguments. */
    public boolean isSameClass(Type other) {
        return declaration == other.declaration && name.equals(other.name);
    }

    public String simpleName() {
        return Types.simpleName(name);
    }

    public boolean isUnknown() {
        return name.startsWith("?");
    }

    /** Whether it is a numeric primitive, {@code char} included, or the box of one. */
    public boolean isNumber() {
        return Primitives.isNumeric(unboxed());
    }

    /** The primitive if this is a box, and otherwise this type. */
    public Type unboxed() {
        return Primitives.unboxed(this);
    }

    public boolean isArray() {
        return name.equals(TypeRef.ARRAY);
    }

    public boolean isJdk() {
        return declaration == null && Jdk.owns(name);
    }
}
