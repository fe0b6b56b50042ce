package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Signal;
import dev.safepool.lint.model.SignalSkips;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;

/** Finds tasks that can end without the signal that someone waits for. */
final class SkippedSignal implements Rule {
    @Override
    public RuleId id() {
        return RuleId.SKIPPED_SIGNAL;
    }

    @Override
    public void check(Context context, Findings findings) {
        Model model = context.model();
        for (Signal.Kind kind : Signal.Kind.values()) {
            for (Expr.Invocation creation : kind.creations(model)) {
                findings.examine(
                        creation,
                        () -> Signal.madeBy(model, kind, creation)
                                .ifPresent(signal -> new SignalSkips(model, signal)
                                        .find()
                                        .forEach(skip -> findings.add(complain(signal, skip)))));
            }
        }
    }

    private static Violation complain(Signal signal, SignalSkips.Skip skip) {
        boolean returns = skip.cause() instanceof Stmt.Return;
        String when = returns
                ? "the task returns early"
                : skip.cause() instanceof Stmt.Throw
                        ? "the task throws"
                        : skip.cause() == skip.path().start()
                                ? "the pool refuses the task"
                                : Phrases.quote(skip.cause()) + " throws";
        Expr.Invocation wait = signal.waits().get(0);
        String outcome =
                signal.kind() == Signal.Kind.PERMIT ? "the permit is lost" : Phrases.quote(wait) + " waits for ever";
        Violation violation = Violation.at(
                        skip.step(), "if " + when + ", " + Phrases.quote(skip.step()) + " is skipped, and " + outcome)
                .related(skip.cause(), returns ? "returns here" : "a failure here skips it")
                .related(
                        wait,
                        signal.kind() == Signal.Kind.PERMIT
                                ? "a permit is needed here"
                                : "waits here, without a time-out")
                .related(skip.path().start(), "the task is started here");
        return switch (signal.kind()) {
            case LATCH ->
                violation
                        .failsBy(
                                "One task that ends without counting down leaves the latch above zero, and the thread that awaits it never wakes.")
                        .advise("count down in a finally block around the whole task", inFinally(signal, skip.step()));
            case PERMIT ->
                skip.cause() == skip.path().start()
                        ? violation
                                .failsBy("A refused task never runs, so each refusal costs a permit for good.")
                                .advise(
                                        "catch RejectedExecutionException around the submission, and release the permit there",
                                        "")
                        : violation
                                .failsBy(
                                        "Each task that ends this way keeps its permit. Once all are gone, no caller gets one again.")
                                .advise(
                                        "release the permit in a finally block around the whole task",
                                        inFinally(signal, skip.step()));
            case FUTURE ->
                violation
                        .failsBy(
                                "Nothing else completes the future, so the thread that waits for it gets neither a result nor the failure.")
                        .advise(
                                "let `supplyAsync` make the future, or complete it on every path, with `completeExceptionally` for any failure",
                                "");
        };
    }

    /** Only a call without arguments is sure to compile outside the block that it stands in. */
    private static String inFinally(Signal signal, Node step) {
        return step instanceof Expr.Call call
                        && signal.signals().contains(call)
                        && call.arguments.isEmpty()
                        && call.parent() instanceof Stmt.Eval
                ? Phrases.inFinally(Phrases.code(call))
                : "";
    }
}
