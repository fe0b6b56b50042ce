package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Replaces a handler that drops tasks in silence with one that drops the same tasks, and says so. */
final class LoudHandler {
    private static final String ADVICE =
            "report each dropped task, or choose Overload.reject(), block(...) or callerRuns()";
    private static final String FOR_JDK =
            "throw from the handler, as AbortPolicy does, or log each dropped task and cancel it if it is a Future";

    private final Model model;
    private final Hazards hazards;
    private final FixBounds limits;

    LoudHandler(Model model, Hazards hazards, FixBounds limits) {
        this.model = model;
        this.hazards = hazards;
        this.limits = limits;
    }

    Suggestion of(Pool pool) {
        PoolSettings settings = pool.settings();
        Value given = Objects.requireNonNull(settings.get(Setting.HANDLER));
        Node handler = Expressions.asWritten(model.resolver(), given);
        Optional<Hazard> hazard = blocker(handler, settings.rejection());
        if (hazard.isPresent()) {
            return hazard.get().forbid();
        } else if (settings.max().mayBeUnlimited() || settings.mayQueueWithoutBound()) {
            return new Hazard(
                            "the pool has no bound yet, and one would wake this handler",
                            handler,
                            "bound the pool, and " + ADVICE)
                    .forbid();
        } else if (handler.parent() != pool.site()) {
            return new Hazard("the handler is chosen elsewhere", handler, ADVICE).forbid();
        }
        SwapBlockers blockers = new SwapBlockers(model, pool, limits);
        if (blockers.ofAnyBound()
                .or(blockers::ofBuilder)
                .or(() -> hazards.ofBuilder(pool))
                .isPresent()) {
            return inPlace(pool.site(), handler, settings.rejection(), pool.name());
        }
        String check = "check that dropping tasks is acceptable; their futures are now cancelled";
        return new BuilderCall(model, pool, SafePoolDesigner.design(model, pool, limits, false), null, limits)
                .change("")
                .unsafe(ADVICE, check);
    }

    Suggestion of(Expr.Invocation setter, Rejection rejection, String poolName) {
        Expr handler = setter.arguments.get(0);
        return blocker(handler, rejection)
                .map(Hazard::forbid)
                .orElseGet(() -> inPlace(setter, handler, rejection, poolName));
    }

    private Suggestion inPlace(Expr.Invocation call, Node handler, Rejection rejection, String poolName) {
        TypeSpeller types = new TypeSpeller(model.resolver(), call);
        String code = BuilderCall.loudDiscard(types, rejection, poolName);
        String check = "check that dropping tasks is acceptable; one that has a future is now rejected";
        List<String> lines = new ArrayList<>(CodeLayout.comments(handler, List.of()));
        lines.add(code);
        String shown = Change.within(call, List.of(Change.replace(handler, code)), types)
                .shown();
        return new Change(shown, List.of(CodeLayout.replaceArgument(handler, lines)), types).unsafe(ADVICE, check);
    }

    private Optional<Hazard> blocker(Node handler, Rejection rejection) {
        boolean replaceable = rejection == Rejection.EMPTY
                ? handler instanceof Expr.Lambda || Expressions.isPure(handler)
                : rejection != Rejection.ONLY_LOGS && Expressions.isPure(handler);
        if (!replaceable) {
            return Hazard.at("replacing the handler would lose its own code", handler, FOR_JDK);
        }
        return limits.target() == Target.JDK
                ? Hazard.at("the JDK has no policy that drops a task and says so", handler, FOR_JDK)
                : Optional.empty();
    }
}
