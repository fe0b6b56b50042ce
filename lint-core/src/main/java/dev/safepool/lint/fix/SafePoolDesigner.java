package dev.safepool.lint.fix;

import dev.safepool.lint.fix.SafePoolDesign.Amount;
import dev.safepool.lint.fix.SafePoolDesign.KeepAlive;
import dev.safepool.lint.fix.SafePoolDesign.TaskStore;
import dev.safepool.lint.fix.SafePoolDesign.WhenFull;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides which of a pool's settings carry over to a safe pool, and which bounds it gets. It writes no text. */
final class SafePoolDesigner {
    private static final Amount ONE = new Amount.Exactly(1);

    private final Pool pool;
    private final PoolSettings settings;
    private final Values values;
    private final Resolver resolver;
    private final FixBounds limits;
    private final boolean waits;

    private SafePoolDesigner(Model model, Pool pool, FixBounds limits, boolean waits) {
        this.waits = waits;
        this.pool = pool;
        this.settings = pool.settings();
        this.values = model.values();
        this.resolver = model.resolver();
        this.limits = limits;
    }

    /** @param waits whether a submitter is to wait once the new bound is reached, and not be refused */
    static SafePoolDesign design(Model model, Pool pool, FixBounds limits, boolean waits) {
        return new SafePoolDesigner(model, pool, limits, waits).design();
    }

    private SafePoolDesign design() {
        boolean forkJoin = pool.kind().isForkJoin();
        boolean scheduler = pool.kind().isScheduler();
        return new SafePoolDesign(
                scheduler,
                limitsThreads(),
                sizes(),
                limitsThreads() ? sameQueue() : boundedQueue(),
                keepAlive(),
                /* coreTimeout= */ forkJoin || (scheduler && settings.core().is(0)),
                /* daemon= */ forkJoin,
                setting(Setting.FACTORY).filter(factory -> !forkJoin && !isRedundant(factory.node())),
                whenFull());
    }

    /** A cached pool rejects, since its tasks may run for ever; a scheduler, since its tasks wait by design; and a pool that
     * requests feed, since a blocked request thread spreads the outage. */
    static boolean wouldBlock(Pool pool) {
        PoolSettings settings = pool.settings();
        return !pool.kind().isScheduler()
                && settings.mayQueueWithoutBound()
                && settings.rejection() == Rejection.ABORT
                && !Loads.isFedByRequests(pool);
    }

    private boolean limitsThreads() {
        return !pool.kind().isScheduler() && !settings.mayQueueWithoutBound();
    }

    private List<Amount> sizes() {
        Value core = settings.get(Setting.CORE);
        Value max = settings.get(Setting.MAX);
        if (settings.core().mayBeUnlimited()) {
            return List.of(new Amount.Exactly(limits.maxThreads()));
        } else if (settings.max().mayBeUnlimited() && limitsThreads()) {
            return limitedSizes(core);
        } else if (core == null && pool.kind().isForkJoin()) {
            return List.of(new Amount.OnePerProcessor());
        } else if (core == null
                && pool.api().declared() != null
                && settings.core().isConstant()) {
            Amount fixed = new Amount.Exactly((int) settings.core().high(Quantity.MAX_CPUS));
            return max == null ? List.of(fixed) : List.of(fixed, new Amount.AsWritten(max));
        } else if (core == null) {
            return max == null ? List.of(ONE) : List.of(ONE, new Amount.AsWritten(max));
        } else if (pool.kind().isScheduler()) {
            return List.of(schedulerSize(new Amount.AsWritten(core)));
        }
        if (PinnedMaximum.isNeeded(pool)) {
            Amount used = new Amount.AsWritten(core);
            return settings.core().isAlways(">", Quantity.of(0))
                    ? List.of(used)
                    : List.of(used, settings.core().is(0) ? ONE : new Amount.LargerOf(ONE, used));
        }
        return max == null || addsNothing(max, core)
                ? List.of(new Amount.AsWritten(core))
                : List.of(new Amount.AsWritten(core), new Amount.AsWritten(max));
    }

    private List<Amount> limitedSizes(@Nullable Value core) {
        Amount limit = new Amount.NewThreadLimit();
        if (core == null) {
            return List.of(settings.core().is(1) ? ONE : new Amount.Exactly(0), limit);
        }
        Amount written = new Amount.AsWritten(core);
        boolean fits = settings.core().isAlways("<=", Quantity.of(limits.maxThreads()));
        return List.of(written, fits ? limit : new Amount.LargerOf(written, limit));
    }

    /** The JDK's scheduler takes a size of 0, and then runs one thread. */
    private Amount schedulerSize(Amount core) {
        if (settings.core().is(0)) {
            return ONE;
        }
        return settings.core().isAlways(">", Quantity.of(0)) ? core : new Amount.LargerOf(ONE, core);
    }

    private boolean addsNothing(Value max, Value core) {
        boolean repeatsCore = settings.hasOneSize()
                && Expressions.isPure(max.node())
                && Expressions.spelledAlike(core.node(), max.node());
        return max.equals(core) || repeatsCore || settings.max().mayBeUnlimited();
    }

    /** For a pool whose queue gets its first bound. */
    private TaskStore boundedQueue() {
        Value given = settings.get(Setting.QUEUE);
        PoolQueue queue = settings.queues().get(0);
        if (queue.api() == QueueApi.PRIORITY) {
            List<Expr> arguments = Expressions.argumentsOf(queue.origin());
            return new TaskStore.ByPriority(arguments.size() == 2 ? Optional.of(arguments.get(1)) : Optional.empty());
        }
        boolean hasOneQueue = pool.isDirect() && settings.queues().size() == 1;
        return given != null && hasOneQueue && given.node() != queue.origin() && queue.origin() instanceof Expr.New made
                ? new TaskStore.BoundWhereMade(given, made)
                : new TaskStore.InOrder(new Amount.NewCapacity());
    }

    /** For a pool whose queue stays as it is. */
    private TaskStore sameQueue() {
        Value given = settings.get(Setting.QUEUE);
        if (given == null) {
            Value size = settings.get(Setting.CAPACITY);
            return handsOff()
                    ? new TaskStore.HandOff()
                    : new TaskStore.InOrder(size == null ? new Amount.NewCapacity() : new Amount.AsWritten(size));
        }
        QueueApi api = settings.queues().get(0).api();
        List<Expr> arguments = Expressions.argumentsOf(given.node());
        boolean plain = api != null && Expressions.isPlainNew(given.node(), api);
        if (plain && api == QueueApi.SYNCHRONOUS) {
            return arguments.isEmpty() ? new TaskStore.HandOff() : new TaskStore.SameQueue(given);
        }
        return plain && arguments.size() == 1
                ? new TaskStore.InOrder(new Amount.AsWritten(new Value(arguments.get(0), given.frame())))
                : new TaskStore.SameQueue(given);
    }

    private boolean handsOff() {
        return settings.queues().stream().allMatch(PoolQueue::isHandOff);
    }

    private Optional<KeepAlive> keepAlive() {
        Value time = settings.argument(Setting.KEEP_ALIVE);
        Value unit = settings.argument(Setting.TIME_UNIT);
        if (time == null || unit == null) {
            return Optional.empty();
        }
        boolean addsNothing = settings.hasOneSize()
                && pool.usage().setters().isEmpty()
                && Expressions.isPure(time.node())
                && Expressions.isPure(unit.node())
                && values.number(time).is(0);
        return addsNothing ? Optional.empty() : Optional.of(new KeepAlive(time, unit));
    }

    /** The builder's own factory makes the same threads. */
    private boolean isRedundant(Node factory) {
        return resolver.roles().is(factory, ThreadRole.JDK_FACTORY)
                || (resolver.roles().is(factory, ThreadRole.SAFE_POOL_FACTORY)
                        && factory.span().text().endsWith("(\"" + pool.name() + "\")"));
    }

    private Optional<WhenFull> whenFull() {
        Optional<Value> handler = setting(Setting.HANDLER);
        if (waits && handler.map(given -> Expressions.isPure(given.node())).orElse(true)) {
            return Optional.of(new WhenFull.Blocking(limits.maxWait()));
        }
        Rejection rejection = settings.rejection();
        return handler.map(
                given -> rejection.isSilent() ? new WhenFull.DropLoudly(rejection) : new WhenFull.SameHandler(given));
    }

    /** A setter that is called on the pool later stays in the code, so only the argument carries over. */
    private Optional<Value> setting(Setting setting) {
        return Optional.ofNullable(
                pool.isDirect() && !pool.kind().isSpring() ? settings.argument(setting) : settings.get(setting));
    }
}
