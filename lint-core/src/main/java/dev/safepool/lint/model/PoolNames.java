package dev.safepool.lint.model;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.DeclaredFactory;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses names for pools, each unique in its module.
 *
 * <p>A pool takes the first of its {@link NameCandidates} that no other pool has, or could take. One that has taken
 * its name still counts with all its candidates, so that naming it never changes the name that another will get.
 */
public final class PoolNames {
    /** What stands around the name in a prefix or format: brackets, a separator, and any placeholder or escape. */
    private static final Pattern DECORATION = Pattern.compile("^[\\[(<]+|[^\\p{L}\\p{N}]*([%\\\\].*)?$");

    private final Model model;
    private final Map<BuildModule, List<Pool>> byModule = new HashMap<>();
    private final Map<BuildModule, Claims> claims = new HashMap<>();

    /** For each name, the library calls that make pools with it, and the holders of the pools that could take it. */
    private record Claims(
            Map<String, Set<Node>> given, Map<String, Set<Node>> wanted, Map<String, List<Span>> inOrder) {
        boolean isFree(String name, Node place) {
            return !given.containsKey(name) && isOnly(place, wanted.get(name));
        }

        /** The pool's given name, if no other has it. */
        Optional<String> ownName(Pool pool, List<String> names) {
            return names.stream()
                    .findFirst()
                    .filter(name -> isOnly(pool.creation().node(), given.get(name)));
        }

        private static boolean isOnly(Node place, @Nullable Set<Node> claimants) {
            return claimants == null || (claimants.size() == 1 && claimants.contains(place));
        }
    }

    PoolNames(Model model) {
        this.model = model;
    }

    /** A name for a pool that would take the place of this expression. */
    public static String near(Node expression) {
        Node holder = expression.parent() instanceof Expr.Assign assign ? assign.target : expression.parent();
        String identifier = holder instanceof Expr.Invocation ? "" : holder.name();
        List<String> names = NameCandidates.of(identifier, expression);
        // Its rivals are not known, so it takes the name that includes its class.
        return names.get(NameCandidates.isTelling(identifier) && names.size() > 1 ? 1 : 0);
    }

    public Optional<String> given(Pool pool) {
        return givenNames(pool).stream().findFirst();
    }

    /** The name that its threads have, or else the one that it would get. */
    public String shown(Pool pool) {
        return given(pool).orElseGet(pool::name);
    }

    String unique(Pool pool) {
        Claims module = claims.computeIfAbsent(moduleOf(pool), this::claimsIn);
        return module.ownName(pool, givenNames(pool)).orElseGet(() -> chosen(pool, module));
    }

    private static String chosen(Pool pool, Claims module) {
        Node place = pool.holder();
        List<String> candidates = candidates(pool);
        return candidates.stream()
                .filter(name -> module.isFree(name, place))
                .findFirst()
                .orElseGet(() -> numbered(candidates.get(0), place, module));
    }

    /** Pools that nothing else tells apart are counted in the order of the code. */
    private static String numbered(String name, Node place, Claims module) {
        List<Span> rivals = module.inOrder()
                .computeIfAbsent(
                        name,
                        key -> module.wanted().getOrDefault(key, Set.of(place)).stream()
                                .map(Node::span)
                                .sorted()
                                .toList());
        int number = Math.abs(Collections.binarySearch(rivals, place.span()) + 1);
        while (!module.isFree(name + "-" + number, place)) {
            number += rivals.size();
        }
        return name + "-" + number;
    }

    private Claims claimsIn(BuildModule module) {
        if (byModule.isEmpty()) {
            List<Pool> all = new ArrayList<>(model.writtenPools());
            all.addAll(model.unfinishedPools().keySet());
            all.stream()
                    .flatMap(pool -> pool.chain().stream())
                    .distinct()
                    .forEach(view -> byModule.computeIfAbsent(moduleOf(view), unused -> new ArrayList<>())
                            .add(view));
        }
        Claims found = new Claims(new HashMap<>(), new HashMap<>(), new HashMap<>());
        List<Pool> views = byModule.getOrDefault(module, List.of());
        for (Pool view : views) {
            givenNames(view)
                    .forEach(name -> claim(found.given(), name, view.creation().node()));
        }
        for (Pool view : views) {
            List<String> candidates = candidates(view);
            if (found.ownName(view, givenNames(view))
                    .filter(name -> !isOneOf(candidates, name))
                    .isEmpty()) {
                candidates.forEach(name -> claim(found.wanted(), name, view.holder()));
            }
        }
        return found;
    }

    private static boolean isOneOf(List<String> candidates, String name) {
        return candidates.contains(name) || candidates.contains(name.replaceFirst("-\\d+$", ""));
    }

    private static void claim(Map<String, Set<Node>> claims, String name, Node place) {
        claims.computeIfAbsent(name, unused -> new HashSet<>()).add(place);
    }

    private static BuildModule moduleOf(Pool pool) {
        return pool.holder().unit().source.file().module();
    }

    private static List<String> candidates(Pool pool) {
        Pool held = pool.heldView();
        Variable variable = held.usage().variable();
        Method factory = held.usage().handedOutBy();
        String identifier = variable == null ? "" : variable.name();
        if (factory != null && !NameCandidates.isTelling(identifier)) {
            identifier = factory.name();
        }
        return NameCandidates.of(identifier, pool.holder());
    }

    /** The pool's own, then its thread factory's. */
    private List<String> givenNames(Pool pool) {
        Search<String> own = Search.answer(() -> Optional.ofNullable(pool.api().declared())
                .flatMap(DeclaredFactory::name)
                .orElseGet(() -> text(pool.settings().get(Setting.NAME))));
        Search<String> ofThreads = Search.answer(() -> {
            Value factory = pool.settings().get(Setting.FACTORY);
            return factory == null ? "" : text(new ThreadFactories(model).nameGivenTo(factory));
        });
        return Stream.concat(own.soFar().stream(), ofThreads.soFar().stream())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private String text(@Nullable Value name) {
        String prefix = name == null ? "" : model.values().constantPrefix(name);
        return DECORATION.matcher(prefix).replaceAll("").strip();
    }
}
