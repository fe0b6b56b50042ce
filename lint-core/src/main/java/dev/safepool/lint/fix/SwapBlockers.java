package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds the reasons why a pool's creation can't be rewritten, and still compile and mean the same. */
final class SwapBlockers {
    private final Model model;
    private final Resolver resolver;
    private final Pool pool;
    private final PoolSettings settings;
    private final FixBounds limits;

    SwapBlockers(Model model, Pool pool, FixBounds limits) {
        this.model = model;
        this.resolver = model.resolver();
        this.pool = pool;
        this.settings = pool.settings();
        this.limits = limits;
    }

    /** Those that hold whatever the pool becomes. */
    Optional<Hazard> ofAnyBound() {
        if (pool.api().declared() != null) {
            Node creation = pool.creation().node();
            return Hazard.at(
                    "a library makes the pool in `" + creation.name() + "`, and may do more than a replacement would",
                    creation,
                    "call a factory of that library that takes a limit, or use the builder if nothing more is needed");
        }
        return inSizes().or(this::inQueue).or(this::inUseOfQueue);
    }

    /** Those that only keep it from becoming a {@code SafePool}. */
    Optional<Hazard> ofBuilder() {
        return inCreation()
                .or(() -> new NarrowerType(model, pool).hazard())
                .or(() -> new SchedulerType(model, pool).hazard())
                .or(() -> new BeanShutdown(model, pool).hazard());
    }

    private Optional<Hazard> inCreation() {
        Node creation = pool.creation().node();
        Value unclear = settings.argument(Setting.FACTORY_OR_HANDLER);
        Value queue = settings.argument(Setting.QUEUE);
        TypeDecl subclass = pool.subclass();
        if (subclass != null) {
            return Hazard.at(
                    (subclass.isAnonymous() ? "it" : subclass.name())
                            + " is a pool subclass, whose own behaviour a SafePool would lose",
                    creation,
                    "move its hooks to the builder's decorate, onFailure or listener, and then use the builder");
        } else if (!pool.isDirect()) {
            return Hazard.at(
                    Expressions.memberAround(creation) + " makes the pool, and other callers may share that code",
                    creation,
                    "pass it a limit, or bound the pool there");
        } else if (pool.kind().isSpring() || pool.kind().isSafePool()) {
            return Hazard.at("it has to stay the kind of executor that it is", creation, "correct its settings");
        } else if (creation instanceof Expr.MethodRef) {
            return Hazard.at(
                    "a method reference does not show which overload it means",
                    creation,
                    "write it as a lambda, and then bound the pool");
        } else if (unclear != null) {
            return Hazard.at(
                    "the type of " + Expressions.quote(unclear.node())
                            + " can't be seen, so it may be a factory or a handler",
                    unclear.node(),
                    "use the builder, and give that argument to threadFactory or to whenFull");
        } else if (queue != null && settings.queues().stream().anyMatch(each -> each.capacity() == null)) {
            return Hazard.at(
                    "its queue can't be seen, and a SafePool refuses an unbounded one",
                    queue.node(),
                    "make sure that the queue is bounded, and then use the builder");
        }
        return creation.all(Expr.Invocation.class).stream()
                .filter(inner -> inner != creation && model.makesPool(inner))
                .findFirst()
                .flatMap(inner -> Hazard.at(
                        "another pool is made inside this one's arguments",
                        inner,
                        "make that pool in a statement of its own first"));
    }

    private Optional<Hazard> inSizes() {
        Value core = settings.argument(Setting.CORE);
        Value max = settings.argument(Setting.MAX);
        if (core == null || max == null) {
            return Optional.empty();
        }
        Values values = model.values();
        Quantity maxSize = values.number(max);
        Node written = Expressions.asWritten(resolver, max);
        if (values.number(core).mayBeUnlimited()) {
            return Hazard.at(
                    "the core size has no limit either, and only its author can choose one",
                    core.node(),
                    "choose a number of threads, and then bound the queue");
        } else if (maxSize.mayBeUnlimited() && !(maxSize.isConstant() && Expressions.isPure(written))) {
            return Hazard.at(
                    "the maximum, " + Expressions.quote(written) + ", is chosen elsewhere",
                    written,
                    "limit it where it is chosen");
        } else if (maxSize.mayBeUnlimited()
                && !Expressions.onlyReads(model.resolver(), Expressions.asWritten(resolver, core))
                && !settings.core().isAlways("<=", Quantity.of(limits.maxThreads()))) {
            return Hazard.at(
                    "the core size may be above the thread limit",
                    core.node(),
                    "choose a maximum that is at least the core size");
        } else if (!core.equals(settings.get(Setting.CORE)) || !max.equals(settings.get(Setting.MAX))) {
            return Hazard.at(
                    "setters change its sizes once it is made",
                    Objects.requireNonNull(settings.get(Setting.MAX)).node(),
                    "give it its sizes as it is made, and then bound it");
        }
        return PinnedMaximum.isNeeded(pool) ? new PinnedMaximum(model, pool).hazard() : Optional.empty();
    }

    private Optional<Hazard> inQueue() {
        Value given = settings.argument(Setting.QUEUE);
        List<PoolQueue> queues = settings.queues();
        if (given == null || !settings.mayQueueWithoutBound()) {
            return Optional.empty();
        }
        PoolQueue queue = queues.get(0);
        QueueApi api = queue.api();
        Node origin = queue.origin();
        List<Expr> arguments = Expressions.argumentsOf(origin);
        String there = "give the queue a capacity where it is made";
        if (queues.size() > 1
                || !queue.isUnbounded()
                || origin.unit() != pool.site().unit()) {
            return Hazard.at(
                    "the queue, " + Expressions.quote(given.node()) + ", is chosen elsewhere", given.node(), there);
        } else if (api == null
                || !(api.isLinked() || api == QueueApi.TRANSFER)
                || (origin instanceof Expr.New && !Expressions.isPlainNew(origin, api))) {
            return Hazard.at(
                    "the code relies on the queue's class, " + origin.name()
                            + ", which decides how tasks are ordered or taken in",
                    origin,
                    "use a bounded queue that keeps that behaviour");
        } else if (!arguments.isEmpty()
                && (!Expressions.isPure(arguments.get(0)) || resolver.isA(arguments.get(0), Types.COLLECTION))) {
            return Hazard.at("the queue's argument can't simply be replaced", arguments.get(0), there);
        } else if (origin == given.node()) {
            return Optional.empty();
        } else if (!(origin instanceof Expr.New) || !api.isLinked()) {
            return Hazard.at("the queue is made elsewhere", origin, there);
        }
        return model.values()
                .uses(Value.of(origin))
                .all()
                .first(use -> use.node() != pool.creation().node() && reliesOnQueue(use))
                .flatMap(use -> Hazard.at(
                        Expressions.quote(use.node()) + " also uses the queue, and may rely on its having no bound",
                        use.node(),
                        "make that code cope with a full queue, and then " + there));
    }

    private boolean reliesOnQueue(Use use) {
        return switch (use.kind()) {
            case CALLED -> !model.roles().fits(use.node(), ContainerRole.IGNORES_BOUND);
            case PASSED -> !model.roles().is(use.node(), EffectRole.LOGS);
            case ESCAPED, CONTAINED, HANDED_OUT -> true;
            default -> false;
        };
    }

    private Optional<Hazard> inUseOfQueue() {
        return pool.outermost()
                .flatMap(outer -> outer.usage().calls(PoolRole.READS_QUEUE))
                .distinct()
                .flatMap(getter -> model.values().uses(getter.value()).all())
                .first(use -> use.kind() == Use.Kind.TESTED
                        || (use.kind() == Use.Kind.CALLED && reliesOnQueue(use) && !onlyShowsCapacity(use.node())))
                .flatMap(use -> Hazard.at(
                        Expressions.quote(use.node()) + " relies on the queue's class, or writes to the queue itself",
                        use.node(),
                        "make that code work with any bounded queue, and then bound the pool"));
    }

    private boolean onlyShowsCapacity(Node call) {
        return model.roles().fits(call, ContainerRole.TELLS_ROOM)
                && !(call.parent() instanceof Expr.Binary sum && !sum.operator.equals("+"));
    }
}
