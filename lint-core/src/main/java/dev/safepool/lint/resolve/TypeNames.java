package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeParameter;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Resolves the names of types, and knows what each type extends. */
public final class TypeNames {
    /** In a shorter list of statements, a scan costs less than an index. */
    static final int INDEXED_FROM = 64;

    private final Project project;
    private final Jdk jdk;
    private final Libraries libraries;
    private final Memo<Node, Map<String, Type>> namesByScope;
    private final Memo<Node, Map<String, TypeDecl>> localClasses;

    /** By an ancestor's name, what the classes without type arguments make of it. */
    private final Memo<String, Map<TypeDecl, Type>> views;

    private final Set<TypeParameter> boundsUnderWay = new HashSet<>();
    final Hierarchy hierarchy;
    private final Hierarchy.Search<Type> ancestorsByName;
    private final Hierarchy.Search<Type> libraryAncestors;
    private final Hierarchy.Search<Type> inheritedTypes;

    TypeNames(Project project, Jdk jdk, Libraries libraries, Memos memos) {
        this.libraries = libraries;
        this.project = project;
        this.jdk = jdk;
        this.hierarchy = new Hierarchy(type -> supertypes(type, false), memos);
        this.ancestorsByName = hierarchy.nearest((type, name) -> type.name().equals(name) ? type : null);
        this.libraryAncestors = hierarchy.all((type, any) -> type.declaration() == null ? List.of(type) : List.of());
        this.inheritedTypes = hierarchy.nearest(this::inheritableType);
        this.namesByScope = memos.add();
        this.localClasses = memos.add();
        this.views = memos.add();
    }

    public Type resolve(TypeRef written, Node at) {
        return resolve(written, at, Map.of());
    }

    /** Resolves a type with these values for its type variables. */
    Type resolve(TypeRef written, Node at, Map<String, Type> variables) {
        Type value = variables.get(written.name());
        if (value != null) {
            return value;
        }
        Type raw = resolve(written.name(), at);
        List<Type> arguments = new ArrayList<>();
        written.arguments().forEach(argument -> arguments.add(resolve(argument, at, variables)));
        return arguments.isEmpty() ? raw : raw.with(arguments);
    }

    /** The values that an instance of one of the project's classes gives to the class's type variables. */
    static Map<String, Type> variablesOf(Type instance) {
        TypeDecl generic = instance.declaration();
        return instance.bind(generic == null ? List.of() : names(generic.header().typeParameters));
    }

    static List<String> names(List<TypeParameter> parameters) {
        List<String> names = new ArrayList<>(parameters.size());
        parameters.forEach(parameter -> names.add(parameter.name()));
        return names;
    }

    public Type resolve(String name, Node at) {
        if (Primitives.isBuiltIn(name)) {
            return Type.named(name);
        }
        int dot = name.indexOf('.');
        Type first = simple(dot < 0 ? name : name.substring(0, dot), at);
        if (dot < 0) {
            return first;
        }
        return first.isUnknown() && !Character.isUpperCase(name.charAt(0))
                ? qualified(name, at.unit())
                : nested(first, name.substring(dot + 1));
    }

    private Type simple(String name, Node at) {
        for (Node scope = at; ; scope = scope.parent()) {
            if (scope instanceof TypeDecl || scope instanceof Unit) {
                Map<String, Type> known = namesByScope.answer(scope, key -> new HashMap<>());
                Type type = known.get(name);
                if (type == null) {
                    type = scope instanceof TypeDecl inClass ? inClass(name, inClass) : inFile(name, (Unit) scope);
                    known.put(name, type);
                }
                return type;
            }
            Type local = scope instanceof Method method
                    ? bound(name, method.signature.typeParameters(), method)
                    : localClass(name, scope);
            if (local != null) {
                return local;
            }
        }
    }

    private @Nullable Type localClass(String name, Node scope) {
        if (!(scope instanceof Stmt.Block || scope instanceof Stmt.Case)) {
            return null;
        }
        List<Node> candidates = scope.childrenThatMayDeclare(name);
        if (candidates.size() >= INDEXED_FROM) {
            TypeDecl local = localClasses.answer(scope, TypeNames::classesIn).get(name);
            return local == null ? null : Type.of(local);
        }
        for (int i = 0; i < candidates.size(); i++) {
            if (candidates.get(i) instanceof TypeDecl local && local.name().equals(name)) {
                return Type.of(local);
            }
        }
        return null;
    }

    private static Map<String, TypeDecl> classesIn(Node block) {
        Map<String, TypeDecl> classes = new HashMap<>();
        for (Node statement : block.children()) {
            if (statement instanceof TypeDecl local) {
                classes.putIfAbsent(local.name(), local);
            }
        }
        return classes;
    }

    private Type inClass(String name, TypeDecl scope) {
        Type found = scope.name().equals(name) ? Type.of(scope) : bound(name, scope.header().typeParameters, scope);
        found = found != null ? found : memberType(Type.of(scope), name);
        if (found != null && !jdk.isTooNew(found, scope.unit())) {
            return found;
        }
        Type outer = simple(name, scope.parent());
        return found != null && outer.isUnknown() ? found : outer;
    }

    private @Nullable Type bound(String name, List<TypeParameter> parameters, Node at) {
        for (TypeParameter parameter : parameters) {
            if (parameter.name().equals(name)) {
                if (parameter.bound().name().equals(Types.OBJECT) || !boundsUnderWay.add(parameter)) {
                    return Type.UNKNOWN;
                }
                Type bound = resolve(parameter.bound().name(), at);
                boundsUnderWay.remove(parameter);
                return bound;
            }
        }
        return null;
    }

    private Type inFile(String name, Unit unit) {
        TypeDecl own = unit.type(name);
        if (own != null) {
            return Type.of(own);
        }
        for (Import single : unit.imports) {
            if (!single.onDemand()
                    && !single.isModule()
                    && single.name().endsWith(name)
                    && single.simpleName().equals(name)) {
                Type imported = single.isStatic()
                        ? memberType(qualified(single.container(), unit), name)
                        : qualified(single.name(), unit);
                if (imported != null) {
                    return imported;
                }
            }
        }
        Type found = topLevel(unit.packageName.isEmpty() ? name : unit.packageName + "." + name, unit);
        Type tooNew = null; // A last resort, since the build may not state its release.
        for (Import star : unit.imports) {
            if (found == null && star.onDemand()) {
                found = star.isStatic() ? null : topLevel(star.name() + "." + name, unit);
                found = found != null ? found : memberType(qualified(star.name(), unit), name);
                if (found != null && jdk.isTooNew(found, unit)) {
                    tooNew = found;
                    found = null;
                }
            }
        }
        if (found == null && Character.isUpperCase(name.charAt(0))) {
            found = topLevel("java.lang." + name, unit);
        }
        for (Import module : unit.imports) {
            for (String exported :
                    found == null && module.isModule() ? project.exportsOf(module.name()) : List.<String>of()) {
                found = found != null ? found : topLevel(exported + "." + name, unit);
            }
        }
        found = found != null ? found : tooNew;
        return found != null ? found : Type.named("?." + name);
    }

    /** Resolves a fully qualified name. One that is neither the project's nor the JDK's is taken as written. */
    Type qualified(String name, Unit from) {
        for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            TypeDecl outer = Jdk.owns(name) ? null : project.topLevelType(name.substring(0, dot), from);
            if (outer != null) {
                return nested(Type.of(outer), name.substring(dot + 1));
            }
        }
        Type found = topLevel(name, from);
        return found != null ? found : Type.named(Types.unshaded(name));
    }

    private @Nullable Type topLevel(String name, Unit from) {
        // The tables say more about a library than its sources would, should they be among the files.
        if (libraries.outlines(Types.unshaded(name)) || jdk.has(name)) {
            return Type.named(Types.unshaded(name));
        }
        TypeDecl declared = project.topLevelType(name, from);
        return declared != null
                ? Type.of(declared)
                : libraries.names(name) && !Jdk.owns(name) ? Type.named(name) : null;
    }

    private Type nested(Type outer, String names) {
        Type type = outer;
        for (String name : names.split("\\.", -1)) {
            Type member = memberType(type, name);
            type = member != null ? member : Type.named(type.name() + "." + name);
        }
        return type;
    }

    @Nullable
    Type memberType(Type owner, String name) {
        TypeDecl own = owner.declaration() == null ? null : owner.declaration().memberType(name);
        return own != null ? Type.of(own) : inheritedTypes.first(owner, name);
    }

    private @Nullable Type inheritableType(Type owner, String name) {
        TypeDecl member =
                owner.declaration() == null ? null : owner.declaration().memberType(name);
        if (member != null) {
            return member.modifiers().isPrivate() ? null : Type.of(member);
        }
        return jdk.hasMemberType(owner, name) ? Type.named(owner.name() + "." + name) : null;
    }

    /** The type itself, then all that it extends or implements, superclasses before interfaces; without arguments. */
    public List<Type> ancestors(Type type) {
        return hierarchy.ancestors(type);
    }

    /** Those of its {@link #ancestors} that the project does not declare. */
    public List<Type> libraryAncestors(Type type) {
        return libraryAncestors.in(type, "");
    }

    /** The ancestor, with the type arguments that the type gives it.  */
    Type seenAs(Type type, Type ancestor) {
        TypeDecl declaration = ancestor.declaration();
        if (declaration != null && declaration.header().typeParameters.isEmpty()) {
            return ancestor;
        }
        Map<TypeDecl, Type> known = views.answer(ancestor.name(), key -> new HashMap<>());
        List<TypeDecl> plain = new ArrayList<>();
        Set<String> passed = new HashSet<>();
        Type seen = type;
        while (!seen.name().equals(ancestor.name())) {
            TypeDecl step = seen.arguments().isEmpty() ? seen.declaration() : null;
            if (step != null) {
                plain.add(step);
            }
            passed.add(seen.name());
            Type next = step == null ? null : known.get(step);
            for (Type supertype : next == null ? supertypes(seen) : List.<Type>of()) {
                if (next == null && !passed.contains(supertype.name()) && isA(supertype, ancestor.name())) {
                    next = supertype;
                }
            }
            if (next == null) {
                return ancestor;
            }
            seen = next;
        }
        for (TypeDecl step : plain) {
            known.put(step, seen);
        }
        return seen;
    }

    /** The direct ones, with the superclass first. */
    public List<Type> supertypes(Type type) {
        return supertypes(type, true);
    }

    private List<Type> supertypes(Type type, boolean withArguments) {
        TypeDecl declaration = type.declaration();
        List<Type> found = new ArrayList<>();
        if (declaration != null) {
            Node at = declaration.parent();
            if (declaration.kind == TypeDecl.Kind.ENUM) {
                found.add(Type.named(Types.ENUM));
            }
            for (TypeRef written : declaration.header().supertypes) {
                found.add(withArguments ? resolve(written, at, variablesOf(type)) : resolve(written.name(), at));
            }
        } else {
            found.addAll(jdk.supertypes(type));
            libraries.supertypes(type.name()).forEach(name -> found.add(Type.named(name)));
        }
        return found;
    }

    public boolean isA(Type type, String supertype) {
        return ancestorsByName.first(type, supertype) != null;
    }

    /** The first class up the chain of superclasses that the project does not declare. */
    public Type libraryBase(Type type) {
        List<Type> found = libraryAncestors(type);
        return found.isEmpty() ? Type.UNKNOWN : found.get(0);
    }

    /** Whether all of its ancestors are known, so that it certainly is not a subtype of anything else. */
    boolean isFullyKnown(Type type) {
        for (Type ancestor : libraryAncestors(type)) {
            if (!jdk.has(ancestor.name())
                    && !libraries.outlines(ancestor.name())
                    && !Primitives.isBuiltIn(ancestor.name())) {
                return false;
            }
        }
        return true;
    }
}
