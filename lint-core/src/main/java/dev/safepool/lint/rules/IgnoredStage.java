package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.FailureEscape;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.StageChain;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The part of {@link IgnoredFuture} that judges {@code runAsync} and {@code supplyAsync}, and the chains that follow them. */
final class IgnoredStage {
    private IgnoredStage() {}

    static void check(Expr.Invocation start, Rule.Context context, Findings findings) {
        Model model = context.model();
        if (!(start instanceof Expr.Call)
                || !model.roles().is(start, TaskRole.BEGINS_CHAIN)
                || model.resolver().callee(start).method() != null) {
            return;
        }
        StageChain chain = new StageChain(model);
        Submission stage = Objects.requireNonNull(Submission.at(model, Value.of(start)));
        if (chain.losesFailure(stage.value())) {
            stage.forEachCaller()
                    .flatMap(concrete -> Search.complete(
                            complain(chain, concrete, null).stream().toList()))
                    .first()
                    .ifPresent(findings::add);
        } else if (mayBeReturned(model, start)) {
            stage.forEachTaker().forEach(taken -> {
                if (taken.outermostCall() instanceof Expr.Call caller
                        && chain.losesFailure(taken.value())
                        && !model.values().reached(taken.value()).is(0)) {
                    complain(chain, taken, caller).ifPresent(findings::add);
                }
            });
        }
    }

    /** Tells without following the future. */
    static boolean mayBeReturned(Model model, Expr.Invocation submission) {
        TypeNames types = model.resolver().types();
        Type result = submission.routine() instanceof Method helper
                ? types.resolve(helper.signature.result(), helper)
                : Type.UNKNOWN;
        return types.isA(result, Types.FUTURE)
                || types.isA(result, Types.COMPLETION_STAGE)
                || submission.parent() instanceof Stmt.Return;
    }

    /** A later stage counts only if it is seen to be able to fail. */
    private static Optional<Violation> complain(StageChain chain, Submission first, Expr.@Nullable Invocation caller) {
        for (Map.Entry<Expr.Invocation, Task> stage : chain.stagesFrom(first).entrySet()) {
            FailureEscape escape = stage.getValue().failureEscape();
            if (stage.getKey() == first.call()
                    ? escape.level() != FailureEscape.Level.GUARDED
                    : escape.level() == FailureEscape.Level.EXPOSED) {
                Expr.Invocation place = caller != null ? caller : first.call();
                Node cause = escape.cause();
                return Optional.of(Violation.at(
                                place,
                                "the future of this `" + place.name()
                                        + "` is dropped and no stage handles a failure, so if a task throws, nobody will know")
                        .failsBy(
                                "A CompletableFuture keeps the exception to itself, on any executor: the stages after it are skipped, and nothing is logged.")
                        .related(first.call(), "submitted here")
                        .related(cause == null || place.contains(cause) ? null : cause, "a failure here is lost")
                        .advise(
                                "end the chain with `whenComplete` or `exceptionally` and log the failure, or return the future",
                                ""));
            }
        }
        return Optional.empty();
    }
}
