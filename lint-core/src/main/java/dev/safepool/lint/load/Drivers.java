package dev.safepool.lint.load;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds what repeats some code without end: an entry point, a timer or a loop that is sure to lead to it. */
final class Drivers {
    /** @param isData whether it only goes through what lies in memory */
    record Driver(Node code, String words, boolean isData) {}

    private final Model model;
    private final Roles roles;
    private final TripCounts trips;
    private final @Nullable Life life;

    Drivers(Model model, @Nullable Life life) {
        this.model = model;
        this.roles = model.roles();
        this.life = life;
        this.trips = new TripCounts(model, life == null ? null : life.pool());
    }

    /**
     * An entry point tells a reader more than a loop does. Evidence from far off would convince nobody, so the search is
     * short, and finding nothing proves nothing.
     *
     * @param isUnbounded must hold for each step from the code to its driver
     */
    Optional<Driver> lead(List<Value> code, Predicate<Value> isUnbounded) {
        Walk leadUp = model.calls().surelyTo(code, (call, callee) -> life == null || life.mayBeReachedBy(call, callee));
        return nearest(leadUp, this::entryPoint, isUnbounded)
                .or(() -> nearest(leadUp, step -> loopAround(step).filter(loop -> !loop.isData()), isUnbounded))
                .or(() -> nearest(leadUp, this::loopAround, isUnbounded));
    }

    boolean leadsFromRequest(List<Value> code) {
        return nearest(
                        model.calls().surelyTo(code, (call, callee) -> true),
                        step -> entryPoint(step)
                                .filter(any -> model.lifetimes()
                                        .servesRequests(step.node().routine())),
                        any -> true)
                .isPresent();
    }

    private static Optional<Driver> nearest(
            Walk leadUp, Function<Value, Optional<Driver>> driverAt, Predicate<Value> isUnbounded) {
        Search<Optional<Value>> found = Search.answer(() -> leadUp.nearest(step ->
                driverAt.apply(step).isPresent() && leadUp.wayTo(step).stream().allMatch(isUnbounded)));
        return found.cut().filter(cut -> cut.limit() == Limit.EVIDENCE).isPresent()
                ? Optional.empty()
                : found.all().get(0).flatMap(driverAt);
    }

    private Optional<Driver> entryPoint(Value step) {
        Node code = step.node();
        Node routine = code.routine();
        Node function = routine instanceof Method && routine.enclosingType().isAnonymous()
                ? routine.enclosingType().parent()
                : routine;
        if (function instanceof Expr && roles.is(function.parent(), TaskRole.SCHEDULES_PERIODIC)) {
            return Optional.of(new Driver(code, "a periodic task in " + where(code) + ", on a timer", false));
        }
        return routine instanceof Method method
                ? model.lifetimes()
                        .trigger(method)
                        .map(trigger -> new Driver(code, where(code) + ", " + trigger, false))
                : Optional.empty();
    }

    private Optional<Driver> loopAround(Value step) {
        Node code = step.node();
        Node birth = life != null && life.beginsBefore(code) ? life.pool().holder() : null;
        Bound rounds = trips.around(step, birth);
        Node visit = code instanceof Expr.MethodRef
                ? code.parent()
                : code.routine() instanceof Expr.Lambda lambda && birth == null ? lambda.parent() : null;
        if (visit != null && roles.is(visit, ContainerRole.RUNS_AT_ONCE)) {
            rounds = rounds.times(trips.ofVisit(new Value(visit, step.frame())));
        }
        rounds = rounds.times(trips.ofBatch(step));
        if ((rounds.isFinite() && !rounds.growsWithData()) || isNeverCalled(code.routine())) {
            return Optional.empty();
        }
        String loop = rounds instanceof Bound.Open open && open.driver() instanceof Stmt.Loop
                ? "an open-ended loop"
                : "a loop over data";
        return Optional.of(new Driver(code, loop + " in " + where(code), rounds.isFinite()));
    }

    /** A wrapper has all the methods of an executor, whether or not anybody calls them. */
    private boolean isNeverCalled(Node routine) {
        return routine instanceof Method method
                && roles.is(method, TaskRole.SUBMITS_BATCH)
                && model.calls().callers(method).isEmpty();
    }

    static String where(Node code) {
        Method method = code instanceof Method itself ? itself : code.enclosing(Method.class);
        while (method != null && method.enclosingType().isAnonymous()) {
            method = method.enclosing(Method.class);
        }
        String type = code.enclosingType().named().name();
        return "`" + (method == null || method.isConstructorOrInitializer() ? type : type + "." + method.name()) + "`";
    }
}
