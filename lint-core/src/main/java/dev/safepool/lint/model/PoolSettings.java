package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a pool is configured, by its arguments and by the setters that are called on it. */
public final class PoolSettings {

    private final Pool pool;
    private final Model model;
    private final Values values;
    private final Setup setup;
    private final BuilderSteps builder;
    private final @Nullable LibrarySetup library;
    private final Map<Setting, Value> arguments = new EnumMap<>(Setting.class);
    private final Map<Setting, Value> current = new EnumMap<>(Setting.class);
    private final List<Value> laterCoreSizes = new ArrayList<>();
    private boolean hasLaterMaximum;
    private @Nullable Quantity core;
    private @Nullable Quantity max;
    private @Nullable List<PoolQueue> queues;

    PoolSettings(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.values = model.values();
        this.setup = pool.setup();
        this.builder = BuilderSteps.of(pool);
        this.library =
                pool.library().map(defaults -> new LibrarySetup(pool, defaults)).orElse(null);
        Value creation = pool.creation();
        put(arguments, pool.api().parameters(), (Expr.Invocation) creation.node(), creation.frame());
        current.putAll(arguments);
        builder.calls()
                .forEach(step ->
                        put(current, model.roles().settings(step.node()), (Expr.Call) step.node(), step.frame()));
        pool.usage().setters().soFar().forEach(setter -> apply(pool.bind(setter)));
        setup.defaults().forEach(current::putIfAbsent);
        current.putAll(setup.bound());
    }

    private void apply(Value setter) {
        Expr.Call call = (Expr.Call) setter.node();
        List<Setting> set = model.roles().settings(call);
        boolean atCreation = (pool.kind().isSpring() && set.stream().noneMatch(current::containsKey))
                || (pool.has(PoolTrait.SIZED_BY_STEPS) && model.roles().is(call, PoolRole.BUILDS))
                || (call.routine() instanceof Method method && method.isConstructorOrInitializer())
                || pool.sites().stream().anyMatch(site -> site.routine() == call.routine());
        boolean fixedAtStart = set.contains(Setting.CAPACITY) || set.contains(Setting.HANDLER);
        if (fixedAtStart && new Initialization(pool).precedes(call)) {
            return;
        } else if (!atCreation && set.contains(Setting.MAX)) {
            hasLaterMaximum = true;
        } else if (!atCreation && set.contains(Setting.CORE)) {
            laterCoreSizes.add(new Value(call.arguments.get(0), setter.frame()));
        } else if (call.arguments.isEmpty()) {
            current.put(set.get(0), setter);
        } else {
            put(current, set, call, setter.frame());
        }
    }

    /** Whether a framework may call the setters of one of Spring's executors. */
    private boolean isConfiguredOutOfSight() {
        Roles roles = model.roles();
        if (!builder.isWhole() || (builder.isGiven() && !setup.knowsBindings())) {
            return true;
        }
        return pool.kind().isSpring()
                && pool.usage()
                        .uses()
                        .all()
                        .any(use -> use.node() instanceof Declaration holder
                                ? !setup.knowsBindings() && roles.isAnnotated(holder, AnnotationRole.BINDS_PROPERTIES)
                                : use.kind() == Use.Kind.PASSED && roles.is(use.node(), PoolRole.CONFIGURES));
    }

    private void put(Map<Setting, Value> target, List<Setting> meanings, Expr.Invocation call, Frame frame) {
        for (int i = 0; i < Math.min(meanings.size(), call.arguments.size()); i++) {
            Expr argument = call.arguments.get(i);
            Setting setting = meanings.get(i);
            if (setting == Setting.FACTORY_OR_HANDLER) {
                setting = i + 1 < call.arguments.size() ? Setting.FACTORY : factoryOrHandler(argument);
            } else if (setting == Setting.NAME && model.resolver().isA(argument, Types.THREAD_FACTORY)) {
                setting = Setting.FACTORY;
            } else if (setting == Setting.CAPACITY
                    && isDeclared()
                    && model.resolver().isA(argument, Types.BLOCKING_QUEUE)) {
                setting = Setting.QUEUE;
            }
            Value value = new Value(argument, frame);
            target.put(setting, value);
            if (setting == Setting.THREADS) {
                target.put(Setting.CORE, value);
                target.put(Setting.MAX, value);
            }
        }
    }

    private Setting factoryOrHandler(Expr argument) {
        Resolver resolver = model.resolver();
        int arity = argument instanceof Expr.MethodRef reference && Resolver.constructs(reference)
                ? 1
                : resolver.arityOf(argument);
        Type type = resolver.typeOf(argument);
        if (arity == 1 || model.roles().is(type, TypeRole.THREAD_FACTORY)) {
            return Setting.FACTORY;
        }
        return arity == 2 || model.roles().is(type, TypeRole.REJECTION_HANDLER)
                ? Setting.HANDLER
                : Setting.FACTORY_OR_HANDLER;
    }

    /** The argument of the library call. */
    public @Nullable Value argument(Setting setting) {
        return arguments.get(setting);
    }

    /** The argument of the last setter, or else of the library call. */
    public @Nullable Value get(Setting setting) {
        boolean hasNoSetter = (setting == Setting.QUEUE || setting == Setting.CAPACITY)
                && !pool.kind().isSpring()
                && library == null
                && !pool.kind().isSafePool();
        if (!hasNoSetter) {
            pool.usage().requireComplete();
        }
        return current.get(setting);
    }

    /** Whether code other than that which makes the pool changes its maximum. */
    public boolean hasLaterMaximum() {
        pool.usage().requireComplete();
        return hasLaterMaximum;
    }

    /** The core sizes that such code sets. */
    public List<Quantity> laterCoreSizes() {
        pool.usage().requireComplete();
        return laterCoreSizes.stream().map(this::number).toList();
    }

    public Quantity core() {
        if (core == null && library != null) {
            core = library.core();
        } else if (core == null) {
            PoolKind kind = pool.kind();
            boolean startsWithOne =
                    kind.hasOneThread() || kind == PoolKind.SPRING_POOL || kind == PoolKind.SPRING_SCHEDULER;
            Quantity absent = kind.isForkJoin() ? Quantity.CPUS : Quantity.of(startsWithOne ? 1 : 0);
            core = number(Setting.CORE, pool.creation().node() instanceof Expr.MethodRef ? Quantity.UNKNOWN : absent);
        }
        return core;
    }

    public Quantity max() {
        if (max == null && library != null) {
            max = library.max();
        } else if (max == null) {
            max = switch (pool.kind()) {
                case CACHED, THREAD_PER_TASK, SPRING_POOL -> number(Setting.MAX, Quantity.UNLIMITED);
                case SPRING_SIMPLE -> {
                    Quantity limit = number(Setting.MAX, Quantity.UNLIMITED);
                    yield limit.isAlways("<", Quantity.of(0)) ? Quantity.UNLIMITED : limit;
                }
                case SCHEDULER, SINGLE_SCHEDULER, SPRING_SCHEDULER -> core();
                default -> number(Setting.MAX, core());
            };
        }
        return max;
    }

    /** One of its settings, with what configuration gives it. */
    public Quantity number(Value setting) {
        return values.under(setup.injection(), () -> values.number(setting));
    }

    /** The entry of a configuration file that is the whole value of a size, or of the queue's capacity. */
    public Optional<Node> source(Setting setting) {
        return values.under(
                setup.injection(),
                () -> Optional.ofNullable(get(setting))
                        .or(() -> setting == Setting.CAPACITY ? capacityOfQueue() : Optional.empty())
                        .map(values::origins)
                        .filter(origins -> origins.size() == 1)
                        .map(origins -> origins.get(0).node())
                        .filter(origin -> !origin.unit().source.file().isJava()));
    }

    private Optional<Value> capacityOfQueue() {
        return Stream.ofNullable(get(Setting.QUEUE))
                .flatMap(queue -> values.origins(queue).stream())
                .filter(queue -> queue.node() instanceof Expr.New)
                .flatMap(queue -> model.libraryArguments(queue).stream())
                .findFirst();
    }

    /** Asks for every size, so that an {@link Injection} hears of all that they depend on. */
    public void evaluateSizes() {
        List<Supplier<?>> questions =
                List.of(this::core, this::max, this::queues, this::threadsAllExpire, this::usesVirtualThreads);
        questions.forEach(Search::answer);
    }

    /** Whether it is made by a builder that a framework has set up already. */
    public boolean hasGivenBuilder() {
        return builder.isGiven();
    }

    /** Whether a submitter waits when all threads are busy, where other pools would queue or refuse its task. */
    public boolean blocksAtLimit() {
        return pool.kind() == PoolKind.SPRING_SIMPLE;
    }

    /** Whether it refuses every task, since nothing makes the pool inside it. */
    public boolean isNeverInitialized() {
        return new Initialization(pool).isMissing();
    }

    private Quantity number(Setting setting, Quantity absent) {
        Value value = get(setting);
        if (value == null && isDeclared()) {
            return declared(setting).orElse(Quantity.UNKNOWN);
        }
        return value != null ? number(value) : isConfiguredOutOfSight() ? Quantity.UNKNOWN : absent;
    }

    private boolean isDeclared() {
        return pool.api().declared() != null;
    }

    /** What a factory in a jar chooses by itself, as the user says. */
    private Optional<Quantity> declared(Setting setting) {
        return Optional.ofNullable(pool.api().declared())
                .flatMap(factory -> factory.constant(setting))
                .map(size -> size == Integer.MAX_VALUE ? Quantity.UNLIMITED : Quantity.of(size));
    }

    /** Whether the core size and the maximum are certainly equal, though perhaps unknown. */
    public boolean hasOneSize() {
        Value coreSize = get(Setting.CORE);
        Value maxSize = get(Setting.MAX);
        return core().isAlways("==", max()) || (coreSize != null && maxSize != null && values.same(coreSize, maxSize));
    }

    /** Whether the pool's callers decide its sizes. */
    public boolean sizesComeFromCallers() {
        return pool.hasCallers()
                && !values.awaitedBy(() -> evaluate(Setting.CORE, Setting.MAX)).isEmpty();
    }

    /** The queue that it has on each path. */
    public List<PoolQueue> queues() {
        if (queues == null) {
            queues = values.under(setup.injection(), this::findQueues);
        }
        return queues;
    }

    public boolean mayQueueWithoutBound() {
        return queues().stream().anyMatch(PoolQueue::mayBeUnbounded);
    }

    /** Whether it reaches its maximum although its queue has room. */
    public boolean growsBeforeQueueing() {
        return library != null && library.growsFirst();
    }

    private List<PoolQueue> findQueues() {
        if (library != null) {
            return library.queues();
        }
        Value queue = get(Setting.QUEUE);
        Value capacity = get(Setting.CAPACITY);
        Node creation = pool.creation().node();
        if (queue != null) {
            List<PoolQueue> found = PoolQueue.of(model, queue);
            return pool.kind().isSafePool() && found.stream().anyMatch(PoolQueue::mayBeUnbounded)
                    ? List.of(PoolQueue.unknown(creation))
                    : found;
        } else if (capacity != null) {
            return List.of(PoolQueue.withCapacity(capacity.node(), values.number(capacity)));
        } else if (isDeclared()) {
            return List.of(declared(Setting.CAPACITY)
                    .map(size -> PoolQueue.withCapacity(creation, size))
                    .orElse(PoolQueue.unknown(creation)));
        }
        return List.of(
                switch (pool.kind()) {
                    case CACHED, SAFE_CACHED, THREAD_PER_TASK, SPRING_SIMPLE ->
                        PoolQueue.withCapacity(creation, Quantity.of(0));
                    case SAFE_POOL ->
                        pool.usage().calls(PoolRole.HANDS_OFF).isEmpty()
                                ? PoolQueue.unknown(creation)
                                : PoolQueue.withCapacity(creation, Quantity.of(0));
                    case PLAIN, SAFE_SINGLE, SAFE_SCHEDULER -> PoolQueue.unknown(creation);
                    default ->
                        isConfiguredOutOfSight() || (pool.kind().isSpring() && pool.overrides(PoolRole.MAKES_QUEUE))
                                ? PoolQueue.unknown(creation)
                                : PoolQueue.withCapacity(creation, Quantity.UNLIMITED);
                });
    }

    public Rejection rejection() {
        Value handler = get(Setting.HANDLER);
        if (handler != null) {
            return Rejection.of(model, handler);
        }
        return get(Setting.FACTORY_OR_HANDLER) != null || isDeclared() ? Rejection.UNKNOWN : Rejection.ABORT;
    }

    /** Whether its threads are seen to keep the JDK's or Spring's default names. */
    public boolean leavesThreadsUnnamed() {
        PoolKind kind = pool.kind();
        if (kind.isSafePool()
                || (isDeclared() && get(Setting.FACTORY) == null)
                || kind.isForkJoin()
                || kind == PoolKind.THREAD_PER_TASK
                || get(Setting.NAME) != null
                || model.roles().is(Type.named(pool.api().owner()), TypeRole.NAMES_ITS_THREADS)
                || get(Setting.FACTORY_OR_HANDLER) != null) {
            return false;
        }
        Value factory = get(Setting.FACTORY);
        if (factory != null) {
            return new ThreadFactories(model).isUnnamed(factory);
        }
        boolean takesBeanName = kind == PoolKind.SPRING_POOL || kind == PoolKind.SPRING_SCHEDULER;
        boolean namedBySpring = kind.isSpring()
                && (isConfiguredOutOfSight() || (takesBeanName && new Initialization(pool).isDoneByContainer()));
        return !namedBySpring
                && !pool.has(PoolTrait.NAMED)
                && !(pool.creation().node() instanceof Expr.MethodRef)
                && !namesThreadsItself();
    }

    public boolean usesVirtualThreads() {
        Value factory = get(Setting.FACTORY);
        Value virtual = get(Setting.VIRTUAL);
        return (virtual != null && !number(virtual).is(0))
                || (factory != null && new ThreadFactories(model).makesVirtualThreads(factory));
    }

    /** Whether its factory is seen to make them; an unknown factory makes neither kind. */
    public boolean usesPlatformThreads() {
        Value factory = get(Setting.FACTORY);
        return factory != null && new ThreadFactories(model).makesPlatformThreads(factory);
    }

    /** The thread that its factory makes without the pool's worker in it, if it does. */
    public Optional<Node> threadWithoutWorker() {
        return Optional.ofNullable(get(Setting.FACTORY)).flatMap(new ThreadFactories(model)::threadWithoutWorker);
    }

    private boolean namesThreadsItself() {
        TypeDecl subclass = pool.subclass();
        return subclass != null && new ThreadFactories(model).setsNames(Type.of(subclass));
    }

    /** Whether an idle pool is left with no thread, so that forgetting it costs nothing. Unknown counts as yes. */
    public boolean threadsAllExpire() {
        if (library != null && (library.ownsNoThread() || pool.has(PoolTrait.KEEPS_A_THREAD))) {
            return library.ownsNoThread();
        }
        Value timeout = get(Setting.CORE_TIMEOUT);
        boolean coreExpires = timeout != null && !number(timeout).is(0);
        return coreExpires || pool.kind().isForkJoin() || core().high(Quantity.MAX_CPUS) <= 0;
    }

    /** The methods whose callers would tell more about these settings. */
    Set<Method> awaited() {
        List<Supplier<?>> questions = List.of(
                () -> number(Setting.CORE, Quantity.UNKNOWN),
                () -> number(Setting.MAX, Quantity.UNKNOWN),
                this::findQueues,
                this::rejection,
                this::leavesThreadsUnnamed);
        // A question that is cut here is cut again, and reported, when a rule asks it.
        return values.awaitedBy(() -> questions.forEach(Search::answer));
    }

    private void evaluate(Setting... numbers) {
        for (Setting setting : numbers) {
            number(setting, Quantity.UNKNOWN);
        }
    }
}
