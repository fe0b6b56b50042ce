package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.search.Search;

/** A pool that only lends its threads to event loops. Each keeps one for good, so the limit has to cover them all. */
final class EventLoops {
    private EventLoops() {}

    static boolean areAllItRuns(Model model, Pool pool) {
        return pool.outermost()
                .every(outer -> Loads.on(outer).isFixed()
                        && outer.usage().submissions().isEmpty()
                        && !groups(model, outer).isEmpty());
    }

    /** Whether the pool serves one group, whose size is not seen to be above the limit. */
    static boolean fit(Model model, Pool outer, int limit) {
        return areAllItRuns(model, outer)
                && groups(model, outer).all().size() == 1
                && groups(model, outer)
                        .every(group -> Expressions.argumentsOf(group.node()).stream()
                                .filter(argument ->
                                        model.resolver().typeOf(argument).isNumber())
                                .noneMatch(size -> model.values()
                                                .number(new Value(size, group.frame()))
                                                .apply(">", Quantity.of(limit))
                                                .firstCpusWhereTrue()
                                        > 0));
    }

    /** The code for a pool's new thread limit. Netty starts two loops for each CPU, unless it is told a number. */
    static String threadLimit(Model model, Pool pool, FixBounds limits, TypeSpeller types) {
        String limit = Literals.of(limits.maxThreads());
        return areAllItRuns(model, pool) ? Literals.max(limit, "2 * " + Literals.processors(types), types) : limit;
    }

    private static Search<Use> groups(Model model, Pool outer) {
        return outer.usage()
                .uses()
                .ofKind(Use.Kind.PASSED)
                .filter(use -> model.roles().is(use.node(), PoolRole.RUNS_EVENT_LOOPS));
    }
}
