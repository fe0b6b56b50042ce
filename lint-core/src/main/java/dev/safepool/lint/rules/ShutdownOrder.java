package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.TimeOuts;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;

/** Finds the steps of a shutdown that come too early: the wait, and the closing of what tasks use. */
final class ShutdownOrder extends PoolRule {
    @Override
    public RuleId id() {
        return RuleId.SHUTDOWN_ORDER;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(PoolRole.AWAITS_TERMINATION);
    }

    @Override
    public void check(Context context, Findings findings) {
        super.check(context, findings);
        Model model = context.model();
        for (Expr.Invocation wait : model.callsOf(PoolRole.AWAITS_TERMINATION)) {
            findings.examine(
                    wait,
                    () -> StopSequence.around(model, wait)
                            .forEach(sequence -> sequence.actions(action -> action.call() == wait)
                                    .forEach(action ->
                                            checkWait(model, sequence, action).ifPresent(findings::add))));
        }
    }

    private static Optional<Violation> checkWait(Model model, StopSequence sequence, StopSequence.Action wait) {
        List<StopSequence.Action> shutdowns = sequence.actions(PoolRole.SHUTS_DOWN).stream()
                .filter(shutdown -> sequence.shareReceiver(wait, shutdown))
                .toList();
        Optional<StopSequence.Action> later = shutdowns.stream()
                .filter(shutdown -> sequence.mayPrecede(wait.site(), shutdown.site()))
                .findFirst();
        if (later.isEmpty()
                || shutdowns.stream().anyMatch(shutdown -> shutdown.site().start <= wait.site().start)
                || !sequence.actions(PoolRole.TESTS_SHUTDOWN).stream().allMatch(test -> isNegatedOrLater(test, wait))) {
            return Optional.empty();
        }
        boolean isEndless = TimeOuts.isEndless(model, wait.step());
        // A wait that ends in shutdownNow, or has no limit, is right wherever other code has shut the pool down.
        if ((isEndless || model.roles().fits(later.get().call(), PoolRole.INTERRUPTS_TASKS))
                && mayBeShutDownElsewhere(model, wait, shutdowns)) {
            return Optional.empty();
        }
        return Optional.of(Violation.at(
                        wait.site(),
                        "this waits for the pool to terminate before it is shut down, so it "
                                + (isEndless ? "never returns" : "always waits out its whole time-out"))
                .failsBy(
                        "A pool terminates only after a shutdown, however early its tasks finish. "
                                + (isEndless
                                        ? "The shutdown is never reached, and this thread hangs."
                                        : "Every call stalls for the full time-out, and then goes on without knowing whether the work is done."))
                .related(later.get().site(), "the shutdown comes only here")
                .advise(
                        "call `shutdown` first, and then wait",
                        wait.site() == wait.call() ? Phrases.receiver(wait.call()) + ".shutdown();" : ""));
    }

    private static boolean isNegatedOrLater(StopSequence.Action test, StopSequence.Action wait) {
        return new Guard(test.call().parent(), true).parts().contains(new Guard(test.call(), false))
                || test.site().start > wait.site().start;
    }

    private static boolean mayBeShutDownElsewhere(
            Model model, StopSequence.Action wait, List<StopSequence.Action> here) {
        Search<Pool> pools = model.poolsOf(wait.call());
        return pools.isEmpty()
                || pools.any(pool -> pool.usage().escapes()
                        || pool.usage()
                                .shutdowns()
                                .any(use -> here.stream().noneMatch(shutdown -> shutdown.call() == use.node())));
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        String name = Phrases.pool(pool.heldView());
        for (EarlyCloses.Close close : EarlyCloses.of(context.model(), pool)) {
            String resource = close.site() instanceof Variable variable
                    ? "`" + variable.name() + "`"
                    : Phrases.quote(close.resource());
            findings.add(Violation.at(
                            close.site(),
                            resource + " is closed "
                                    + (close.precedesShutdown()
                                            ? "before " + name + " stops"
                                            : "before " + name + " has drained")
                                    + ", and its tasks use it")
                    .failsBy((close.precedesShutdown()
                                    ? "The pool still runs tasks at this point."
                                    : "A shutdown does not wait: the running and queued tasks go on.")
                            + " Each one then meets a closed resource, and its work is lost.")
                    .related(close.use(), "a task uses it here")
                    .related(close.shutdown(), "the pool is shut down here")
                    .advise("shut the pool down, wait for it with `awaitTermination`, and only then close this", ""));
        }
    }
}
