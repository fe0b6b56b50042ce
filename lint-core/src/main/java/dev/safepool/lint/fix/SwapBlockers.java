package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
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
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the reasons why a pool's creation can't be swapped for the builder and still compile and mean the same. */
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

    Optional<Hazard> first() {
        return inCreation()
                .or(this::inSizes)
                .or(this::inQueue)
                .or(() -> pool.outermost().flatMap(outer -> usesThatMayBlock(outer.usage())).all().stream()
                        .flatMap(use -> inUse(use).stream())
                        .findFirst());
    }

    private Search<Use> usesThatMayBlock(PoolUsage usage) {
        Roles roles = model.roles();
        return usage.uses()
                .gather(
                        SwapBlockers.class,
                        uses -> uses.filter(use -> use.kind() != Use.Kind.CALLED
                                || roles.fits(use.node(), PoolRole.READS_QUEUE)
                                || roles.fits(use.node(), PoolRole.ONLY_ON_JDK_SCHEDULER)));
    }

    private Optional<Hazard> inCreation() {
        Node creation = pool.creation().node();
        Value unclear = settings.argument(Setting.FACTORY_OR_HANDLER);
        if (pool.subclass() != null) {
            return Hazard.at("it is a pool subclass, whose own behaviour a SafePool would lose", creation);
        } else if (pool.api().declared() != null) {
            return Hazard.at("a library makes the pool, and may do more than the builder would", creation);
        } else if (!pool.isDirect()) {
            return Hazard.at("the pool is made by code that other callers may share", creation);
        } else if (pool.kind().isSpring()) {
            return Hazard.at("Spring manages this kind of executor, so it has to stay one", creation);
        } else if (pool.kind().isSafePool()) {
            return Hazard.at("it is a SafePool already", creation);
        } else if (creation instanceof Expr.MethodRef) {
            return Hazard.at("a method reference does not show which overload it means", creation);
        } else if (changesOverload()) {
            return Hazard.at(
                    "a SafePool is a ThreadPoolExecutor, so this call would pick another overload", creation.parent());
        } else if (unclear != null) {
            return Hazard.at("this argument's type can't be seen, so it may be a factory or a handler", unclear.node());
        }
        return creation.all(Expr.Invocation.class).stream()
                .filter(inner -> inner != creation && model.makesPool(inner))
                .findFirst()
                .flatMap(inner -> Hazard.at("another pool is made inside this one's arguments", inner));
    }

    private Optional<Hazard> inSizes() {
        Value core = settings.argument(Setting.CORE);
        Value max = settings.argument(Setting.MAX);
        if (core == null || max == null) {
            return Optional.empty();
        }
        Values values = model.values();
        Quantity maxSize = values.number(max);
        if (values.number(core).mayBeUnlimited()) {
            return Hazard.at("the core size has no limit either, and only its author can choose one", core.node());
        } else if (maxSize.mayBeUnlimited() && !(maxSize.isConstant() && Expressions.isPure(max.node()))) {
            return Hazard.at("the maximum is chosen elsewhere, and has to be limited there", max.node());
        } else if (maxSize.mayBeUnlimited()
                && !Expressions.isPure(core.node())
                && !settings.core().isAlways("<=", Quantity.of(limits.maxThreads()))) {
            return Hazard.at("the core size may be above the thread limit", core.node());
        }
        boolean setLater = !core.equals(settings.get(Setting.CORE)) || !max.equals(settings.get(Setting.MAX));
        return setLater
                ? Hazard.at(
                        "setters change its sizes once it is made",
                        Objects.requireNonNull(settings.get(Setting.MAX)).node())
                : Optional.empty();
    }

    private Optional<Hazard> inQueue() {
        Value given = settings.argument(Setting.QUEUE);
        List<PoolQueue> queues = settings.queues();
        if (given == null || queues.stream().noneMatch(PoolQueue::mayBeUnbounded)) {
            return given != null && queues.stream().anyMatch(queue -> queue.capacity() == null)
                    ? Hazard.at("its queue can't be seen, and a SafePool refuses an unbounded one", given.node())
                    : Optional.empty();
        }
        PoolQueue queue = queues.get(0);
        QueueApi api = queue.api();
        Node origin = queue.origin();
        List<Expr> arguments = Expressions.argumentsOf(origin);
        if (queues.size() > 1
                || !queue.isUnbounded()
                || origin.unit() != given.node().unit()) {
            return Hazard.at("the queue is chosen elsewhere, and has to be bounded there", given.node());
        } else if (api == null
                || !(api.isLinked() || api == QueueApi.TRANSFER)
                || (origin instanceof Expr.New && !Expressions.isPlainNew(origin, api))) {
            return Hazard.at(
                    "the code relies on the queue's class, which decides how tasks are ordered or taken in", origin);
        } else if (!arguments.isEmpty()
                && (!Expressions.isPure(arguments.get(0)) || resolver.isA(arguments.get(0), Types.COLLECTION))) {
            return Hazard.at("the queue's argument can't simply be replaced", arguments.get(0));
        } else if (origin == given.node()) {
            return Optional.empty();
        } else if (!(origin instanceof Expr.New) || !api.isLinked()) {
            return Hazard.at("the queue is made elsewhere, and has to be bounded there", origin);
        }
        return model.values()
                .uses(new Value(origin, Frame.NONE))
                .all()
                .first(use -> use.node() != pool.site() && reliesOnQueue(use))
                .flatMap(
                        use -> Hazard.at("other code uses the queue, and may rely on its having no bound", use.node()));
    }

    private boolean reliesOnQueue(Use use) {
        return switch (use.kind()) {
            case CALLED -> !model.roles().fits(use.node(), ContainerRole.IGNORES_BOUND);
            case PASSED -> !model.roles().is(use.node(), EffectRole.LOGS);
            case ESCAPED, CONTAINED, HANDED_OUT -> true;
            default -> false;
        };
    }

    private Optional<Hazard> inUse(Use use) {
        Node node = use.node();
        if (use.kind() == Use.Kind.CALLED && model.roles().fits(node, PoolRole.READS_QUEUE)) {
            return model.values()
                    .uses(use.value())
                    .all()
                    .first(onQueue -> onQueue.kind() == Use.Kind.TESTED
                            || (onQueue.kind() == Use.Kind.CALLED
                                    && reliesOnQueue(onQueue)
                                    && !onlyShowsCapacity(onQueue.node())))
                    .flatMap(onQueue -> Hazard.at(
                            "the code relies on the queue's class, or writes to the queue itself", onQueue.node()));
        } else if (node instanceof Variable variable
                && variable.type.isInferred()
                && variable.initializer == pool.site()
                && !resolver.references().writes(variable).isEmpty()) {
            return Hazard.at("`" + variable.name() + "` would take the type SafePool, and is assigned again", variable);
        } else if ((use.kind() == Use.Kind.ESCAPED || use.kind() == Use.Kind.CONTAINED) && decidesTypeArgument(node)) {
            return Hazard.at("the pool's type decides a type argument here, so the result might not compile", node);
        }
        String lostType = pool.kind().isJdkScheduler()
                ? Types.SCHEDULED_POOL
                : pool.kind().isForkJoin() ? Types.FORK_JOIN_POOL : "";
        return !lostType.isEmpty() && needsType(use, lostType)
                ? Hazard.at(
                        "it is declared, cast or used as a " + Types.simpleName(lostType)
                                + ", which the replacement is not",
                        node)
                : Optional.empty();
    }

    private boolean onlyShowsCapacity(Node call) {
        return model.roles().fits(call, ContainerRole.TELLS_ROOM)
                && !(call.parent() instanceof Expr.Binary sum && !sum.operator.equals("+"));
    }

    /** Whether the replacement's narrower type would make a call pick another overload. */
    private boolean changesOverload() {
        if (!(pool.site().parent() instanceof Expr.Invocation call) || pool.site() instanceof Expr.New) {
            return false;
        }
        Callee callee = resolver.callee(call);
        int position = call.arguments.indexOf(pool.site());
        return position >= 0
                && resolver
                        .methods(callee.owner(), Resolver.constructs(call) ? Method.CONSTRUCTOR : call.name())
                        .stream()
                        .anyMatch(overload -> overload != callee.method()
                                && overload.parameters.size() == call.arguments.size()
                                && resolver.isA(overload.parameters.get(position), Types.THREAD_POOL));
    }

    /** As in {@code map(i -> newPool()).toList()}, where no assignment gives inference a target. */
    private boolean decidesTypeArgument(Node escape) {
        Node generic = escape instanceof Expr.Lambda ? escape.parent() : escape;
        if (!(generic instanceof Expr.Call) || !escape.contains(pool.site())) {
            return false;
        }
        return generic.parent() instanceof Expr.Call next
                ? next.target() == generic && !model.roles().fits(next, ContainerRole.COLLECTS)
                : generic.parent() instanceof Variable variable && variable.type.isInferred();
    }

    private boolean needsType(Use use, String type) {
        Node node = use.node();
        boolean typedSoFromTheStart = pool.site() instanceof Expr.New;
        return switch (use.kind()) {
            case STORED -> !((Variable) node).type.isInferred() && resolver.isA(node, type);
            case TESTED ->
                node instanceof Expr.InstanceOf test ? names(test.type, node, type) : resolver.isA(node, type);
            case RETURNED, HANDED_OUT ->
                node instanceof Method method && names(method.signature.result(), method, type);
            case CALLED -> model.roles().fits(node, PoolRole.ONLY_ON_JDK_SCHEDULER);
            case PASSED ->
                ((Expr.Invocation) node).target() instanceof Expr.ClassLiteral tested
                        ? names(tested.type, node, type)
                        : typedSoFromTheStart
                                && !takesAnyScheduler((Expr.Invocation) node)
                                && passesAs((Expr.Invocation) node, type);
            case ESCAPED, CONTAINED ->
                typedSoFromTheStart
                        && Pattern.compile(Types.simpleName(type) + "\\s*[>\\[]")
                                .matcher(node.unit().code.chars())
                                .find();
            default -> false;
        };
    }

    private boolean takesAnyScheduler(Expr.Invocation call) {
        return resolver.callee(call).owner().isJdk()
                || (model.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)
                        && !model.roles().is(call, PoolRole.STOPS_ARGUMENT_AT_EXIT));
    }

    private boolean passesAs(Expr.Invocation call, String type) {
        return call.arguments.stream().anyMatch(argument -> resolver.isA(argument, type));
    }

    private boolean names(TypeRef written, Node at, String type) {
        return resolver.types().resolve(written, at).name().equals(type);
    }
}
