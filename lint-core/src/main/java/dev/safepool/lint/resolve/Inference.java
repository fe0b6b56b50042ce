package dev.safepool.lint.resolve;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.JdkApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out the type arguments of a generic method from its arguments, and the types of a lambda from its place. */
final class Inference {
    /** Starts the name of a stand-in for a type variable whose value is sought. */
    private static final String SOUGHT = "'";

    private final Resolver resolver;
    private final Jdk jdk;
    private final Overloads overloads;

    Inference(Resolver resolver, Jdk jdk, Overloads overloads) {
        this.resolver = resolver;
        this.jdk = jdk;
        this.overloads = overloads;
    }

    /** Unknown unless the project or the JDK declares the method. */
    Type result(Expr.Invocation call) {
        Signature signature = signature(call);
        if (signature == null) {
            return instanceOfToken(call);
        }
        if (signature.isOpen(signature.writtenResult())) {
            signature = infer(signature, call, false);
        }
        if (signature.isOpen(signature.writtenResult())) {
            signature = infer(signature, call, true);
        }
        return signature.result();
    }

    private Type instanceOfToken(Expr.Invocation call) {
        for (Expr argument :
                resolver.roles().fits(call, ContainerRole.LOOKS_UP_BY_CLASS) ? call.arguments : List.<Expr>of()) {
            if (argument instanceof Expr.ClassLiteral) {
                return resolver.typeOf(argument).argument(0);
            }
        }
        return Type.UNKNOWN;
    }

    Type parameter(Expr.Lambda lambda, int position) {
        Signature function = functionalMethod(target(lambda));
        return function != null && function.parameters().size() == lambda.parameters.size()
                ? function.parameter(position)
                : Type.UNKNOWN;
    }

    /** The method that a lambda of this type implements. */
    @Nullable
    Signature functionalMethod(Type type) {
        TypeNames types = resolver.types();
        if (type.declaration() != null && type.declaration().kind != TypeDecl.Kind.INTERFACE) {
            return null;
        }
        for (Type ancestor : types.ancestors(type)) {
            Type seen = types.seenAs(type, ancestor);
            TypeDecl declaration = ancestor.declaration();
            for (Node member : declaration == null ? List.<Node>of() : declaration.children()) {
                if (member instanceof Method method
                        && method.body == null
                        && !jdk.declares(Type.named(Types.OBJECT), method.name(), JdkApi.OLDEST_RELEASE)) {
                    return Signature.of(method, seen, types);
                }
            }
            Signature found = jdk.functionalMethod(seen);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private @Nullable Signature signature(Expr.Invocation call) {
        TypeNames types = resolver.types();
        Callee callee = resolver.callee(call);
        Type owner = callee.owner();
        Method method = callee.method();
        if (method != null) {
            return Signature.of(method, types.seenAs(owner, Type.of(method.enclosingType())), types);
        } else if (Resolver.constructs(call)) {
            return overloads.chooseInLibrary(jdk.methods(owner, "new"), call);
        }
        List<Signature> candidates = new ArrayList<>();
        for (Type ancestor : types.libraryAncestors(owner)) {
            if (jdk.declares(ancestor, call.name(), Integer.MAX_VALUE)) {
                candidates.addAll(jdk.methods(types.seenAs(owner, ancestor), call.name()));
            }
        }
        boolean mayBeOfObject = candidates.isEmpty() && !owner.isUnknown() && types.isFullyKnown(owner);
        return overloads.chooseInLibrary(
                mayBeOfObject ? jdk.methods(Type.named(Types.OBJECT), call.name()) : candidates, call);
    }

    /** The type that the expression's place expects. */
    private Type target(Expr expression) {
        Node place = expression.parent();
        if (place instanceof Expr.Invocation call && call.arguments.contains(expression)) {
            Signature signature = signature(call);
            return signature == null
                    ? Type.UNKNOWN
                    : infer(signature, call, false).parameter(call.arguments.indexOf(expression));
        } else if (place instanceof Variable || place instanceof Expr.Cast || place instanceof Expr.Assign) {
            return resolver.typeOf(place);
        } else if (place instanceof Expr.Conditional choice) {
            return target(choice);
        }
        Node routine = place instanceof Stmt.Return ? place.routine() : place;
        if (routine instanceof Expr.Lambda outer) {
            Signature function = functionalMethod(target(outer));
            return function == null ? Type.UNKNOWN : function.result();
        }
        return routine instanceof Method method
                ? resolver.types().resolve(method.signature.result(), method)
                : Type.UNKNOWN;
    }

    /** Learns from the functions among the arguments, or from the others, on which the functions' own types depend. */
    private Signature infer(Signature signature, Expr.Invocation call, boolean fromFunctions) {
        Map<String, Type> standIns = new HashMap<>();
        signature.typeParameters().forEach(name -> standIns.put(name, Type.named(SOUGHT + name)));
        standIns.keySet().removeAll(signature.variables().keySet());
        Signature open = signature.with(standIns);
        Map<String, Type> values = new HashMap<>();
        for (int i = 0; i < call.arguments.size(); i++) {
            Expr argument = call.arguments.get(i);
            if (Overloads.isFunction(argument) != fromFunctions || !signature.isOpen(signature.writtenParameter(i))) {
                continue;
            }
            Type wanted = open.parameter(i);
            if (!fromFunctions) {
                Type given = resolver.typeOf(argument);
                boolean spreads =
                        signature.varargs() && i == signature.parameters().size() - 1 && given.isArray();
                match(wanted, spreads ? given.argument(0) : given, values);
            } else {
                Signature function = functionalMethod(wanted);
                if (function != null && isSought(function.result())) {
                    match(function.result(), resultOfFunction(argument), values);
                }
            }
        }
        return signature.with(values);
    }

    private static boolean isSought(Type type) {
        return type.name().startsWith(SOUGHT) || type.arguments().stream().anyMatch(Inference::isSought);
    }

    private Type resultOfFunction(Expr function) {
        if (function instanceof Expr.MethodRef reference) {
            return Resolver.constructs(reference) ? resolver.callee(reference).owner() : result(reference);
        }
        Node body = ((Expr.Lambda) function).body;
        for (Stmt.Return exit : body instanceof Stmt ? body.own(Stmt.Return.class) : List.<Stmt.Return>of()) {
            if (exit.value != null && !resolver.typeOf(exit.value).isUnknown()) {
                return resolver.typeOf(exit.value);
            }
        }
        return resolver.typeOf(body);
    }

    private void match(Type wanted, Type given, Map<String, Type> values) {
        if (given.isUnknown() || given.name().equals("void")) {
            return;
        } else if (wanted.name().startsWith(SOUGHT)) {
            values.merge(wanted.name().substring(SOUGHT.length()), Primitives.boxed(given), this::commonType);
        } else if (resolver.types().isA(given, wanted.name())) {
            Type seen = resolver.types().seenAs(given, wanted);
            for (int i = 0; i < wanted.arguments().size(); i++) {
                match(wanted.argument(i), seen.argument(i), values);
            }
        }
    }

    /** The first of one's ancestors that the other shares. */
    private Type commonType(Type one, Type other) {
        for (Type ancestor : resolver.types().ancestors(one)) {
            if (!ancestor.name().equals(Types.OBJECT) && resolver.types().isA(other, ancestor.name())) {
                return resolver.types().seenAs(one, ancestor);
            }
        }
        return Type.UNKNOWN;
    }
}
