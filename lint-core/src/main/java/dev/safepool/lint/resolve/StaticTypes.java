package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Containers;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.library.Wrappers;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out the static types of expressions and variables, as far as that goes without inference. */
final class StaticTypes {
    private final Resolver resolver;
    private final Jdk jdk;
    private final Map<Node, Type> known = new HashMap<>();

    StaticTypes(Resolver resolver, Jdk jdk) {
        this.resolver = resolver;
        this.jdk = jdk;
    }

    Type of(Node node) {
        Type type = known.get(node);
        if (type == null) {
            known.put(node, Type.UNKNOWN);
            type = node instanceof Variable variable ? declared(variable) : computed(node);
            known.put(node, type);
        }
        return type;
    }

    private Type computed(Node node) {
        TypeNames types = resolver.types();
        if (node instanceof Expr.Name || node instanceof Expr.Select) {
            return reference((Expr) node);
        } else if (node instanceof Expr.Call call) {
            return result(call);
        } else if (node instanceof Expr.New creation) {
            return creation.body != null ? Type.of(creation.body) : types.resolve(creation.type, creation);
        } else if (node instanceof Expr.Self self) {
            return self(self);
        } else if (node instanceof Expr.Cast cast) {
            return types.resolve(cast.type, cast);
        } else if (node instanceof Expr.Literal literal) {
            return Primitives.ofLiteral(literal.value);
        } else if (node instanceof Expr.Binary binary) {
            return Primitives.isTest(binary.operator)
                    ? Primitives.BOOLEAN
                    : Primitives.ofBinary(binary.operator, of(binary.left), of(binary.right));
        } else if (node instanceof Expr.Unary unary) {
            return Primitives.ofUnary(unary.operator, of(unary.operand));
        } else if (node instanceof Expr.Assign assign) {
            return of(assign.target);
        } else if (node instanceof Expr.Conditional choice) {
            return Primitives.ofConditional(
                    choice.whenTrue, of(choice.whenTrue), choice.whenFalse, of(choice.whenFalse));
        } else if (node instanceof Expr.Switch choice) {
            List<Stmt.Yield> yields = choice.own(Stmt.Yield.class);
            return yields.isEmpty() ? Type.UNKNOWN : of(yields.get(0).value);
        } else if (node instanceof Expr.Index index) {
            return of(index.array).argument(0);
        }
        return node instanceof Expr.InstanceOf ? Primitives.BOOLEAN : Type.UNKNOWN;
    }

    private Type self(Expr.Self self) {
        TypeDecl type = self.enclosingType();
        while (self.qualifier != null
                && !type.name().equals(self.qualifier)
                && type.enclosing(TypeDecl.class) != null) {
            type = type.enclosingType();
        }
        return self.isSuper ? resolver.superclass(type) : Type.of(type);
    }

    private Type reference(Expr reference) {
        Variable variable = resolver.variable(reference);
        if (variable != null) {
            return of(variable);
        }
        Type owner = resolver.fieldOwner(reference);
        Type field = jdk.fieldType(owner, reference.name());
        if (owner.isArray()) {
            return Type.named("int");
        } else if (!field.isUnknown()) {
            return field;
        }
        // Convention tells a type from a package or from an unseen field, and saves most look-ups.
        String name = dottedName(reference);
        return !name.isEmpty() && !Character.isLowerCase(reference.name().charAt(0))
                ? resolver.types().resolve(name, reference)
                : Type.UNKNOWN;
    }

    private String dottedName(Expr expression) {
        if (expression instanceof Expr.Select select) {
            String prefix = dottedName(select.target);
            return prefix.isEmpty() ? "" : prefix + "." + select.name();
        }
        return expression instanceof Expr.Name && resolver.variable(expression) == null ? expression.name() : "";
    }

    private Type result(Expr.Call call) {
        Callee callee = resolver.callee(call);
        Method method = callee.method();
        if (method != null) {
            Type instance = seenAs(callee.owner(), method.enclosingType().qualifiedName());
            Type result = resolver.types().resolve(method.signature.result(), method, instance);
            boolean returnsArgument = !method.parameters.isEmpty()
                    && !call.arguments.isEmpty()
                    && method.parameters.get(0).type.equals(method.signature.result());
            return result.isUnknown() && returnsArgument ? of(call.arguments.get(0)) : result;
        }
        Type owner = callee.owner();
        List<Type> ancestors = owner.arguments().isEmpty()
                ? resolver.types().ancestors(owner)
                : resolver.types().withTypeArguments(owner);
        Type result = Type.UNKNOWN;
        for (Type ancestor : ancestors) {
            String listed = Types.result(ancestor.name(), call.name());
            Type found = listed != null ? Type.named(listed) : jdk.result(ancestor, call.name(), call.arguments.size());
            if (found != null) {
                result = found;
                break;
            }
        }
        return result.isUnknown() && !call.arguments.isEmpty() && resolver.is(call, Wrappers.ALL)
                ? of(call.arguments.get(0))
                : result;
    }

    private Type declared(Variable variable) {
        if (!variable.type.isInferred() && !variable.type.name().equals("val")) {
            return resolver.types().resolve(variable.type, variable);
        } else if (variable.initializer != null) {
            return of(variable.initializer);
        } else if (variable.parent() instanceof Stmt.ForEach loop) {
            return element(of(loop.iterable), 0);
        } else if (variable.parent() instanceof Expr.Lambda lambda) {
            return lambdaParameter(lambda, variable.position());
        }
        return Type.UNKNOWN;
    }

    private Type lambdaParameter(Expr.Lambda lambda, int position) {
        if (lambda.parent() instanceof Expr.Call call && Containers.VISITS.contains(call.name())) {
            return element(resolver.callee(call).owner(), position);
        }
        return lambda.parent() instanceof Variable function
                        && of(function).name().startsWith("java.util.function.")
                ? of(function).argument(position)
                : Type.UNKNOWN;
    }

    private Type element(Type container, int position) {
        return (container.declaration() == null ? container : seenAs(container, Types.ITERABLE)).argument(position);
    }

    private Type seenAs(Type type, String ancestorName) {
        if (!type.name().equals(ancestorName)) {
            for (Type ancestor : resolver.types().withTypeArguments(type)) {
                if (ancestor.name().equals(ancestorName)) {
                    return ancestor;
                }
            }
        }
        return type;
    }
}
