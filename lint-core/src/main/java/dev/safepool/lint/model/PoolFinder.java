package dev.safepool.lint.model;

import dev.safepool.lint.library.Annotations;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where libraries are asked for a pool, and follows each such place out through the project's factories. */
final class PoolFinder {
    private static final int MAX_LINKS = 8;
    private static final int MAX_LINKS_FOR_ARGUMENTS = 3;
    private static final int MAX_POOLS_PER_CREATION = 1000;

    private final Model model;
    private final Resolver resolver;

    PoolFinder(Model model) {
        this.model = model;
        this.resolver = model.resolver();
    }

    List<Pool> findAll() {
        List<Pool> pools = new ArrayList<>();
        for (PoolApi api : PoolApi.ALL) {
            for (Expr.Invocation creation : creations(api)) {
                List<Pool> family = new ArrayList<>();
                expand(new Pool(model, api, creation, family), family, 0);
                pools.addAll(family);
            }
        }
        return pools;
    }

    private List<Expr.Invocation> creations(PoolApi api) {
        References references = resolver.references();
        if (!api.isConstructor()) {
            List<Expr.Invocation> calls = references.callsNamed(api.method(), Types.simpleName(api.owner()));
            calls.removeIf(call -> !resolver.types().isA(resolver.callee(call).owner(), api.owner()));
            return calls;
        } else if (api.kind().isSpring()) {
            return model.creations(api.owner()); // Setters configure these, so a super(...) says nothing.
        }
        List<Expr.Invocation> found = references.creations(Type.named(api.owner()));
        for (TypeDecl subclass : references.subclasses(Type.named(api.owner()))) {
            for (Method constructor : subclass.methods(Method.CONSTRUCTOR)) {
                Expr.ConstructorCall delegation = constructor.delegation();
                if (delegation != null && resolver.callee(delegation).owner().declaration() == null) {
                    found.add(delegation);
                }
            }
        }
        return found;
    }

    private void expand(Pool pool, List<Pool> family, int linksForArguments) {
        Method factory = pool.isUnfinishedSubclass()
                ? pool.site().enclosing(Method.class)
                : pool.usage().handedOutBy();
        Method next =
                factory != null || linksForArguments == MAX_LINKS_FOR_ARGUMENTS ? factory : supplierOfArguments(pool);
        boolean expanded = false;
        if (next != null && !Annotations.isBean(next) && pool.sites().size() < MAX_LINKS) {
            for (Expr.Invocation caller : resolver.references().callers(next)) {
                if (!pool.sites().contains(caller) && family.size() < MAX_POOLS_PER_CREATION) {
                    expand(
                            pool.calledFrom(caller, next, factory != null),
                            family,
                            linksForArguments + (factory == null ? 1 : 0));
                    expanded = true;
                }
            }
        }
        if (!expanded) {
            family.add(pool);
        }
    }

    /** The method around the pool, or the constructor of its class, whose parameters decide its settings. */
    private @Nullable Method supplierOfArguments(Pool pool) {
        Method constructor = null;
        for (Method awaited : pool.settings().awaited()) {
            if (awaited.contains(pool.site())) {
                return awaited;
            } else if (constructor == null
                    && awaited.isConstructor()
                    && awaited.enclosingType().contains(pool.site())) {
                constructor = awaited;
            }
        }
        return constructor != null && isOnlyWayIn(constructor) ? constructor : null;
    }

    /** With a second constructor that sets the fields itself, this one's callers would not tell the whole story. */
    private static boolean isOnlyWayIn(Method constructor) {
        for (Method other : constructor.enclosingType().methods(Method.CONSTRUCTOR)) {
            Expr.ConstructorCall delegation = other.delegation();
            if (other != constructor && (delegation == null || delegation.isSuper)) {
                return false;
            }
        }
        return true;
    }
}
