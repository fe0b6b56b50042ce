package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.TimeOuts;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;

/** Finds waits for the end of a pool that nothing brings to an end. */
final class AwaitWithoutShutdown extends PoolRule {
    @Override
    public RuleId id() {
        return RuleId.AWAIT_WITHOUT_SHUTDOWN;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();
        Search<Use> waits = Search.concat(List.of(
                pool.usage().calls(PoolRole.AWAITS_TERMINATION),
                pool.usage().calls(PoolRole.TESTS_TERMINATION).filter(use -> endsLoop(use.node()))));
        waits.forEach(use -> {
            if (use.node() instanceof Expr.Call wait && isNeverShutDown(model, wait)) {
                boolean isEndless =
                        model.roles().fits(wait, PoolRole.TESTS_TERMINATION) || TimeOuts.isEndless(model, use.value());
                String outcome = model.roles().fits(wait, PoolRole.TESTS_TERMINATION)
                        ? "this loop never ends"
                        : "this call always waits out its whole time-out";
                findings.add(Violation.at(
                                wait, "nothing shuts down " + Phrases.pool(pool.heldView()) + ", so " + outcome)
                        .failsBy(
                                "A pool terminates only after a shutdown, however early its tasks finish. "
                                        + (isEndless
                                                ? "This thread hangs."
                                                : "Every call stalls for the full time-out and returns false, and the pool's threads live on."))
                        .related(pool.holder(), "the pool is made here")
                        .advise("shut the pool down before waiting for it", Phrases.receiver(wait) + ".shutdown();"));
            }
        });
    }

    private static boolean endsLoop(Node test) {
        if (!(test.enclosingLoop() instanceof Stmt.Loop loop)) {
            return false;
        }
        Stmt.If exit = test.enclosing(Stmt.If.class);
        Expr condition = loop.condition;
        if (condition == null || condition instanceof Expr.Literal) {
            return exit != null && exit.condition.contains(test);
        }
        return condition.contains(test);
    }

    private static boolean isNeverShutDown(Model model, Expr.Call wait) {
        Expr target = wait.target();
        return target != null
                && model.poolsOf(wait)
                        .none(pool -> pool.usage().isShutDown() || pool.usage().escapes())
                && model.values().origins(target, Frame.NONE).stream()
                        .noneMatch(origin -> origin.node() instanceof Variable);
    }
}
