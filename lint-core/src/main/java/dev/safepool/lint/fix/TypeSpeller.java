package dev.safepool.lint.fix;

import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Spells types for one place in a file: by simple name where that is or can be made to mean them, else in full. */
final class TypeSpeller {
    private final Resolver resolver;
    private final Node place;
    private final Set<String> imports;
    private final List<Hazard> obstacles;

    TypeSpeller(Resolver resolver, Node place) {
        this(resolver, place, new TreeSet<>(), new ArrayList<>());
    }

    private TypeSpeller(Resolver resolver, Node place, Set<String> imports, List<Hazard> obstacles) {
        this.resolver = resolver;
        this.place = place;
        this.imports = imports;
        this.obstacles = obstacles;
    }

    /** For another place that the same change writes to. */
    TypeSpeller at(Node other) {
        return new TypeSpeller(resolver, other, imports, obstacles);
    }

    /** For a place where only a type can stand, as after {@code new}. */
    String spell(String type) {
        return claimsSimpleName(type) ? Types.simpleName(type) : inFull(type);
    }

    /** For the start of an expression, where a variable would hide a type or a package of its name. */
    String qualifier(String type) {
        String simpleName = Types.simpleName(type);
        if (!isVariable(simpleName) && claimsSimpleName(type)) {
            return simpleName;
        } else if (isVariable(rootOf(type))) {
            cannotName(type);
        }
        return inFull(type);
    }

    private boolean claimsSimpleName(String type) {
        String simpleName = Types.simpleName(type);
        Type meant = resolver.types().resolve(simpleName, place);
        if (meant.name().equals(type)) {
            return true;
        }
        // An unresolved name that the file uses comes from somewhere unseen, and an import would take it over.
        String chars = place.unit().code.chars();
        if (!meant.isUnknown()
                || (place.unit().count(simpleName) > 0
                        && new Tokens(chars, 0, chars.length()).hasUnqualified(simpleName))) {
            return false;
        }
        if (!type.equals(place.unit().packageName + "." + simpleName)) {
            imports.add(type);
        }
        return true;
    }

    private String inFull(String type) {
        if (resolver.types().resolve(rootOf(type), place).declaration() != null) {
            cannotName(type);
        }
        return type;
    }

    private boolean isVariable(String name) {
        return resolver.variable(name, place) != null
                || place.unit().imports.stream()
                        .anyMatch(declared ->
                                declared.isStatic() && declared.simpleName().equals(name));
    }

    private static String rootOf(String type) {
        return type.substring(0, type.indexOf('.'));
    }

    private void cannotName(String type) {
        refuse(new Hazard(
                "`" + Types.simpleName(type) + "` and `" + rootOf(type) + "` both mean something else here, so the"
                        + " replacement can't name " + type,
                place,
                "rename one of them first"));
    }

    /** Marks what is being written as code that would not compile. */
    void refuse(Hazard obstacle) {
        obstacles.add(obstacle);
    }

    Optional<Hazard> obstacle() {
        return obstacles.stream().findFirst();
    }

    /** A name for a new variable that no variable around the place has. */
    String freshName(String wanted) {
        return freshName(wanted, other -> false);
    }

    /** @param rival whether an edit of that code may declare such a variable too, in the same pass */
    String freshName(String wanted, Predicate<Expr> rival) {
        Node member = place;
        while (!(member.parent() instanceof TypeDecl type)
                || type.parent() instanceof Expr
                || type.parent() instanceof Stmt) {
            member = member.parent();
        }
        Tokens around = new Tokens(place.unit().code.chars(), member.start, member.end);
        return Stream.iterate(1, number -> number + 1)
                .map(number -> number == 1 ? wanted : wanted + number)
                .filter(name -> !around.hasUnqualified(name))
                .skip(member.all(Expr.class).stream()
                        .filter(other -> other.start < place.start && rival.test(other))
                        .count())
                .findFirst()
                .orElseThrow();
    }

    List<String> imports() {
        return List.copyOf(imports);
    }
}
