package dev.safepool.lint.resolve;

import dev.safepool.lint.library.JdkApi;
import dev.safepool.lint.library.JdkType;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the facts in the JDK's tables as resolved types. */
final class Jdk {
    private final JdkApi api;

    Jdk(JdkApi api) {
        this.api = api;
    }

    static boolean owns(String qualifiedName) {
        return JdkApi.owns(qualifiedName);
    }

    /** The release that the file is compiled for, which is the oldest unless its build says otherwise. */
    static int release(Unit unit) {
        return Math.max(
                JdkApi.OLDEST_RELEASE, unit.source.file().module().release().orElse(0));
    }

    boolean has(String qualifiedName) {
        return api.type(qualifiedName) != null;
    }

    /** Whether it is one of the JDK's types, and came after the file's release. */
    boolean isTooNew(Type type, Unit unit) {
        JdkType known = api.type(type.name());
        return known != null && known.since > release(unit);
    }

    boolean hasMemberType(Type owner, String name) {
        return owner.isJdk() && has(owner.name() + "." + name);
    }

    /** Unknown unless this very type declares the field. */
    Type fieldType(Type owner, String name) {
        JdkType known = api.type(owner.name());
        TypeRef field = known == null ? null : known.field(name);
        return known == null || field == null ? Type.UNKNOWN : convert(field, owner.bind(known.typeParameters));
    }

    List<Type> supertypes(Type type) {
        JdkType known = api.type(type.name());
        return known == null ? List.of() : convert(known.supertypes, type.bind(known.typeParameters));
    }

    /** Whether this very type has such a method in the release. */
    boolean declares(Type owner, String name, int release) {
        JdkType known = api.type(owner.name());
        for (JdkType.Member method : known == null ? List.<JdkType.Member>of() : known.methods(name)) {
            if (method.since() <= release) {
                return true;
            }
        }
        return false;
    }

    /** The methods that this very type declares, in any release, with its type arguments filled in. */
    List<Signature> methods(Type owner, String name) {
        JdkType known = api.type(owner.name());
        List<Signature> found = new ArrayList<>();
        if (known != null) {
            for (JdkType.Member method : known.methods(name)) {
                found.add(signature(method, owner.bind(known.typeParameters)));
            }
        }
        return found;
    }

    @Nullable
    Signature functionalMethod(Type owner) {
        JdkType known = api.type(owner.name());
        JdkType.Member method = known == null ? null : known.functionalMethod();
        return known == null || method == null ? null : signature(method, owner.bind(known.typeParameters));
    }

    private static Signature signature(JdkType.Member method, Map<String, Type> ofClass) {
        return new Signature(
                method.typeParameters(), method.parameters(), method.varargs(), method.result(), ofClass, Jdk::convert);
    }

    private static List<Type> convert(List<TypeRef> types, Map<String, Type> variables) {
        List<Type> converted = new ArrayList<>(types.size());
        for (TypeRef type : types) {
            converted.add(convert(type, variables));
        }
        return converted;
    }

    private static Type convert(TypeRef type, Map<String, Type> variables) {
        boolean isVariable = type.name().indexOf('.') < 0 && !Primitives.isBuiltIn(type.name());
        return isVariable
                ? variables.getOrDefault(type.name(), Type.UNKNOWN)
                : Type.named(type.name()).with(convert(type.arguments(), variables));
    }
}
