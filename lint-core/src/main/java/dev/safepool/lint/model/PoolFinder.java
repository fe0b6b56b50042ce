package dev.safepool.lint.model;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Cut;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where libraries are asked for a pool, and follows each such place out through the project's factories. */
final class PoolFinder {
    final List<Pool> pools = new ArrayList<>();
    final Map<Pool, Cut> unfinished = new LinkedHashMap<>();
    final Map<Node, Pool> byInstance = new HashMap<>();

    private final Model model;
    private final Resolver resolver;

    /** For the creation that is being followed: how many views it has, and the calls at which one stands for all. */
    private int views;

    private final Set<Node> visited = new HashSet<>();

    PoolFinder(Model model) {
        this.model = model;
        this.resolver = model.resolver();
        Map<String, List<PoolApi>> byName = resolver.libraries().pools().stream()
                .collect(Collectors.groupingBy(
                        api -> api.owner() + "#" + api.method(), LinkedHashMap::new, Collectors.toList()));
        for (List<PoolApi> overloads : byName.values()) {
            for (Expr.Invocation creation : creations(overloads.get(0))) {
                PoolApi api =
                        PoolOverloads.choose(resolver, overloads, creation).orElse(null);
                // A library's subclass may repeat its superclass's static method.
                if (api == null || (api.library() != null && byInstance.containsKey(creation))) {
                    continue;
                }
                resolver.makeRoom();
                views = 0;
                visited.clear();
                Pool direct = new Pool(model, api, creation);
                if (isGivenAnother(direct)) {
                    continue;
                }
                int before = pools.size();
                expand(direct, true);
                if (pools.size() == before && !unfinished.containsKey(direct)) {
                    direct.setCallers(null); // Its callers only hand it round among themselves.
                    pools.add(direct);
                }
            }
        }
    }

    /** Some objects make a pool only if they are given none. */
    private boolean isGivenAnother(Pool pool) {
        Roles roles = model.roles();
        Type type = Type.named(pool.api().owner());
        if (pool.has(PoolTrait.FALLBACK)) {
            PoolUsage builder = pool.usage();
            Search<Use> ends = builder.calls(PoolRole.FINISHES_BUILDER);
            return (ends.soFar().isEmpty() && ends.cut().isEmpty())
                    || !builder.calls(PoolRole.REPLACES_POOL).soFar().isEmpty()
                    || builder.uses().ofKind(Use.Kind.PASSED).soFar().stream()
                            .anyMatch(use -> !roles.is(use.node(), EffectRole.LOGS));
        }
        return pool.kind().isSpring()
                && (roles.isOn(type, pool.site(), PoolRole.REPLACES_POOL)
                        || pool.usage().calls(PoolRole.REPLACES_POOL).soFar().stream()
                                .anyMatch(use -> roles.isOn(type, use.node(), PoolRole.REPLACES_POOL)));
    }

    private List<Expr.Invocation> creations(PoolApi api) {
        References references = resolver.references();
        if (!api.isConstructor()) {
            return references.staticCalls(api.owner(), api.method());
        } else if (api.kind().isSpring()) {
            return model.creations(api.owner()); // Setters configure these, so a super(...) says nothing.
        }
        List<Expr.Invocation> found = references.creations(Type.named(api.owner()));
        for (TypeDecl subclass : resolver.subtypes().direct(Type.named(api.owner()))) {
            for (Method constructor : subclass.methods(Method.CONSTRUCTOR)) {
                Expr.ConstructorCall delegation = constructor.delegation();
                if (delegation != null && delegation.isSuper) {
                    found.add(delegation);
                }
            }
        }
        return found;
    }

    /** Where no call on the way can change the pool, one chain to each caller says as much as all of them. */
    private void expand(Pool pool, boolean unchangedSoFar) {
        byInstance.putIfAbsent(pool.instance().node(), pool);
        Set<Method> awaited = pool.settings().awaited();
        boolean unchanged = unchangedSoFar
                && awaited.isEmpty()
                && pool.usage().setters().soFar().isEmpty();
        Method factory = pool.isUnfinishedSubclass()
                ? pool.site().enclosing(Method.class)
                : pool.has(PoolTrait.SHARED) ? null : pool.usage().handedOutBy();
        Method next = factory != null ? factory : supplierOfArguments(pool, awaited);
        List<Expr.Invocation> sites = pool.sites();
        List<Expr.Invocation> callers = next == null || model.roles().isAnnotated(next, AnnotationRole.BEAN)
                ? List.of()
                : model.calls().callers(next).stream()
                        .filter(caller -> !sites.contains(caller))
                        .toList();
        if (next == null || callers.isEmpty()) {
            pools.add(pool);
            return;
        }
        Search<Pool> outer = Search.run(found -> callers.forEach(caller -> {
            if (!unchanged || visited.add(caller)) {
                model.budgets.check(Limit.FACTORY_DEPTH, sites.size(), caller);
                model.budgets.check(Limit.FACTORY_CALLS, ++views, caller);
                found.add(pool.calledFrom(caller, next, factory != null));
            }
        }));
        pool.setCallers(outer);
        outer.cut().ifPresent(cut -> unfinished.putIfAbsent(pool.chain().get(0), cut));
        outer.soFar().forEach(view -> expand(view, unchanged));
    }

    /** The method around the pool, or the constructor of its class, whose parameters decide its settings. */
    private static @Nullable Method supplierOfArguments(Pool pool, Set<Method> candidates) {
        Method constructor = null;
        for (Method awaited : candidates) {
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
