package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Exposure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.StageChain;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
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
        Value here = new Value(start, Frame.NONE);
        if (chain.losesFailure(here)) {
            Objects.requireNonNull(Submission.at(model, here))
                    .forEachCaller()
                    .flatMap(stage -> Search.complete(
                            complain(chain, stage, null).stream().toList()))
                    .first()
                    .ifPresent(findings::add);
        } else if (start.routine() instanceof Method helper && returnsFutureOnly(model, helper, start)) {
            for (Expr.Invocation caller : model.calls().callers(helper)) {
                Value called = new Value(start, Frame.NONE.enter(caller, helper));
                if (caller instanceof Expr.Call
                        && chain.losesFailure(called)
                        && !model.values().reached(called).is(0)) {
                    complain(chain, Objects.requireNonNull(Submission.at(model, called)), caller)
                            .ifPresent(findings::add);
                }
            }
        }
    }

    private static boolean returnsFutureOnly(Model model, Method helper, Expr.Invocation start) {
        return model.resolver()
                        .types()
                        .isA(
                                model.resolver().types().resolve(helper.signature.result(), helper),
                                Types.COMPLETION_STAGE)
                && !model.roles().isAnnotated(helper, AnnotationRole.MAY_IGNORE_RESULT)
                && Functions.results(helper).stream().anyMatch(result -> result.contains(start));
    }

    /** A later stage counts only if it is seen to be able to fail. */
    private static Optional<Violation> complain(StageChain chain, Submission first, Expr.@Nullable Invocation caller) {
        for (Map.Entry<Expr.Invocation, Task> stage : chain.stagesFrom(first).entrySet()) {
            Exposure exposure = stage.getValue().exposure();
            if (stage.getKey() == first.call()
                    ? exposure.level() != Exposure.Level.GUARDED
                    : exposure.level() == Exposure.Level.EXPOSED) {
                Expr.Invocation place = caller != null ? caller : first.call();
                Node cause = exposure.cause();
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
