package dev.safepool.lint.resolve;

import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The graph of what extends what, without type arguments. No type keeps a list of its ancestors, so a chain of any
 * length takes linear room. The edge that would close a cycle, which only invalid code has, is left out.
 */
final class Hierarchy {
    /** A search keeps its result at every so many steps of a chain, which bounds the next one's walk. */
    private static final int CHECKPOINT = 16;

    private static final class Vertex {
        final Type type;
        final List<Vertex> parents = new ArrayList<>(1);
        int depth;

        /** Only a vertex that is asked for while it is being linked can close a cycle. */
        boolean revisited;

        Vertex(Type type) {
            this.type = type;
        }
    }

    private final Function<Type, List<Type>> supertypes;
    private final Memos memos;
    private final Memo<Object, Vertex> vertices;

    /** Resolving a supertype's name may search the graph while it is incomplete. Such results are not kept. */
    private int linksUnderWay;

    Hierarchy(Function<Type, List<Type>> supertypes, Memos memos) {
        this.memos = memos;
        this.supertypes = supertypes;
        this.vertices = memos.add();
    }

    private Vertex vertex(Type type) {
        Object key = type.declaration() != null ? type.declaration() : type.name();
        Vertex vertex = vertices.get(key);
        if (vertex != null) {
            vertex.revisited = true;
            return vertex;
        }
        vertex = new Vertex(type.with(List.of()));
        vertices.put(key, vertex);
        linksUnderWay++;
        for (Type supertype : supertypes.apply(vertex.type)) {
            Vertex parent = vertex(supertype);
            if (!vertex.revisited || !reachable(parent).contains(vertex)) {
                vertex.parents.add(parent);
                vertex.depth = Math.max(vertex.depth, parent.depth + 1);
            }
        }
        linksUnderWay--;
        return vertex;
    }

    /** The type itself, then all that it extends or implements, superclasses before interfaces. */
    List<Type> ancestors(Type type) {
        List<Type> found = new ArrayList<>();
        for (Vertex vertex : reachable(vertex(type))) {
            found.add(vertex.type);
        }
        return found;
    }

    private static Set<Vertex> reachable(Vertex from) {
        Set<Vertex> found = new LinkedHashSet<>();
        Deque<Vertex> pending = new ArrayDeque<>(List.of(from));
        while (!pending.isEmpty()) {
            Vertex vertex = pending.pop();
            for (int i = found.add(vertex) ? vertex.parents.size() : 0; i > 0; i--) {
                pending.push(vertex.parents.get(i - 1));
            }
        }
        return found;
    }

    /** A search that ends at the first ancestor that has something of the name. */
    <R> Search<R> nearest(BiFunction<Type, String, @Nullable R> own) {
        return new Search<>(false, (type, name) -> {
            R found = own.apply(type, name);
            return found == null ? List.of() : List.of(found);
        });
    }

    /** A search that gathers what each ancestor has of the name. */
    <R> Search<R> all(BiFunction<Type, String, List<R>> own) {
        return new Search<>(true, own);
    }

    /** Looks through a type and its ancestors, in the order of {@link #ancestors}. */
    final class Search<R> {
        private final boolean gathers;
        private final BiFunction<Type, String, List<R>> own;
        private final Memo<Vertex, Map<String, List<R>>> results = memos.add();

        private Search(boolean gathers, BiFunction<Type, String, List<R>> own) {
            this.gathers = gathers;
            this.own = own;
        }

        List<R> in(Type type, String name) {
            return visit(vertex(type), name, linksUnderWay == 0 ? results : new Memo<>());
        }

        @Nullable
        R first(Type type, String name) {
            List<R> found = in(type, name);
            return found.isEmpty() ? null : found.get(0);
        }

        private List<R> visit(Vertex vertex, String name, Memo<Vertex, Map<String, List<R>>> kept) {
            // Without the results at forks, a tower of diamonds would take exponential time.
            if (vertex.parents.size() < 2 && (vertex.depth + 1) % CHECKPOINT != 0) {
                return gather(vertex, name, kept);
            }
            Map<String, List<R>> byName = kept.answer(vertex, key -> new HashMap<>());
            List<R> found = byName.get(name);
            if (found == null) {
                found = gather(vertex, name, kept);
                byName.put(name, found);
            }
            return found;
        }

        private List<R> gather(Vertex vertex, String name, Memo<Vertex, Map<String, List<R>>> kept) {
            List<R> found = own.apply(vertex.type, name);
            for (int i = 0; i < vertex.parents.size() && (gathers || found.isEmpty()); i++) {
                List<R> inherited = visit(vertex.parents.get(i), name, kept);
                if (found.isEmpty()) {
                    found = inherited;
                } else if (!inherited.isEmpty()) {
                    Set<R> both = new LinkedHashSet<>(found);
                    both.addAll(inherited);
                    found = List.copyOf(both);
                }
            }
            return found;
        }
    }
}
