package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.EndlessLoop;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;

/** Finds endless loops that keep their thread after their pool has been shut down. */
final class UnstoppableTask extends PoolRule {
    @Override
    public RuleId id() {
        return RuleId.UNSTOPPABLE_TASK;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();
        if (shutdowns(model, pool).isEmpty()) {
            return;
        }
        pool.usage().submissions().forEach(submission -> {
            for (EndlessLoop loop : EndlessLoop.in(model, submission.task())) {
                judge(model, pool, submission, loop)
                        .filter(violation -> pool.hasUserThreads() || isMadeAgain(model, pool))
                        .ifPresent(violation ->
                                findings.add(violation.related(submission.call(), "the task is submitted here")));
            }
        });
    }

    private static Search<Use> shutdowns(Model model, Pool pool) {
        Search<Use> byUnseenHelpers = pool.usage()
                .uses()
                .ofKind(Use.Kind.PASSED)
                .filter(use -> model.roles().is(use.node(), PoolRole.SEEMS_TO_STOP_ARGUMENT));
        return Search.concat(List.of(pool.usage().shutdowns(), byUnseenHelpers));
    }

    /** A daemon's loop is a leak only where the program goes on, and makes another. */
    private static boolean isMadeAgain(Model model, Pool pool) {
        TypeDecl owner = pool.holder().enclosingType().named();
        return pool.usage().fields().none(Variable::isStatic)
                && !model.resolver().references().creations(Type.of(owner)).isEmpty()
                && !Loads.of(model).runsOnce(pool.holder());
    }

    private static Optional<Violation> judge(Model model, Pool pool, Submission submission, EndlessLoop loop) {
        Search<Use> shutdowns = shutdowns(model, pool);
        Optional<Use> interrupting = shutdowns.first(use -> interrupts(model, pool, use));
        Node shutdown = interrupting.or(shutdowns::first).orElseThrow().outermostCall();
        String owner = Phrases.pool(pool.heldView());
        boolean sleeps = loop.sleepsPastItsFlag();
        Optional<Node> deaf = sleeps ? Optional.empty() : loop.ignoresInterrupt();
        if (deaf.isPresent()) {
            boolean swallows = deaf.get() != loop.loop();
            return Optional.of(Violation.at(
                            loop.loop(),
                            "this loop " + (swallows ? "goes on after an interrupt" : "never looks for an interrupt")
                                    + ", so no shutdown of " + owner + " can end it")
                    .failsBy((swallows
                                    ? "The loop catches the interrupt that shutdownNow sends, and goes round again."
                                    : "An interrupt only sets a flag, which this loop never reads.")
                            + " The pool never terminates, and its thread keeps running after its owner has stopped.")
                    .related(deaf.get(), "the interrupt is swallowed here")
                    .related(shutdown, "the pool is shut down here")
                    .advise(
                            (swallows
                                            ? "leave the loop when its thread is interrupted"
                                            : "loop only while `!Thread.currentThread().isInterrupted()`")
                                    + (interrupting.isPresent() ? "" : ", and stop the pool with `shutdownNow`"),
                            ""));
        } else if (interrupting.isPresent() || mayBeInterruptedOtherwise(model, pool, submission, loop)) {
            return Optional.empty();
        }
        return Optional.of(Violation.at(
                        loop.loop(),
                        (sleeps
                                        ? "this loop waits for an element before it reads its flag again, so only an interrupt wakes it"
                                        : "only an interrupt ends this loop")
                                + ", and the shutdown of " + owner + " sends none")
                .failsBy(
                        "A plain shutdown lets running tasks finish, and this one never does. The pool never terminates, and its thread outlives its owner.")
                .related(shutdown, "this does not interrupt running tasks")
                .advise("stop the pool with `shutdownNow`, or cancel the task's future with an interrupt", ""));
    }

    /** Spring's executors interrupt unless they are told to wait, and so do Guava's helper and a subclass's own methods. */
    private static boolean interrupts(Model model, Pool pool, Use shutdown) {
        Roles roles = model.roles();
        return pool.kind().isSpring()
                || shutdown.kind() == Use.Kind.PASSED
                || roles.fits(shutdown.node(), PoolRole.INTERRUPTS_TASKS)
                || (shutdown.kind() == Use.Kind.CALLED && !roles.fits(shutdown.node(), PoolRole.SHUTS_DOWN))
                || pool.overrides(PoolRole.SHUTS_DOWN);
    }

    private static boolean mayBeInterruptedOtherwise(Model model, Pool pool, Submission submission, EndlessLoop loop) {
        Roles roles = model.roles();
        return submission
                        .futureUses()
                        .any(use -> roles.fits(use.node(), TaskRole.CANCELS) || use.kind() == Use.Kind.HANDED_OUT)
                || submission.kind() == Submission.Kind.BATCH
                || loop.loop().routine().own(Expr.Call.class).stream()
                        .anyMatch(call -> call.parent() instanceof Expr.Assign && roles.is(call, ThreadRole.CURRENT))
                || pool.usage().escapes();
    }
}
