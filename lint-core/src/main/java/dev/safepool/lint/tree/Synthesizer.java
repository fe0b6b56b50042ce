package dev.safepool.lint.tree;

import dev.safepool.lint.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells out the code that a compiler or a {@link Processor} generates, so that values flow through it. */
public final class Synthesizer {
    private static final TypeRef VOID = TypeRef.named("void");

    private final Extent at;

    /** The nodes that it makes stand at the offset. */
    public Synthesizer(int offset) {
        at = new Extent(offset, offset);
    }

    /** The nodes that it makes cover this text, which stands for them. */
    public Synthesizer(Extent text) {
        at = text;
    }

    /** For a file that is no Java: its one type has no name, and holds what {@link #standingIn} puts there. */
    public static Unit unitWithoutCode(SourceText source) {
        TypeDecl holder = new Synthesizer(0).emptyClass(Modifiers.NONE, "");
        return new Unit(source, Code.verbatim(source), "", 0, List.of(), List.of(holder), Processor.NONE);
    }

    /** Makes the code the value of a constant, which knows its type although the type does not list it. */
    public <T extends Expr> T standingIn(TypeDecl type, String name, T code) {
        type.adopt(variable(Modifiers.of("private", "static", "final"), TypeRef.named("Object"), name, code));
        return code;
    }

    /** Gives the code a parent, which does not list it among its children. */
    public static <T extends Expr> T within(Node parent, T code) {
        parent.adopt(code);
        return code;
    }

    public Expr literal(Object value) {
        return new Expr.Literal(at, value);
    }

    static List<Method> membersOfRecord(TypeDecl record) {
        Modifiers open = Modifiers.of("public");
        List<Variable> components = record.header().fields;
        List<Method> members = new ArrayList<>();
        components.forEach(component -> members.add(getter(open, component.name(), component)));
        members.add(new Synthesizer(record.start).assigner(open, Method.CONSTRUCTOR, components, null));
        return members;
    }

    /** It stands where the field does. */
    public static Method getter(Modifiers modifiers, String name, Variable field) {
        Synthesizer make = new Synthesizer(field.start);
        Extent at = new Extent(field.start, field.end);
        Expr value = new Expr.Select(at, make.self(), field.name());
        Stmt.Block body = new Stmt.Block(at, List.of(new Stmt.Return(at, value)));
        return new Method(at, Method.Signature.of(modifiers, field.type), name, at.start(), List.of(), body);
    }

    /** A method that stores its arguments in the fields, and returns its receiver if a type is given for that. */
    public Method assigner(Modifiers modifiers, String name, List<Variable> fields, @Nullable TypeRef receiver) {
        List<Node> statements = new ArrayList<>();
        for (Variable field : fields) {
            statements.add(statement(new Expr.Assign(at, select(self(), field.name()), "=", name(field.name()))));
        }
        if (receiver != null) {
            statements.add(new Stmt.Return(at, self()));
        }
        return method(modifiers, receiver == null ? VOID : receiver, name, fields, statements);
    }

    /** A method that returns a new instance. Its parameters have the names and types of the variables. */
    public Method factory(
            Modifiers modifiers, TypeRef type, String name, List<Variable> parameters, List<Expr> arguments) {
        return method(modifiers, type, name, parameters, List.of(new Stmt.Return(at, creation(type, arguments))));
    }

    private Method method(Modifiers modifiers, TypeRef result, String name, List<Variable> like, List<Node> body) {
        List<Variable> parameters = like.stream()
                .map(model -> variable(Modifiers.NONE, model.type, model.name(), null))
                .toList();
        return new Method(at, Method.Signature.of(modifiers, result), name, at.start(), parameters, block(body));
    }

    public TypeDecl emptyClass(Modifiers modifiers, String name) {
        TypeDecl.Header header = new TypeDecl.Header(at, modifiers, List.of(), List.of(), List.of());
        return new TypeDecl(at, TypeDecl.Kind.CLASS, name, () -> header, List.of());
    }

    public Variable variable(Modifiers modifiers, TypeRef type, String name, @Nullable Expr initializer) {
        return new Variable(at, modifiers, type, name, initializer);
    }

    public Stmt.Block block(List<Node> statements) {
        return new Stmt.Block(at, statements);
    }

    public Stmt statement(Expr expression) {
        return new Stmt.Eval(at, expression);
    }

    public Expr self() {
        return new Expr.Self(at, false, null);
    }

    /** The name may be qualified. */
    public Expr name(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? new Expr.Name(at, name) : select(name(name.substring(0, dot)), name.substring(dot + 1));
    }

    public Expr select(Expr target, String name) {
        return new Expr.Select(at, target, name);
    }

    public Expr call(Expr target, String method) {
        return new Expr.Call(at, target, method, at.start(), List.of());
    }

    public Expr creation(TypeRef type, List<Expr> arguments) {
        return new Expr.New(at, null, type, arguments, null);
    }
}
