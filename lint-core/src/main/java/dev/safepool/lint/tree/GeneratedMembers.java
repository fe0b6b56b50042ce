package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Spells out the accessors and constructors that a record or Lombok generates, so that values flow through them. */
final class GeneratedMembers {
    private static final Modifiers PUBLIC = Modifiers.of("public");
    private static final TypeRef VOID = TypeRef.named("void");

    private GeneratedMembers() {}

    static List<Method> of(TypeDecl type) {
        List<Method> members = new ArrayList<>();
        if (type.kind == TypeDecl.Kind.RECORD) {
            type.header().fields.forEach(component -> members.add(getter(component.name(), component)));
            members.add(assigner(Method.CONSTRUCTOR, type, type.header().fields));
        } else if (type.unit().importsFrom("lombok")) {
            addLombokMembers(type, members);
        }
        return members;
    }

    private static void addLombokMembers(TypeDecl type, List<Method> members) {
        Modifiers onType = type.modifiers();
        List<Variable> all = new ArrayList<>();
        List<Variable> required = new ArrayList<>();
        for (Node member : type.children()) {
            if (!(member instanceof Variable field)) {
                continue;
            }
            Modifiers onField = field.modifiers();
            boolean instance = !field.isStatic();
            boolean isFinal = field.isFinal() || onType.annotated("Value");
            String property = field.name().substring(0, 1).toUpperCase(Locale.ROOT)
                    + field.name().substring(1);
            if (onField.annotated("Getter") || (instance && onType.annotated("Getter", "Data", "Value"))) {
                members.add(getter((field.type.name().equals("boolean") ? "is" : "get") + property, field));
            }
            if (!isFinal && (onField.annotated("Setter") || (instance && onType.annotated("Setter", "Data")))) {
                members.add(assigner("set" + property, field, List.of(field)));
            }
            if (instance && !(isFinal && field.initializer != null)) {
                all.add(field);
            }
            if (instance && field.initializer == null && (isFinal || onField.annotated("NonNull"))) {
                required.add(field);
            }
        }
        if (onType.annotated("AllArgsConstructor", "Value", "Builder", "SuperBuilder")) {
            members.add(assigner(Method.CONSTRUCTOR, type, all));
        }
        if (onType.annotated("RequiredArgsConstructor", "Data")
                && !(onType.annotated("AllArgsConstructor") && required.equals(all))) {
            members.add(assigner(Method.CONSTRUCTOR, type, required));
        }
    }

    private static Method getter(String name, Variable field) {
        Extent at = new Extent(field.start, field.end);
        Stmt.Block body = new Stmt.Block(at, List.of(new Stmt.Return(at, access(at, field))));
        return new Method(at, Method.Signature.of(PUBLIC, field.type), name, at.start(), List.of(), body);
    }

    private static Method assigner(String name, Declaration cause, List<Variable> fields) {
        Extent at = new Extent(cause.start, cause.start);
        List<Variable> parameters = new ArrayList<>();
        List<Node> statements = new ArrayList<>();
        for (Variable field : fields) {
            parameters.add(new Variable(at, Modifiers.NONE, field.type, field.name(), null));
            statements.add(
                    new Stmt.Eval(at, new Expr.Assign(at, access(at, field), "=", new Expr.Name(at, field.name()))));
        }
        return new Method(
                at, Method.Signature.of(PUBLIC, VOID), name, at.start(), parameters, new Stmt.Block(at, statements));
    }

    private static Expr access(Extent at, Variable field) {
        return new Expr.Select(at, new Expr.Self(at, false, null), field.name());
    }
}
