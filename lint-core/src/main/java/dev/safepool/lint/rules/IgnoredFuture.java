package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.FailureEscape;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.StageChain;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds submitted tasks whose failure goes into a future that nobody keeps. */
final class IgnoredFuture extends CallRule {
    @Override
    public RuleId id() {
        return RuleId.IGNORED_FUTURE;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(TaskRole.SUBMITS, TaskRole.BEGINS_CHAIN);
    }

    @Override
    public void check(Context context, Findings findings) {
        super.check(context, findings);
        for (Submission async : context.spring().asyncCalls()) {
            Expr.Invocation call = async.call();
            findings.examine(call, () -> {
                if (Functions.resultIsDropped(context.model().resolver(), call)
                        && async.task().failureEscape().level() == FailureEscape.Level.EXPOSED) {
                    findings.add(Violation.at(
                                    call,
                                    "the future of this `@Async` call is dropped, so if the method throws, nobody will know")
                            .related(async.task().failureEscape().cause(), "a failure here is lost")
                            .advise(
                                    "check the future, or let the method return `void`, whose failures Spring logs",
                                    ""));
                }
            });
        }
    }

    @Override
    void check(Expr.Invocation submit, Context context, Findings findings) {
        Model model = context.model();
        Roles roles = model.roles();
        if (roles.fits(submit, TaskRole.BEGINS_CHAIN)) {
            IgnoredStage.check(submit, context, findings);
            return;
        }
        Submission submission = Submission.at(model, Value.of(submit));
        if (submission != null && isOnlyPolled(model, submission)) {
            complain(context, submit, submission.value(), "is only asked whether it is done")
                    .ifPresent(findings::add);
            return;
        } else if (submission == null
                || !(Functions.resultIsDropped(model.resolver(), submit) || IgnoredStage.mayBeReturned(model, submit))
                || !roles.is(submit, TaskRole.SUBMITS)) {
            return;
        }
        submission.forEachTaker().forEach(taken -> {
            Expr.Invocation call = (Expr.Invocation) taken.outermostCall();
            if (Functions.resultIsDropped(model.resolver(), call)
                    && (call == submit
                            || (!roles.is(call, TaskRole.SUBMITS)
                                    && new StageChain(model).losesFailure(taken.value())))) {
                complain(context, call, taken.value(), "is dropped").ifPresent(findings::add);
            }
        });
    }

    private static Optional<Violation> complain(Context context, Expr.Invocation call, Value submit, String fate) {
        Model model = context.model();
        Submission submission = Objects.requireNonNull(Submission.at(model, submit));
        return (call == submit.node() ? submission.forEachCaller() : Search.complete(List.of(submission)))
                .map(Submission::task)
                .first(task -> !task.isFuture() && task.failureEscape().level() != FailureEscape.Level.GUARDED)
                .filter(task -> !reportsFailures(model, submission.call()))
                .map(task -> {
                    Node cause = task.failureEscape().cause();
                    return Violation.at(
                                    call,
                                    "the future of this task " + fate + ", so if the task throws, nobody will know")
                            .failsBy(
                                    "submit stores the task's exception in the future, and not in any log. The task can fail on every call without a trace.")
                            .related(submit.node(), "submitted here")
                            .related(cause == null || call.contains(cause) ? null : cause, "a failure here is lost")
                            .suggest(() -> context.replacements().guarded(call));
                });
    }

    /** A task that has failed is done too. */
    private static boolean isOnlyPolled(Model model, Submission submission) {
        Roles roles = model.roles();
        Expr.Invocation submit = submission.call();
        Predicate<Use> polls = use -> use.kind() == Use.Kind.CALLED && roles.fits(use.node(), TaskRole.TESTS_DONE);
        return submit.routine().all(Expr.Invocation.class).stream()
                        .anyMatch(call -> roles.fits(call, TaskRole.TESTS_DONE))
                && roles.is(submit, TaskRole.SUBMITS)
                && submission.futureUses().any(polls)
                && submission
                        .futureUses()
                        .every(polls.or(use -> use.kind() == Use.Kind.CONTAINED
                                || (use.kind() == Use.Kind.STORED && !((Variable) use.node()).isField())));
    }

    private static boolean reportsFailures(Model model, Expr.Invocation call) {
        Callee callee = model.resolver().callee(call);
        Method declared = callee.method();
        Search<Pool> pools = model.poolsOf(call);
        return (declared != null && model.roles().isAnnotated(declared, AnnotationRole.MAY_IGNORE_RESULT))
                || model.resolver().types().isA(callee.owner(), Types.SAFE_POOL)
                || readsFutures(model, callee.owner().declaration())
                || (!pools.isEmpty()
                        && pools.every(pool -> pool.kind().isSafePool() || readsFutures(model, pool.subclass())));
    }

    /** For a submitted task, {@code afterExecute} is given no failure, and has to ask the future. */
    private static boolean readsFutures(Model model, @Nullable TypeDecl subclass) {
        List<Method> hooks =
                subclass == null ? List.of() : model.roles().declared(Type.of(subclass), PoolRole.FOLLOWS_TASK);
        return model.calls()
                .from(hooks.stream().map(Frame::of).toList())
                .nearest(step -> model.roles().is(step.node(), TaskRole.WAITS))
                .isPresent();
    }
}
