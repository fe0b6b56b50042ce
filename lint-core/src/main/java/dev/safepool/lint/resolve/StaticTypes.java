package dev.safepool.lint.resolve;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.List;

/** Works out the static types of expressions and variables. */
final class StaticTypes {
    private final Resolver resolver;
    private final Variables variables;
    private final Memo<Node, Type> known;

    StaticTypes(Resolver resolver, Variables variables) {
        this.resolver = resolver;
        this.variables = variables;
        this.known = resolver.memos().add();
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
        } else if (node instanceof Expr.ClassLiteral literal) {
            return Type.named(Class.class.getName()).with(List.of(types.resolve(literal.type, literal)));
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
            return reference instanceof Expr.Select select ? field(variable, of(select.target)) : of(variable);
        }
        Type owner = resolver.fieldOwner(reference);
        Type field = variables.libraryField(owner, reference.name());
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

    private Type field(Variable field, Type receiver) {
        TypeDecl owner = field.enclosingType();
        return owner.header().typeParameters.isEmpty()
                ? of(field)
                : resolver.types()
                        .resolve(
                                field.type,
                                field,
                                TypeNames.variablesOf(resolver.types().seenAs(receiver, Type.of(owner))));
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
        if (callee.method() != null) {
            return resolver.inference().result(call);
        }
        for (Type ancestor : resolver.types().libraryAncestors(callee.owner())) {
            String listed = resolver.libraries().result(ancestor.name(), call.name());
            if (listed != null) {
                return Type.named(listed);
            }
        }
        Type result = resolver.inference().result(call);
        return result.isUnknown()
                        && !call.arguments.isEmpty()
                        && resolver.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)
                ? of(call.arguments.get(0))
                : result;
    }

    private Type declared(Variable variable) {
        if (!variable.isInferred()) {
            return resolver.types().resolve(variable.type, variable);
        } else if (variable.initializer != null) {
            return of(variable.initializer);
        } else if (!variable.type.arguments().isEmpty()) {
            List<TypeRef> places = variable.type.arguments();
            TypeDecl record = resolver.types().resolve(places.get(0), variable).declaration();
            return record == null || record.header().fields.size() < places.size()
                    ? Type.UNKNOWN
                    : of(record.header().fields.get(places.size() - 1));
        } else if (variable.parent() instanceof Stmt.ForEach loop) {
            return element(of(loop.iterable));
        } else if (variable.parent() instanceof Expr.Lambda lambda) {
            return lambdaParameter(lambda, variable.position());
        }
        return Type.UNKNOWN;
    }

    private Type lambdaParameter(Expr.Lambda lambda, int position) {
        Type inferred = resolver.inference().parameter(lambda, position);
        if (!inferred.isUnknown()) {
            return inferred;
        }
        if (lambda.parent() instanceof Expr.Call call && resolver.roles().fits(call, ContainerRole.VISITS)) {
            Type container = resolver.callee(call).owner(); // Perhaps a library's, such as Guava's ImmutableList.
            return resolver.types().isFullyKnown(container) ? Type.UNKNOWN : container.argument(position);
        }
        return Type.UNKNOWN;
    }

    private Type element(Type container) {
        boolean iterable = resolver.types().isA(container, Types.ITERABLE);
        return (iterable ? resolver.types().seenAs(container, Type.named(Types.ITERABLE)) : container).argument(0);
    }
}
