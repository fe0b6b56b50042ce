package dev.safepool.lint.observed;

import dev.safepool.lint.model.ContainerOrigin;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.observed.RecordedPlace.RecordedCall;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the code that made a recorded pool: by class, method and what is called there, and only then by line. */
final class PoolMatcher {
    private final CheckedCode code;
    private final Map<String, List<List<Expr.Invocation>>> chainsByType = new HashMap<>();
    private final List<Pool> provided = new ArrayList<>();
    private final IdentityHashMap<RecordedPlace.Origin, List<Span>> known = new IdentityHashMap<>();

    PoolMatcher(Model model, CheckedCode code) {
        this.code = code;
        for (Pool pool : model.pools()) {
            if (pool.containerOrigin().isPresent()) {
                provided.add(pool);
            } else {
                List<Expr.Invocation> chain =
                        pool.chain().stream().map(Pool::site).toList();
                chainsByType
                        .computeIfAbsent(StackFrame.typeOf(chain.get(0)), type -> new ArrayList<>())
                        .add(chain);
            }
        }
    }

    /** The library call, and the calls of factories around it as far as they are recorded. Empty if none fits. */
    List<Span> sitesOf(RecordedPlace place) {
        List<Span> written = known.computeIfAbsent(place.origin(), origin -> written(origin.calls()));
        return written.isEmpty() ? provided(place) : written;
    }

    private List<Span> written(List<RecordedCall> calls) {
        List<Span> sites = new ArrayList<>();
        List<List<Expr.Invocation>> chains = List.of();
        for (RecordedCall call : calls) {
            int depth = sites.size();
            List<List<Expr.Invocation>> fitting = (depth == 0
                            ? chainsByType.getOrDefault(call.caller().type(), List.of())
                            : chains)
                    .stream()
                            .filter(chain -> chain.size() > depth
                                    && call.caller().isIn(chain.get(depth))
                                    && call.callee().isEnteredBy(chain.get(depth)))
                            .toList();
            if (!fitting.isEmpty()) {
                Expr.Invocation site = choose(
                        call,
                        fitting.stream()
                                .map(chain -> chain.get(depth))
                                .distinct()
                                .sorted(Comparator.comparing(Node::span))
                                .toList());
                chains = fitting.stream()
                        .filter(chain -> chain.get(depth) == site)
                        .toList();
                sites.add(site.span());
                code.noteMatch(call.caller(), site);
            }
        }
        return sites;
    }

    /** Where all of a method's like calls are on record, their order tells them apart. Else they have moved as one. */
    private static Expr.Invocation choose(RecordedCall call, List<Expr.Invocation> sites) {
        List<Integer> lines = call.lines();
        if (lines.size() == sites.size()) {
            return sites.get(lines.indexOf(call.caller().line()));
        }
        Set<Integer> today = sites.stream().map(PoolMatcher::lineOf).collect(Collectors.toSet());
        int shift = sites.stream()
                .flatMap(site -> lines.stream().map(line -> lineOf(site) - line))
                .distinct()
                .min(Comparator.comparingLong((Integer moved) -> lines.stream()
                                .filter(line -> !today.contains(line + moved))
                                .count())
                        .thenComparingInt(Math::abs))
                .orElseThrow();
        return Collections.min(
                sites,
                Comparator.comparingInt(
                        site -> Math.abs(lineOf(site) - shift - call.caller().line())));
    }

    private static int lineOf(Expr.Invocation site) {
        return site instanceof Expr.Call call
                ? site.unit().span(call.nameStart, call.end).line()
                : site.span().line();
    }

    /** No code makes these, so they go by the name of their bean, and among several applications by the one that ran. */
    private List<Span> provided(RecordedPlace place) {
        String bean = place.origin().bean();
        Optional<BuildModule> application =
                code.declaring(place.origin().main()).map(PoolMatcher::moduleOf);
        List<Pool> named = provided.stream()
                .filter(pool -> {
                    ContainerOrigin origin = pool.containerOrigin().orElseThrow();
                    return bean.isEmpty()
                            ? place.threadName().equals(origin.name() + "-")
                            : origin.owner().equals("bean " + bean);
                })
                .filter(pool -> application
                        .map(module -> module.equals(moduleOf(pool.site()))
                                || module.runsWith()
                                        .contains(moduleOf(pool.site()).folder()))
                        .orElse(true))
                .toList();
        List<Span> sites =
                named.stream().map(pool -> pool.site().span()).distinct().toList();
        return sites.size() == 1 ? sites : List.of();
    }

    private static BuildModule moduleOf(Node code) {
        return code.unit().source.file().module();
    }
}
