package dev.safepool.lint.rules;

import dev.safepool.lint.model.Pool;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule about how a pool is made.
 *
 * <p>A pool is judged with all that its outermost caller knows. The finding then moves inwards, to the first place in
 * the chain of factories from which the same fault can be seen: that is where the offending argument is written.
 */
abstract class CreationRule extends PoolRule {
    private static final int MAX_CALLERS_SHOWN = 20;

    /** Returns a violation at {@code pool.site()}, or null. */
    abstract @Nullable Violation inspect(Pool pool, Context context);

    /** Takes into account what only the outermost view can tell, wherever the violation has come to stand. */
    Violation weigh(Violation violation, Pool outermost) {
        return violation;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Violation asWritten = pool.containerOrigin().isPresent() ? null : judge(pool, context);
        for (Pool variant : pool.variants()) {
            Violation violation = variant.isAsWritten() ? asWritten : judge(variant, context);
            if (violation != null) {
                findings.add(new ConfiguredFault(id(), variant, context).state(violation, asWritten));
            }
        }
    }

    private @Nullable Violation judge(Pool pool, Context context) {
        Violation known = inspect(pool, context);
        for (Pool view : known == null ? List.<Pool>of() : pool.chain()) {
            Violation violation = view == pool ? known : inspect(view, context);
            if (known != null && violation != null && violation.hasSameCause(known)) {
                if (pool.holder() != view.holder()) {
                    violation.madeFor(pool.holder());
                }
                return withContext(weigh(violation.graded(known.severity(id())), pool), view);
            }
        }
        return null;
    }

    private static Violation withContext(Violation violation, Pool view) {
        violation.related(view.creation().node(), "the pool is made here");
        view.outermost().soFar().stream()
                .map(Pool::holder)
                .filter(holder -> view.holder() != holder)
                .limit(MAX_CALLERS_SHOWN)
                .forEach(holder -> violation.related(holder, "called from here"));
        return violation;
    }
}
