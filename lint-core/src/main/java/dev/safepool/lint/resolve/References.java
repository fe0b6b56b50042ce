package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds all uses of a declaration, and parses only the members whose text could hold one. */
public final class References {
    private final Resolver resolver;
    private final Project project;
    private final FilesWithType holders;
    private final Memo<Variable, List<Expr>> uses;
    private final Memo<Variable, List<Expr>> writes;
    private final Map<Role, Set<ProjectFile>> annotated = new HashMap<>();

    References(Resolver resolver, Project project) {
        this.resolver = resolver;
        this.project = project;
        this.holders = new FilesWithType(project, resolver.memos());
        this.uses = resolver.memos().add();
        this.writes = resolver.memos().add();
    }

    /** Every call of, or reference to, a method whose signature has the role. */
    public List<Expr.Invocation> callsThatFit(Role role) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (String name : resolver.libraries().methodNames(role)) {
            found.addAll(invocations(name, units(project.filesWith(Mention.CALLED, name))));
        }
        found.removeIf(call -> !resolver.roles().fits(call, role));
        return found;
    }

    /** The members and parameters that are written with the type, in the files that name an annotation with one of the roles. */
    public List<Declaration> declarationsNaming(Type type, Role... annotations) {
        Set<Declaration> found = new LinkedHashSet<>();
        for (ProjectFile file : project.filesWith(Mention.ANY, type.simpleName())) {
            Unit unit = Arrays.stream(annotations)
                            .anyMatch(role -> filesNaming(role).contains(file))
                    ? file.unit()
                    : null;
            for (Node node : unit == null ? List.<Node>of() : unit.nodesAt(type.simpleName(), unit)) {
                if (node instanceof Method method) {
                    found.add(method);
                    found.addAll(method.parameters);
                } else if (node instanceof Variable variable) {
                    found.add(variable);
                } else if (node instanceof TypeDecl owner) {
                    found.addAll(owner.writtenFields());
                }
            }
        }
        return List.copyOf(found);
    }

    private Set<ProjectFile> filesNaming(Role annotation) {
        return annotated.computeIfAbsent(
                annotation,
                role -> resolver.libraries().types(role).stream()
                        .map(type -> type.split("\\.", -1))
                        // An import names the package too, which tells the annotation from a constant such as GET.
                        .flatMap(names -> project
                                .filesWith(
                                        Mention.ANY,
                                        names[names.length - 1],
                                        names[0].equals("*") ? "annotation" : names[names.length - 2])
                                .stream())
                        .collect(Collectors.toSet()));
    }

    /** The files that call or declare a method of this name, and have the other word too. Each is outlined when it is reached. */
    public Stream<Unit> unitsCalling(String method, String otherWord) {
        return unitsCalling(method, otherWord, anywhere -> true);
    }

    public Stream<Unit> unitsCalling(String method, String otherWord, Predicate<Path> where) {
        return project.filesWith(Mention.CALLED, method, otherWord).stream()
                .filter(file -> where.test(file.source().path()))
                .flatMap(file -> Stream.ofNullable(file.unit()));
    }

    public Stream<String> packagesBelow(Path folder) {
        return project.files().stream()
                .filter(file -> file.source().path().startsWith(folder))
                .map(ProjectFile::packageName)
                .distinct();
    }

    public boolean isNamed(String word) {
        return !project.filesWith(Mention.ANY, word).isEmpty();
    }

    /** Those that no search could look into, as far as that has come to light. */
    public List<ProjectFile> unreadableFiles() {
        return project.files().stream().filter(file -> file.problem() != null).toList();
    }

    /** Every call of, or reference to, a library's static method, which no file can call without naming its class. */
    public List<Expr.Invocation> staticCalls(String owner, String name) {
        List<Expr.Invocation> found =
                invocations(name, units(project.filesWith(Mention.CALLED, name, Types.simpleName(owner))));
        found.removeIf(call -> !resolver.types().isA(resolver.callee(call).owner(), owner));
        return found;
    }

    /** Every {@code new} and {@code ::new} of exactly this type, with or without a body. */
    public List<Expr.Invocation> creations(Type type) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (Unit unit : unitsWith(Mention.CREATED, type)) {
            for (Node node : unit.named(type.simpleName(), unit)) {
                Node creation = node.parent() instanceof Expr.MethodRef reference && Resolver.constructs(reference)
                        ? reference
                        : node;
                if (creation instanceof Expr.Invocation call
                        && Resolver.constructs(call)
                        && resolver.callee(call).owner().isSameClass(type)) {
                    found.add(call);
                }
            }
        }
        return found;
    }

    /** The invocations of the method's name in the files that may have an object of its class. */
    public List<Expr.Invocation> namesakes(Method method) {
        return namesakes(method, unitsThatMayUse(method, Mention.CALLED));
    }

    /** As {@link #namesakes}, in its own file and the files that name its class or one whose method it overrides. */
    public List<Expr.Invocation> namesakesInClients(Method method) {
        Set<Unit> units = new LinkedHashSet<>(List.of(method.unit()));
        for (TypeDecl owner : owners(method)) {
            units.addAll(units(holders.naming(owner, project.numbersWith(Mention.CALLED, method.name()))));
        }
        return namesakes(method, units);
    }

    public List<Expr.Invocation> namesakes(Method method, Collection<Unit> units) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (Unit unit : units) {
            for (Node node : unit.calling(method)) {
                if (node instanceof Expr.MethodRef
                        || (node instanceof Expr.Call call && method.accepts(call.arguments.size()))) {
                    found.add((Expr.Invocation) node);
                }
            }
        }
        return found;
    }

    /** The names and field accesses that read or write the variable. */
    public List<Expr> uses(Variable variable) {
        List<Expr> known = uses.get(variable);
        if (known == null) {
            List<Node> mentions = new ArrayList<>();
            if (variable.isField()) {
                unitsThatMayUse(variable, Mention.ANY)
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

    private Collection<Unit> unitsThatMayUse(Declaration member, Mention mention) {
        Set<Unit> units = new LinkedHashSet<>(List.of(member.unit()));
        List<TypeDecl> owners = owners(member);
        if (owners.isEmpty()) {
            return units;
        }
        boolean inPackage = owners.size() == 1 && member.isLimitedToPackage();
        Unit home = member.unit();
        BitSet mentioning = project.numbersWith(mention, member.name());
        boolean isRare = mentioning.cardinality() <= 1;
        project.retain(
                mentioning,
                file -> (!inPackage || file.packageName().equals(home.packageName)) && seesAny(file, owners));
        units.addAll(units(isRare ? mentioning : holdersAmong(mentioning, member, owners)));
        return units;
    }

    private boolean seesAny(ProjectFile file, List<TypeDecl> types) {
        for (TypeDecl type : types) {
            if (project.canSee(file, type.unit())) {
                return true;
            }
        }
        return false;
    }

    /** Each step may read more files, so it is taken only while some of those that mention the member are in doubt. */
    private BitSet holdersAmong(BitSet mentioning, Declaration member, List<TypeDecl> owners) {
        BitSet others = (BitSet) mentioning.clone();
        owners.forEach(owner -> others.andNot(holders.naming(owner, others)));
        List<TypeDecl> subtypes =
                others.isEmpty() ? List.of() : resolver.subtypes().of(Type.of(member.enclosingType()));
        subtypes.forEach(subtype -> others.andNot(holders.naming(subtype, others)));
        boolean isStatic = member instanceof Variable field
                ? field.isStatic()
                : member.modifiers().isStatic();
        BitSet inDoubt = isStatic ? new BitSet() : (BitSet) others.clone();
        inDoubt.and(project.numbersWith(Mention.SELECTED, member.name()));
        for (TypeDecl type : Stream.concat(owners.stream(), subtypes.stream()).toList()) {
            if (!inDoubt.isEmpty()) {
                BitSet holding = holders.of(type, inDoubt);
                inDoubt.andNot(holding);
                others.andNot(holding);
            }
        }
        BitSet found = (BitSet) mentioning.clone();
        found.andNot(others);
        return found;
    }

    private List<Unit> units(BitSet numbers) {
        return units(numbers.stream().mapToObj(project.files()::get).toList());
    }

    /** The types through which another file can use the member: its own, and those with a method that it implements. */
    private List<TypeDecl> owners(Declaration member) {
        TypeDecl own = member.enclosingType();
        List<TypeDecl> owners = new ArrayList<>();
        if (member.modifiers().isPrivate()) {
            return owners;
        } else if (!own.isAnonymous() && own.enclosing(Method.class) == null) {
            // No text names a generated builder: its users get it from the class that it builds.
            owners.add(own.start == own.end && own.parent() instanceof TypeDecl built ? built : own);
        }
        if (member instanceof Method method) {
            owners.addAll(ancestorsWith(method));
            for (Method implemented : resolver.subtypes().implementedForHeirs(method)) {
                owners.add(implemented.enclosingType());
                owners.addAll(resolver.subtypes().of(Type.of(implemented.enclosingType())));
            }
        }
        return owners;
    }

    /** Those that declare a method which this one overrides, or only inherit it. */
    private Set<TypeDecl> ancestorsWith(Method method) {
        Set<Method> overridden = new LinkedHashSet<>(resolver.overridden(method));
        if (overridden.isEmpty()) {
            return Set.of();
        }
        Set<TypeDecl> found = new LinkedHashSet<>();
        overridden.forEach(inherited -> found.add(inherited.enclosingType()));
        for (Type ancestor : resolver.types().ancestors(Type.of(method.enclosingType()))) {
            TypeDecl type = ancestor.declaration();
            if (type != null
                    && type != method.enclosingType()
                    && !found.contains(type)
                    && !Collections.disjoint(overridden, resolver.methods(ancestor, method.name()))) {
                found.add(type);
            }
        }
        return found;
    }

    /** The files that may mention the type in this way. */
    List<Unit> unitsWith(Mention mention, Type type) {
        TypeDecl declaration = type.declaration();
        if (declaration != null && declaration.isAnonymous()) {
            return List.of();
        }
        BitSet files = project.numbersWith(mention, type.simpleName());
        return units(declaration == null ? files : holders.naming(declaration, files));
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
}
