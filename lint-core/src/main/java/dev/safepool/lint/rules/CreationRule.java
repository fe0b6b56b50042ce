package dev.safepool.lint.rules;

import dev.safepool.lint.model.Pool;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A rule about how a pool is made.
 *
 * <p>A pool is judged with all that its outermost caller knows. The finding then moves inwards, to the first place in
 * the chain of factories from which the same fault can be seen: that is where the offending argument is written.
 */
abstract class CreationRule implements Rule {
    private static final int MAX_CALLERS_SHOWN = 20;

    /** Returns a violation at {@code pool.site()}, or null. */
    abstract @Nullable Violation inspect(Pool pool, Context context);

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        for (Pool pool : context.model().pools()) {
            Violation known = inspect(pool, context);
            if (known == null) {
                continue;
            }
            for (Pool view : pool.chain()) {
                Violation violation = view == pool ? known : inspect(view, context);
                if (violation != null && violation.hasSameCause(known)) {
                    if (pool.holder() != view.holder()) {
                        violation.madeFor(pool.holder());
                    }
                    findings.accept(withContext(violation.graded(known.severity(id())), view));
                    break;
                }
            }
        }
    }

    private static Violation withContext(Violation violation, Pool view) {
        violation.related(view.creation().node(), "the pool is made here");
        view.outermost().stream()
                .map(Pool::holder)
                .filter(holder -> view.holder() != holder)
                .limit(MAX_CALLERS_SHOWN)
                .forEach(holder -> violation.related(holder, "called from here"));
        return violation;
    }
}
