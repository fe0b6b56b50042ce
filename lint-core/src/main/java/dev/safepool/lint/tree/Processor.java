package dev.safepool.lint.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an annotation processor does to a file while it is compiled. The tree shows the outcome as if it were written,
 * and asks for each piece once, when it is first needed. Generated nodes cover no text.
 */
public interface Processor {
    Processor NONE = new Processor() {};

    default Modifiers modifiers(Declaration declaration) {
        return declaration.writtenModifiers();
    }

    /** Whether the variable takes the type of its value, though it names another. */
    default boolean infersType(Variable variable) {
        return false;
    }

    /** The method itself, or one to take its place. */
    default Method rewrite(Method method) {
        return method;
    }

    /** The methods and constructors to add, unless the type already has their like. */
    default List<Method> methods(TypeDecl type) {
        return List.of();
    }

    /** The field to add to a type that has none of this name. */
    default @Nullable Variable field(TypeDecl type, String name) {
        return null;
    }

    default List<TypeDecl> memberTypes(TypeDecl type) {
        return List.of();
    }
}
