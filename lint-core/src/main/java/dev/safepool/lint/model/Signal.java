package dev.safepool.lint.model;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A latch, semaphore or hand-made future that something waits for without a time-out.
 *
 * @param signals the calls that can end the wait
 * @param waits those of the waits that have no time-out
 * @param holders the variables that it is in
 */
public record Signal(
        Kind kind,
        Expr.Invocation creation,
        List<Expr.Invocation> signals,
        List<Expr.Invocation> waits,
        Set<Node> holders) {
    public enum Kind {
        LATCH(Types.LATCH),
        PERMIT(Types.SEMAPHORE),
        FUTURE(Types.COMPLETABLE_FUTURE);

        private final String type;

        Kind(String type) {
            this.type = type;
        }

        public List<Expr.Invocation> creations(Model model) {
            return model.creations(type);
        }
    }

    /** Empty if nothing signals it, or nothing is seen to wait for it without a time-out, or a future is no task's. */
    public static Optional<Signal> madeBy(Model model, Kind kind, Expr.Invocation creation) {
        Roles roles = model.roles();
        Value made = Value.of(creation);
        if (kind == Kind.FUTURE && isCompletedOutsideTasks(model, made)) {
            return Optional.empty();
        }
        Uses uses = model.signalTracker.followToAllCallers(made);
        List<Expr.Invocation> signals = signalsAmong(roles, uses);
        if (signals.isEmpty()) {
            return Optional.empty();
        }
        Search<Use> onward = (kind == Kind.FUTURE ? model.futureTracker.followToAllCallers(made) : uses).all();
        List<Expr.Invocation> waits = calls(onward.filter(use -> waitsForEver(roles, use)));
        if (waits.isEmpty()
                || onward.any(use ->
                        roles.fits(use.node(), TaskRole.LIMITS_WAIT) && !roles.fits(use.node(), TaskRole.TESTS_DONE))) {
            return Optional.empty();
        }
        return Optional.of(new Signal(
                kind,
                creation,
                signals,
                waits,
                Set.copyOf(uses.ofKind(Use.Kind.STORED).map(Use::node).all())));
    }

    /** Tells without following it out to all who get it, which may be much of the project. */
    private static boolean isCompletedOutsideTasks(Model model, Value future) {
        List<Expr.Invocation> signals = signalsAmong(model.roles(), model.signalTracker.follow(future));
        return !signals.isEmpty()
                && signals.stream()
                        .allMatch(signal -> TaskPath.to(model, signal).isEmpty());
    }

    private static List<Expr.Invocation> signalsAmong(Roles roles, Uses uses) {
        return calls(uses.ofKind(Use.Kind.CALLED)
                .filter(use -> Stream.of(TaskRole.SIGNALS, TaskRole.FAILS_FUTURE, TaskRole.RETURNS_PERMIT)
                        .anyMatch(role -> roles.fits(use.node(), role))));
    }

    private static boolean waitsForEver(Roles roles, Use use) {
        if (!(use.node() instanceof Expr.Invocation call)) {
            return false;
        } else if (use.kind() == Use.Kind.PASSED) {
            return call.arguments.size() == 1 && roles.is(call, EffectRole.BLOCKS);
        }
        return use.kind() == Use.Kind.CALLED
                && (roles.fits(call, TaskRole.TAKES_PERMIT)
                        || (call.arguments.isEmpty() && roles.fits(call, TaskRole.AWAITS_SIGNAL)));
    }

    private static List<Expr.Invocation> calls(Search<Use> uses) {
        return uses.map(use -> (Expr.Invocation) use.node()).distinct().all();
    }
}
