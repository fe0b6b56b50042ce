package dev.safepool.lint.resolve;

import dev.safepool.lint.library.JdkApi;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.MethodPattern;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches code against the library models. A name is looked up first, so most calls are never resolved. */
public final class Roles {

    private final Resolver resolver;
    private final Libraries libraries;

    Roles(Resolver resolver, Libraries libraries) {
        this.resolver = resolver;
        this.libraries = libraries;
    }

    /** The release whose behaviour counts where JDKs differ. */
    public static int javaRelease(Node code) {
        return code.unit().source.file().module().release().orElse(JdkApi.OLDEST_RELEASE);
    }

    /** Whether the node invokes, refers to or overrides a method with the role. */
    public boolean is(@Nullable Node node, Role role) {
        for (MethodPattern pattern : patterns(node, role)) {
            if (node != null && matches(pattern, node)) {
                return true;
            }
        }
        return false;
    }

    public boolean isAny(@Nullable Node node, Role... roles) {
        for (Role role : roles) {
            if (is(node, role)) {
                return true;
            }
        }
        return false;
    }

    /** As {@link #is}, but goes by the signature where the receiver's type can't be worked out. */
    public boolean mayBe(Node node, Role role) {
        return is(node, role)
                || (fits(node, role)
                        && node instanceof Expr.Invocation call
                        && resolver.callee(call).owner().equals(Type.UNKNOWN));
    }

    /** Goes by the signature alone, for a caller that knows what kind of object the method is called on. */
    public boolean fits(@Nullable Node node, Role role) {
        return !patterns(node, role).isEmpty();
    }

    /** Whether only its name gives it the role, and no library's type. */
    public boolean isByNameAlone(Node node, Role role) {
        return patterns(node, role).stream().noneMatch(pattern -> !pattern.isOfAnyone() && matches(pattern, node));
    }

    /** Whether the call would have the role if its receiver were of this type. */
    public boolean isOn(Type receiver, Node call, Role role) {
        return patterns(call, role).stream()
                .anyMatch(pattern -> isOf(pattern, receiver) && pattern.holdsIn(javaRelease(call)));
    }

    /** Whether the type, or one that it extends, has the role. */
    public boolean is(Type type, Role role) {
        return resolver.types().ancestors(type).stream().anyMatch(ancestor -> libraries.typeHas(ancestor.name(), role));
    }

    public boolean isAnnotated(Declaration declaration, Role role) {
        return !annotations(declaration, role).isEmpty();
    }

    public List<Modifiers.Annotation> annotations(Declaration declaration, Role role) {
        List<Modifiers.Annotation> found = new ArrayList<>(0);
        for (Modifiers.Annotation annotation : declaration.modifiers().annotations()) {
            if (libraries.typeHas("?." + annotation.simpleName(), role)
                    && libraries.typeHas(
                            resolver.typeOf(annotation, declaration).name(), role)) {
                found.add(annotation);
            }
        }
        return found;
    }

    /** The type's own methods with such an annotation. Only the members whose text has its name are parsed. */
    public List<Method> annotatedMethods(TypeDecl type, Role role) {
        List<Method> found = new ArrayList<>();
        for (String name : libraries.simpleTypeNames(role)) {
            for (Node node : type.unit().nodesAt(name, type)) {
                if (node instanceof Method method
                        && method.enclosingType() == type
                        && isAnnotated(method, role)
                        && !found.contains(method)) {
                    found.add(method);
                }
            }
        }
        return found;
    }

    /** The project's methods that the type declares or inherits, and whose signature has the role. */
    public List<Method> declared(Type type, Role role) {
        List<Method> found = new ArrayList<>();
        for (String name : type.declaration() == null ? Set.<String>of() : libraries.methodNames(role)) {
            resolver.methods(type, name).stream()
                    .filter(method -> fits(method, role))
                    .forEach(found::add);
        }
        return found;
    }

    /** What the arguments of a call on a pool, or on its builder, set. */
    public List<Setting> settings(Node call) {
        return call instanceof Expr.Call setter
                ? libraries.settings(setter.name(), setter.arguments.size())
                : List.of();
    }

    private List<MethodPattern> patterns(@Nullable Node node, Role role) {
        if (!(node instanceof Expr.Invocation || node instanceof Method)) {
            return List.of();
        }
        boolean constructs = node instanceof Expr.Invocation call && Resolver.constructs(call);
        List<MethodPattern> named = libraries.patterns(role, constructs ? MethodPattern.CONSTRUCTOR : node.name());
        if (named.isEmpty()) {
            return named;
        }
        int count = node instanceof Method method
                ? method.parameters.size()
                : node instanceof Expr.MethodRef ? -1 : ((Expr.Invocation) node).arguments.size();
        List<MethodPattern> fitting = new ArrayList<>(named);
        fitting.removeIf(pattern -> !pattern.accepts(count));
        return fitting;
    }

    private boolean matches(MethodPattern pattern, Node node) {
        if (pattern.isOfAnyone()) {
            return true;
        }
        if (!(node instanceof Expr.Invocation call)) {
            return isOf(pattern, Type.of(node.enclosingType()));
        }
        Callee callee = resolver.callee(call);
        return pattern.isOfAnyLibrary()
                ? callee.method() == null
                : isOf(pattern, callee.owner()) && pattern.holdsIn(javaRelease(node));
    }

    private boolean isOf(MethodPattern pattern, Type type) {
        String owner = pattern.owner();
        return owner != null
                ? resolver.types().isA(type, owner)
                : resolver.types().ancestors(type).stream().anyMatch(ancestor -> pattern.isOf(ancestor.name()));
    }
}
