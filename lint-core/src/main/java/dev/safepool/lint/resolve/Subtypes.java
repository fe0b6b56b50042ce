package dev.safepool.lint.resolve;

import dev.safepool.lint.search.Memo;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Who extends or implements a type. */
public final class Subtypes {
    private final Resolver resolver;

    private final Memo<Object, List<TypeDecl>> direct;

    Subtypes(Resolver resolver) {
        this.resolver = resolver;
        this.direct = resolver.memos().add();
    }

    /** The named types that extend or implement it, at any remove. */
    public List<TypeDecl> of(Type type) {
        List<TypeDecl> found = new ArrayList<>(direct(type));
        Set<TypeDecl> seen = new HashSet<>(found);
        for (int next = 0; next < found.size(); next++) {
            direct(Type.of(found.get(next))).stream().filter(seen::add).forEach(found::add);
        }
        return found;
    }

    public List<TypeDecl> direct(Type type) {
        Object key = type.declaration() != null ? type.declaration() : type.name();
        List<TypeDecl> known = direct.get(key);
        if (known == null) {
            Set<TypeDecl> found = new LinkedHashSet<>();
            for (Unit unit : resolver.references().unitsWith(Mention.EXTENDED, type)) {
                found.addAll(unit.typesExtending(type.simpleName()));
            }
            for (Unit unit : resolver.references().unitsWith(Mention.IMPLEMENTED, type)) {
                found.addAll(unit.typesImplementing(type.simpleName()));
            }
            found.removeIf(candidate ->
                    resolver.types().supertypes(Type.of(candidate)).stream().noneMatch(type::isSameClass));
            known = List.copyOf(found);
            direct.put(key, known);
        }
        return known;
    }
}
