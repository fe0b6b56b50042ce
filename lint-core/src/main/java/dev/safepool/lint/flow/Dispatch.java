package dev.safepool.lint.flow;

import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the project's code that one call runs, with the help of what its frame knows about the receiver. */
final class Dispatch {
    private final Values values;
    private final Resolver resolver;

    Dispatch(Values values) {
        this.values = values;
        this.resolver = values.resolver;
    }

    List<Frame> runs(Expr.Invocation call, Frame frame) {
        Method method = resolver.callee(call).method();
        Expr target = call.target();
        if (method != null
                && !Resolver.constructs(call)
                && (target == null || (target instanceof Expr.Self self && !self.isSuper))) {
            method = onKnownReceiver(method, frame);
        }
        if (method != null && method.body != null) {
            return List.of(frame.enter(call, method));
        }
        List<Frame> runs = new ArrayList<>();
        if (target != null
                && call instanceof Expr.Call
                && (method != null || resolver.roles().is(call, TaskRole.FUNCTION))) {
            for (Value origin : values.origins(target, frame)) {
                Frame run = apply(
                        origin,
                        type -> implementation(type, call.name(), call.arguments.size()),
                        call.arguments.size(),
                        call,
                        frame);
                if (run == null) {
                    return List.of();
                }
                runs.add(run);
            }
        }
        return runs;
    }

    @Nullable
    Frame run(Value origin, Role role, int arity) {
        Function<Type, @Nullable Method> implementation = type -> resolver.roles().declared(type, role).stream()
                .filter(method -> method.body != null && method.parameters.size() == arity)
                .findFirst()
                .orElse(null);
        return apply(origin, implementation, arity, null, Frame.NONE);
    }

    /** Whether a subclass overrides the method, and the object's class is not known. */
    boolean mayRunOthers(Expr.Call call, List<Frame> runs) {
        if (!(runs.get(0).routine() instanceof Method method)
                || method != resolver.callee(call).method()
                || call.target() instanceof Expr.New) {
            return false;
        }
        return isVirtual(method)
                && (method.enclosingType().kind == TypeDecl.Kind.INTERFACE
                        || !values.calls().overrides(method).isEmpty());
    }

    static boolean isVirtual(Method method) {
        Modifiers modifiers = method.modifiers();
        return !modifiers.isStatic()
                && !modifiers.isPrivate()
                && !modifiers.isFinal()
                && !method.isConstructorOrInitializer();
    }

    private Method onKnownReceiver(Method method, Frame frame) {
        Value receiver = isVirtual(method) ? values.origins.receiver(Type.of(method.enclosingType()), frame) : null;
        Method override = receiver != null && receiver.node() instanceof Expr.New creation
                ? implementation(resolver.typeOf(creation), method.name(), method.parameters.size())
                : null;
        return override == null || override.enclosingType() == method.enclosingType() ? method : override;
    }

    private @Nullable Frame apply(
            Value origin,
            Function<Type, @Nullable Method> implementation,
            int arity,
            Expr.@Nullable Invocation call,
            Frame caller) {
        Node node = origin.node();
        if (node instanceof Expr.Lambda) {
            return caller.enter(call, node, origin.frame(), null);
        } else if (node instanceof Expr.MethodRef reference) {
            Method method = referenced(reference, arity);
            Value object =
                    reference.target() instanceof Expr.Self ? null : new Value(reference.target(), origin.frame());
            return method == null ? null : caller.enter(call, method, origin.frame(), object);
        } else if (node instanceof Expr.New || node instanceof Expr.Self) {
            Method method = implementation.apply(resolver.typeOf(node));
            return method == null
                    ? null
                    : caller.enter(call, method, origin.frame(), node instanceof Expr.New ? origin : null);
        }
        Method method = node instanceof Variable ? implementation.apply(resolver.typeOf(node)) : null;
        return method != null
                        && (method.modifiers().isFinal()
                                || method.enclosingType().modifiers().isFinal())
                ? caller.enter(call, method, Frame.NONE, null)
                : null;
    }

    private @Nullable Method referenced(Expr.MethodRef reference, int arity) {
        Callee callee = resolver.callee(reference);
        Method method = Resolver.constructs(reference) ? null : implementation(callee.owner(), reference.name(), arity);
        method = method != null || Resolver.constructs(reference) ? method : callee.method();
        return method == null || method.body == null ? null : method;
    }

    private @Nullable Method implementation(Type type, String name, int arity) {
        for (Method method : resolver.methods(type, name)) {
            if (method.body != null && method.parameters.size() == arity) {
                return method;
            }
        }
        return null;
    }
}
