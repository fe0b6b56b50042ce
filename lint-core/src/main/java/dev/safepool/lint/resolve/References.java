package dev.safepool.lint.resolve;

import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the uses of a declaration, and parses only the members whose text could hold one. */
public final class References {
    /** Past this many files, a name is too common to look for in files that don't also name its class. */
    private static final int COMMON_NAME = 12;

    private final Resolver resolver;
    private final Project project;
    private final Map<Variable, List<Expr>> uses = new HashMap<>();
    private final Map<Variable, List<Expr>> writes = new HashMap<>();
    private final Map<Method, List<Expr.Invocation>> callers = new HashMap<>();
    private final Map<Object, List<TypeDecl>> subclasses = new HashMap<>();

    References(Resolver resolver, Project project) {
        this.resolver = resolver;
        this.project = project;
    }

    /** Every call of, or reference to, a method of this name. */
    public List<Expr.Invocation> callsNamed(String name) {
        return invocations(name, units(project.filesWith(Mention.CALLED, name)));
    }

    /** As {@link #callsNamed(String)}, for a static method, which no file can call without naming its class. */
    public List<Expr.Invocation> callsNamed(String name, String simpleClassName) {
        return invocations(name, units(project.filesWith(Mention.CALLED, name, simpleClassName)));
    }

    /** Every {@code new} and {@code ::new} of exactly this type, with or without a body. */
    public List<Expr.Invocation> creations(Type type) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (Unit unit : unitsWith(Mention.CREATED, type)) {
            for (Node node : unit.named(type.simpleName(), unit)) {
                Node creation = node.parent() instanceof Expr.MethodRef reference
                                && reference.name().equals("new")
                        ? reference
                        : node;
                if (creation instanceof Expr.Invocation call
                        && Resolver.constructs(call)
                        && same(resolver.callee(call).owner(), type)) {
                    found.add(call);
                }
            }
        }
        return found;
    }

    /** The named classes that extend the type, at any remove. */
    public List<TypeDecl> subclasses(Type type) {
        Object key = type.declaration() != null ? type.declaration() : type.name();
        List<TypeDecl> known = subclasses.get(key);
        if (known == null) {
            subclasses.put(key, List.of());
            Set<TypeDecl> found = new LinkedHashSet<>();
            for (Unit unit : unitsWith(Mention.EXTENDED, type)) {
                for (TypeDecl candidate : unit.typesExtending(type.simpleName())) {
                    if (same(resolver.superclass(candidate), type)) {
                        found.add(candidate);
                        found.addAll(subclasses(Type.of(candidate)));
                    }
                }
            }
            known = List.copyOf(found);
            subclasses.put(key, known);
        }
        return known;
    }

    /** The invocations that may run the method: those of it, and those of a method that it overrides. */
    public List<Expr.Invocation> callers(Method method) {
        List<Expr.Invocation> known = callers.get(method);
        if (known == null) {
            known = method.isConstructor()
                    ? constructorCandidates(method.enclosingType())
                    : invocations(method.name(), unitsThatMayUse(method, Mention.CALLED));
            known.removeIf(call -> !mayRun(call, method));
            callers.put(method, known);
            if (method.isConstructor() && method.parameters.isEmpty()) {
                addImplicitCallers(method.enclosingType(), known);
            }
        }
        return known;
    }

    /** Whether so many files call a method of this name that searching them all would be dear. */
    public boolean isWidelyCalled(Method method) {
        return !method.modifiers().isPrivate()
                && filesThatMayUse(method, Mention.CALLED).size() > COMMON_NAME;
    }

    public List<Expr.Invocation> callersInOwnFile(Method method) {
        List<Expr.Invocation> found = invocations(method.name(), List.of(method.unit()));
        found.removeIf(call -> !mayRun(call, method));
        return found;
    }

    /** Whether code that was not searched may use the method or field. */
    public boolean mayHaveUnseenUses(Declaration member) {
        if (member.modifiers().annotated("Override")) {
            return true;
        }
        Mention mention = member instanceof Method ? Mention.CALLED : Mention.SELECTED;
        return !member.modifiers().isPrivate()
                && !member.modifiers().isStatic()
                && filesThatMayUse(member, mention).size() > COMMON_NAME;
    }

    /** The names and field accesses that read or write the variable. */
    public List<Expr> uses(Variable variable) {
        List<Expr> known = uses.get(variable);
        if (known == null) {
            List<Node> mentions = new ArrayList<>();
            if (variable.isField()) {
                unitsThatMayUse(variable, Mention.SELECTED)
                        .forEach(unit -> mentions.addAll(unit.named(variable.name(), unit)));
            } else {
                Node scope = variable.parent() instanceof Stmt.Block ? variable.parent() : variable.routine();
                mentions.addAll(
                        variable.start == variable.end
                                ? scope.all(Expr.Name.class)
                                : variable.unit().named(variable.name(), scope));
            }
            known = referringTo(variable, mentions);
            uses.put(variable, known);
        }
        return known;
    }

    /** The assignments, increments and decrements of the variable. */
    public List<Expr> writes(Variable variable) {
        List<Expr> known = writes.get(variable);
        if (known == null) {
            known = new ArrayList<>();
            for (Expr use :
                    variable.isFinal() && variable.initializer != null ? List.<Expr>of() : possibleWrites(variable)) {
                if (isWritten(use)) {
                    known.add((Expr) use.parent());
                }
            }
            writes.put(variable, known);
        }
        return known;
    }

    private List<Expr> possibleWrites(Variable variable) {
        if (!variable.isField()) {
            return uses(variable);
        }
        List<Node> mentions = new ArrayList<>();
        for (Unit unit : variable.isFinal() ? List.of(variable.unit()) : unitsThatMayUse(variable, Mention.ASSIGNED)) {
            mentions.addAll(unit.assigned(variable.name()));
        }
        return referringTo(variable, mentions);
    }

    public static boolean isWritten(Expr reference) {
        return reference.parent() instanceof Expr.Assign assign
                ? assign.target == reference
                : reference.parent() instanceof Expr.Unary step
                        && (step.operator.equals("++") || step.operator.equals("--"));
    }

    /** Those of the mentions that mean the variable, and for a field, those in its generated accessors. */
    private List<Expr> referringTo(Variable variable, List<Node> mentions) {
        if (variable.isField()) {
            variable.enclosingType().generated().forEach(method -> mentions.addAll(method.all(Expr.Select.class)));
        }
        List<Expr> found = new ArrayList<>();
        for (Node mention : mentions) {
            if (mention.name().equals(variable.name()) && resolver.variable(mention) == variable) {
                found.add((Expr) mention);
            }
        }
        return found;
    }

    private List<Expr.Invocation> constructorCandidates(TypeDecl type) {
        List<Expr.Invocation> found = creations(Type.of(type));
        if (type.writtenMethods(Method.CONSTRUCTOR).isEmpty()) { // Or a finding could come to stand where no text is.
            found.addAll(type.generatedCreations());
        }
        type.header().fields.forEach(constant -> found.addAll(constant.own(Expr.New.class)));
        List<TypeDecl> family = new ArrayList<>(List.of(type));
        family.addAll(subclasses(Type.of(type)));
        for (TypeDecl member : family) {
            for (Method constructor : member.methods(Method.CONSTRUCTOR)) {
                Expr.ConstructorCall delegation = constructor.delegation();
                if (delegation != null) {
                    found.add(delegation);
                }
            }
        }
        return found;
    }

    /** The creations of subclasses that reach a constructor without arguments through an unwritten {@code super()}. */
    private void addImplicitCallers(TypeDecl type, List<Expr.Invocation> found) {
        for (TypeDecl subclass : subclasses(Type.of(type))) {
            List<Method> constructors = subclass.methods(Method.CONSTRUCTOR);
            if (constructors.isEmpty()
                    && subclass != type
                    && resolver.implicitConstructor(Type.of(subclass)) == resolver.implicitConstructor(Type.of(type))) {
                found.addAll(creations(Type.of(subclass)));
            } else if (resolver.superclass(subclass).declaration() == type) {
                constructors.stream()
                        .filter(constructor -> constructor.delegation() == null)
                        .forEach(constructor -> found.addAll(List.copyOf(callers(constructor))));
            }
        }
    }

    private boolean mayRun(Expr.Invocation call, Method method) {
        if (!(call instanceof Expr.MethodRef) && !method.accepts(call.arguments.size())) {
            return false;
        }
        Callee callee = resolver.callee(call);
        Method target = callee.method();
        return target == method
                || (target != null
                        && !method.isConstructor()
                        && !target.modifiers().isStatic()
                        && target.enclosingType() != method.enclosingType()
                        && !(call.target() instanceof Expr.Self self && self.isSuper)
                        && resolver.types()
                                .isA(
                                        Type.of(method.enclosingType()),
                                        callee.owner().name()));
    }

    private Collection<Unit> unitsThatMayUse(Declaration member, Mention mention) {
        Set<Unit> units = new LinkedHashSet<>(List.of(member.unit()));
        TypeDecl owner = member.enclosingType();
        if (member.modifiers().isPrivate() || owner.enclosing(Method.class) != null || owner.isAnonymous()) {
            return units;
        }
        List<ProjectFile> files = filesThatMayUse(member, mention);
        if (member.modifiers().isStatic() || files.size() > COMMON_NAME) {
            files.clear();
        }
        Mention any = mention == Mention.SELECTED ? Mention.ANY : mention;
        files.addAll(accessible(
                project.filesWith(any, member.name(), owner.outermost().name()), member));
        units.addAll(units(files));
        if (project.filesWith(any, member.name()).size() > units.size()) {
            subclasses(Type.of(owner)).forEach(subclass -> units.add(subclass.unit()));
        }
        return units;
    }

    /** A nested class's name may be as common as {@code Builder}, but its users also name the class around it. */
    private List<Unit> unitsWith(Mention mention, Type type) {
        TypeDecl declaration = type.declaration();
        String outermost = declaration == null
                ? type.simpleName()
                : declaration.outermost().name();
        return units(visible(project.filesWith(mention, type.simpleName(), outermost), declaration));
    }

    private List<ProjectFile> filesThatMayUse(Declaration member, Mention mention) {
        return accessible(project.filesWith(mention, member.name()), member);
    }

    private List<ProjectFile> accessible(List<ProjectFile> files, Declaration member) {
        if (member.modifiers().isPackagePrivate() && member.enclosingType().kind != TypeDecl.Kind.INTERFACE) {
            files.removeIf(file -> !file.packageName().equals(member.unit().packageName));
        }
        return visible(files, member);
    }

    private List<ProjectFile> visible(List<ProjectFile> files, @Nullable Declaration declaration) {
        if (declaration != null) {
            files.removeIf(file -> !project.canSee(file, declaration.unit()));
        }
        return files;
    }

    private static List<Expr.Invocation> invocations(String name, Collection<Unit> units) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (Unit unit : units) {
            for (Node node : unit.named(name, unit)) {
                if (node instanceof Expr.Invocation call && !(call instanceof Expr.New)) {
                    found.add(call);
                }
            }
        }
        return found;
    }

    private static List<Unit> units(List<ProjectFile> files) {
        List<Unit> units = new ArrayList<>();
        for (ProjectFile file : files) {
            Unit unit = file.unit();
            if (unit != null) {
                units.add(unit);
            }
        }
        return units;
    }

    private static boolean same(Type a, Type b) {
        return a.declaration() == b.declaration() && a.name().equals(b.name());
    }
}
