package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.observed.Observations;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Suggests what should take the place of flagged code. */
public final class Replacements {
    private final Model model;
    private final FixBounds limits;
    private final Observations observations;
    private final ThreadNameReaders nameReaders;
    private final SharedNames sharedNames;
    private final Hazards hazards;
    private final Alternatives alternatives;
    /** Several rules may flag one pool, and must then offer the same edit. */
    private final Map<Pool, Suggestion> bounded = new HashMap<>();

    public Replacements(Model model, FixBounds limits, Observations observations) {
        this.observations = observations;
        this.model = model;
        this.limits = limits;
        this.nameReaders = new ThreadNameReaders(model);
        this.sharedNames = new SharedNames(model.resolver());
        this.hazards = new Hazards(model, nameReaders);
        this.alternatives = new Alternatives(model.resolver(), limits);
    }

    /** For a pool whose queue or threads have no limit. */
    public Suggestion bounded(Pool pool) {
        return bounded.computeIfAbsent(
                pool,
                key -> sized(
                        pool,
                        bounds -> LibraryAdvice.of(pool, bounds)
                                .map(LibraryAdvice::bounded)
                                .orElseGet(() -> new Bounding(model, hazards, pool, bounds).suggestion())));
    }

    /** Gives the fix the bounds that recordings of the pool call for, or else the usual ones. */
    public Suggestion sized(Pool pool, Function<FixBounds, Suggestion> fix) {
        return observations
                .at(pool.site().span())
                .map(measured -> Sizing.of(measured, limits, fix))
                .orElseGet(() -> fix.apply(limits));
    }

    /** For a maximum that the pool never grows to. Where the queue can't be bounded, the sizes can still agree. */
    public Suggestion withReachableMaximum(Pool pool) {
        Suggestion whole = bounded(pool);
        PinnedMaximum maximum = new PinnedMaximum(model, pool);
        if (whole.grade() != Grade.MANUAL
                || pool.kind().isSpring()
                || pool.api().declared() != null
                || pool.library().isPresent()
                || !PinnedMaximum.isNeeded(pool)
                || maximum.hazard().isPresent()) {
            return whole;
        }
        TypeSpeller types = new TypeSpeller(model.resolver(), pool.site());
        return Change.within(pool.site(), List.of(maximum.edit(types)), types)
                .unsafe(
                        "lower the maximum to the threads that the pool uses today",
                        "check that it was not meant to use more threads");
    }

    /** For a pool whose threads have no names. */
    public Suggestion named(Pool pool) {
        return LibraryAdvice.of(pool, limits)
                .map(LibraryAdvice::named)
                .orElseGet(() -> new NamingEdit(model, nameReaders, sharedNames, pool).suggestion());
    }

    /** For a pool that drops tasks in silence. */
    public Suggestion loud(Pool pool) {
        return pool.library().isPresent() ? LibraryAdvice.LOUD : new LoudHandler(model, hazards, limits).of(pool);
    }

    /** For a call that gives a pool a handler that drops tasks in silence. */
    public Suggestion loud(Expr.Invocation setter, Rejection rejection, String poolName) {
        return model.roles().is(model.resolver().callee(setter).owner(), TypeRole.REFUSES_JDK_HANDLERS)
                ? LibraryAdvice.LOUD
                : new LoudHandler(model, hazards, limits).of(setter, rejection, poolName);
    }

    /** For a pool whose settings are wrong in a way that only its author can put right. */
    public Suggestion corrected(Pool pool, String remedy) {
        boolean isCuredByBuilder = limits.target() == Target.SAFE_POOL
                && pool.kind().isJdkScheduler()
                && pool.settings().core().is(0)
                && bounded(pool).grade() != Grade.MANUAL;
        return isCuredByBuilder ? bounded(pool) : Suggestion.manual(remedy, "");
    }

    /** For a call that submits or schedules a task whose failure nobody would see. */
    public Suggestion guarded(Expr.Invocation call) {
        return new TaskGuard(model, call).suggestion();
    }

    /** For a pool that each call makes and leaves running. */
    public Suggestion shutDownAfterUse(Pool pool) {
        return stoppedItsOwnWay(pool, "when its work is done, or share one in a field")
                .orElseGet(() -> new LocalShutdown(model, pool).suggestion());
    }

    /** For a library's pool that is not stopped as the JDK's is. */
    public Optional<Suggestion> stoppedItsOwnWay(Pool pool, String when) {
        return LibraryAdvice.of(pool, limits).flatMap(advice -> advice.stopped(when));
    }

    /** For a pool or a timer that the class with this field makes, and never stops. */
    public Suggestion stoppedWithOwner(Expr.Invocation creation, Variable field, @Nullable Method stop) {
        return new OwnerShutdown(model, creation, field).suggestion(stop);
    }

    /** For a scheduler that keeps cancelled tasks. A {@code SafeScheduler} does not, and has no setting for it. */
    public Suggestion removingCancelled(Pool pool) {
        Pool made = pool.chain().get(0);
        return pool.kind().isJdkScheduler()
                        && made.site() == pool.holder()
                        && bounded(made).grade() != Grade.MANUAL
                ? bounded(made)
                : RemovalPolicy.suggestion(model, pool);
    }

    public Suggestion schedulerFor(Expr.Invocation timer) {
        return new TimerReplacement(model, timer, limits).suggestion();
    }

    public Suggestion poolFor(Node thread) {
        return alternatives.poolFor(thread);
    }

    public Suggestion queueFor(Expr.Invocation queue, QueueApi api) {
        return alternatives.queueFor(queue, api);
    }
}
