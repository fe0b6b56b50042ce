package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;

/** Finds periodic tasks that go on after the object that scheduled them has ended. */
final class UncancelledPeriodicTask extends PeriodicTaskRule {
    @Override
    public RuleId id() {
        return RuleId.UNCANCELLED_PERIODIC_TASK;
    }

    @Override
    void check(Submission submission, Context context, Findings findings) {
        submission
                .forEachCaller()
                .forEach(concrete -> check(context.model(), concrete).ifPresent(findings::add));
    }

    private static Optional<Violation> check(Model model, Submission submission) {
        Node place = submission.frame().outermostCall(submission.call());
        TypeDecl owner = place.enclosingType();
        Optional<Method> stop = model.lifetimes().stopMethods(owner).stream()
                .filter(method -> !method.modifiers().isStatic())
                .findFirst();
        boolean isStatic = place.routine() instanceof Declaration routine
                && routine.modifiers().isStatic();
        if (isForOneWait(model, submission)
                && !mayBeCancelled(model, submission)
                && schedulerOutlives(model, submission, owner)) {
            return Optional.of(Violation.at(
                            place,
                            "each call starts this periodic task for one wait, and nothing cancels it when that is over")
                    .failsBy(
                            "The tasks of all earlier calls go on running, and take up more and more of the scheduler.")
                    .advise("keep the ScheduledFuture, and cancel it in a finally block after the wait", ""));
        } else if (stop.isEmpty()
                || isStatic
                || mayBeCancelled(model, submission)
                || !schedulerOutlives(model, submission, owner)
                || Loads.of(model).isSingleton(owner)) {
            return Optional.empty();
        }
        String name = owner.named().name();
        return Optional.of(Violation.at(
                        place,
                        "nothing cancels this periodic task, and its scheduler outlives each " + name
                                + ", so it goes on after " + Phrases.method(stop.get()))
                .related(stop.get(), "this stop method does not cancel it")
                .related(submission.call(), "scheduled here")
                .advise("keep the ScheduledFuture in a field, and cancel it in " + Phrases.method(stop.get()), ""));
    }

    /** The task is given a latch that its own method makes, and then waits for. */
    private static boolean isForOneWait(Model model, Submission submission) {
        Expr.Invocation call = submission.call();
        return call.routine().own(Expr.Call.class).stream()
                        .filter(wait -> wait.start > call.end && model.roles().is(wait, TaskRole.AWAITS_SIGNAL))
                        .map(wait -> model.resolver().variable(wait.target()))
                        .anyMatch(latch -> latch != null
                                && !latch.isField()
                                && model.resolver().references().uses(latch).stream()
                                        .anyMatch(call::contains))
                && !Loads.of(model).runsOnce(call);
    }

    private static boolean mayBeCancelled(Model model, Submission submission) {
        return submission.futureUses().any(use -> switch (use.kind()) {
            case CALLED -> model.roles().fits(use.node(), TaskRole.CANCELS);
            case ESCAPED, HANDED_OUT, PASSED -> true;
            default -> false;
        });
    }

    /** It does if it lasts as long as the process, or is lent by unseen code, and the owner does not stop it. */
    private static boolean schedulerOutlives(Model model, Submission submission, TypeDecl owner) {
        Value scheduler = submission.executor();
        Search<Pool> pools = model.poolsOf(submission.call()).filter(submission::mayGoTo);
        if (!pools.isEmpty()) {
            return pools.every(pool -> Loads.of(model).runsOnce(pool.holder())
                    && pool.usage()
                            .keptIn()
                            .filter(kept -> kept.node().enclosingType() == owner
                                    && owner.contains(pool.holder())
                                    && !((Variable) kept.node()).isStatic())
                            .isEmpty()
                    && pool.usage().shutdowns().none(shutdown -> isByObjectOf(owner, shutdown.outermostCall())));
        }
        List<Value> origins = scheduler == null ? List.of() : model.values().origins(scheduler);
        return !origins.isEmpty()
                && origins.stream()
                        .allMatch(origin -> origin.node() instanceof Variable
                                && model.callsOn(origin)
                                        .none(call -> model.roles().fits(call, PoolRole.SHUTS_DOWN)));
    }

    private static boolean isByObjectOf(TypeDecl owner, Node code) {
        return code.enclosingType() == owner
                && !(code.routine() instanceof Method method
                        && method.modifiers().isStatic());
    }
}
