package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Expr;
import java.util.function.Consumer;

/** Finds pools that each call makes anew and leaves running. */
final class LeakedPool implements Rule {

    @Override
    public RuleId id() {
        return RuleId.LEAKED_POOL;
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        for (Pool pool : context.model().pools()) {
            if (!pool.isLeaked()) {
                continue;
            }
            Expr.Invocation holder = pool.holder();
            boolean fromHelper =
                    holder instanceof Expr.Call && holder != pool.creation().node();
            String subject = fromHelper
                    ? "`" + holder.name() + "()` makes a new pool on each call, and this one"
                    : Phrases.pool(pool.heldView()) + " is made on each call and";
            String variable = Phrases.variable(pool);
            findings.accept(Violation.at(holder, subject + " is never shut down, so its threads pile up")
                    .related(pool.creation().node(), "the pool is made here")
                    .advise(
                            "share one pool in a field, or shut this one down when its work is done",
                            "try {\n    // use " + variable + "\n} finally {\n    " + variable + ".shutdown();\n}"));
        }
    }
}
