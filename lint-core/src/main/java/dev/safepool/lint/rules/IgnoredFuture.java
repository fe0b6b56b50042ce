package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Reach;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Annotations;
import dev.safepool.lint.library.TaskApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Exposure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds submitted tasks whose failure goes into a future that nobody keeps. */
final class IgnoredFuture implements Rule {

    @Override
    public RuleId id() {
        return RuleId.IGNORED_FUTURE;
    }

    @Override
    public Set<String> methodsOfInterest() {
        return TaskApi.SUBMIT.methods();
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (String method : methodsOfInterest()) {
            for (Expr.Invocation call : model.resolver().references().callsNamed(method)) {
                if (isReturned(call) || Functions.resultIsDropped(call)) {
                    check(model, call, findings);
                }
            }
        }
    }

    private static boolean isReturned(Expr.Invocation call) {
        return call.parent() instanceof Stmt.Return && call.routine() instanceof Method;
    }

    private static void check(Model model, Expr.Invocation submit, Consumer<Violation> findings) {
        if (!model.resolver().is(submit, TaskApi.SUBMIT) || reportsFailures(model, submit)) {
            return;
        } else if (!isReturned(submit)) {
            complain(model, submit, new Value(submit, Frame.NONE)).ifPresent(findings);
            return;
        }
        Method helper = (Method) submit.routine();
        for (Expr.Invocation caller : Annotations.mayIgnoreResult(helper)
                ? List.<Expr.Invocation>of()
                : model.resolver().references().callers(helper)) {
            if (Functions.resultIsDropped(caller) && !model.resolver().is(caller, TaskApi.SUBMIT)) {
                complain(model, caller, new Value(submit, Frame.NONE.enter(caller, helper)))
                        .ifPresent(findings);
            }
        }
    }

    private static boolean reportsFailures(Model model, Expr.Invocation call) {
        Callee callee = model.resolver().callee(call);
        Method declared = callee.method();
        List<Pool> pools = model.poolsOf(call);
        return (declared != null && Annotations.mayIgnoreResult(declared))
                || model.resolver().types().isA(callee.owner(), Types.SAFE_POOL)
                || readsFutures(model, callee.owner().declaration())
                || (!pools.isEmpty()
                        && pools.stream()
                                .allMatch(pool -> pool.kind().isSafePool() || readsFutures(model, pool.subclass())));
    }

    /** For a submitted task, {@code afterExecute} is given no failure, and has to ask the future. */
    private static boolean readsFutures(Model model, @Nullable TypeDecl subclass) {
        List<Method> hooks = subclass == null ? List.of() : model.resolver().methods(Type.of(subclass), "afterExecute");
        return Reach.of(model.values(), hooks.stream().map(Frame::of).toList(), 2).stream()
                .anyMatch(step -> model.resolver().is(step.node(), TaskApi.SIGNAL_WAITS));
    }

    private static Optional<Violation> complain(Model model, Expr.Invocation call, Value submit) {
        Submission submission = Objects.requireNonNull(Submission.at(model, submit));
        for (Submission concrete : call == submit.node() ? submission.forEachCaller() : List.of(submission)) {
            Exposure exposure =
                    concrete.task().isFuture() ? null : concrete.task().exposure();
            if (exposure != null && exposure.level() != Exposure.Level.GUARDED) {
                Node cause = exposure.cause();
                return Optional.of(Violation.at(
                                call, "the future of this task is dropped, so if the task throws, nobody will know")
                        .related(submit.node(), "submitted here")
                        .related(cause == null || call.contains(cause) ? null : cause, "a failure here is lost")
                        .advise(
                                "check the future, use `execute`, or catch and log inside the task",
                                Phrases.guardedTask(
                                        Phrases.receiver(submission.call()) + "."
                                                + submit.node().name(),
                                        "")));
            }
        }
        return Optional.empty();
    }
}
