package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.function.Consumer;

/** Finds waits for the end of a pool that nothing brings to an end. */
final class AwaitWithoutShutdown implements Rule {

    @Override
    public RuleId id() {
        return RuleId.AWAIT_WITHOUT_SHUTDOWN;
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (Pool pool : model.pools()) {
            for (Use use : pool.usage().calls("awaitTermination", "isTerminated")) {
                if (use.node() instanceof Expr.Call wait && waits(wait) && isNeverShutDown(model, wait)) {
                    String outcome = wait.name().equals("isTerminated")
                            ? "this loop never ends"
                            : "this call always waits out its whole time-out";
                    findings.accept(Violation.at(
                                    wait, "nothing shuts down " + Phrases.pool(pool.heldView()) + ", so " + outcome)
                            .related(pool.holder(), "the pool is made here")
                            .advise(
                                    "shut the pool down before waiting for it",
                                    Phrases.receiver(wait) + ".shutdown();"));
                }
            }
        }
    }

    private static boolean waits(Expr.Call call) {
        if (!(call.enclosingLoop() instanceof Stmt.Loop loop) || call.name().equals("awaitTermination")) {
            return call.name().equals("awaitTermination");
        }
        Stmt.If exit = call.enclosing(Stmt.If.class);
        Expr condition = loop.condition;
        if (condition == null || condition instanceof Expr.Literal) {
            return exit != null && exit.condition.contains(call);
        }
        return condition.contains(call);
    }

    private static boolean isNeverShutDown(Model model, Expr.Call wait) {
        Expr target = wait.target();
        return target != null
                && model.values().origins(target, Frame.NONE).stream()
                        .noneMatch(origin -> origin.node() instanceof Variable)
                && model.poolsOf(wait).stream()
                        .noneMatch(pool ->
                                pool.usage().isShutDown() || pool.usage().escapes());
    }
}
