package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a pool is configured, by its arguments and by the setters that are called on it. */
public final class PoolSettings {
    /** Calls through which a framework configures one of Spring's executors. */
    private static final Set<String> CONFIGURERS =
            Set.of("customize", "configure", "accept", "apply", "bind", "copyProperties");

    private final Pool pool;
    private final Model model;
    private final Values values;
    private final Map<Setting, Value> arguments = new EnumMap<>(Setting.class);
    private final Map<Setting, Value> current = new EnumMap<>(Setting.class);
    private boolean resizedLater;
    private boolean configuredOutOfSight;
    private @Nullable Quantity core;
    private @Nullable Quantity max;
    private @Nullable List<WorkQueue> queues;

    PoolSettings(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.values = model.values();
        Value creation = pool.creation();
        put(arguments, pool.api().parameters(), (Expr.Invocation) creation.node(), creation.frame());
        current.putAll(arguments);
        pool.usage().uses().forEach(this::apply);
    }

    private void apply(Use use) {
        if (use.kind() == Use.Kind.CALLED && use.node() instanceof Expr.Call call) {
            List<Setting> set = PoolApi.setBy(call.name(), call.arguments.size());
            boolean atCreation = (pool.kind().isSpring() && set.stream().noneMatch(current::containsKey))
                    || (call.routine() instanceof Method method && method.isConstructorOrInitializer())
                    || pool.sites().stream().anyMatch(site -> site.routine() == call.routine());
            if (!atCreation && (set.contains(Setting.CORE) || set.contains(Setting.MAX))) {
                resizedLater = true;
            } else if (call.arguments.isEmpty() && !set.isEmpty()) {
                current.put(set.get(0), new Value(call, use.frame()));
            } else {
                put(current, set, call, use.frame());
            }
        } else if (pool.kind().isSpring()) {
            configuredOutOfSight |= use.node() instanceof Declaration holder
                    ? holder.modifiers().annotated("ConfigurationProperties")
                    : use.kind() == Use.Kind.PASSED
                            && CONFIGURERS.contains(use.node().name());
        }
    }

    private void put(Map<Setting, Value> target, List<Setting> meanings, Expr.Invocation call, Frame frame) {
        for (int i = 0; i < Math.min(meanings.size(), call.arguments.size()); i++) {
            Expr argument = call.arguments.get(i);
            Setting setting = meanings.get(i);
            if (setting == Setting.FACTORY_OR_HANDLER) {
                setting = i + 1 < call.arguments.size() ? Setting.FACTORY : factoryOrHandler(argument);
            } else if (setting == Setting.NAME && model.resolver().isA(argument, Types.THREAD_FACTORY)) {
                setting = Setting.FACTORY;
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
        int arity = argument.name().equals("new") ? 1 : resolver.arityOf(argument);
        String typeName = resolver.typeOf(argument).simpleName();
        if (arity == 1 || resolver.isA(argument, Types.THREAD_FACTORY) || typeName.endsWith("Factory")) {
            return Setting.FACTORY;
        }
        return arity == 2 || resolver.isA(argument, Types.REJECTION_HANDLER) || typeName.endsWith("Policy")
                ? Setting.HANDLER
                : Setting.FACTORY_OR_HANDLER;
    }

    /** The argument of the library call. */
    public @Nullable Value argument(Setting setting) {
        return arguments.get(setting);
    }

    /** The argument of the last setter, or else of the library call. */
    public @Nullable Value get(Setting setting) {
        return current.get(setting);
    }

    /** Whether code other than that which makes the pool changes its sizes. */
    public boolean isResizedLater() {
        return resizedLater;
    }

    public Quantity core() {
        if (core == null) {
            PoolKind kind = pool.kind();
            boolean startsWithOne =
                    kind.hasOneThread() || kind == PoolKind.SPRING_POOL || kind == PoolKind.SPRING_SCHEDULER;
            Quantity absent = kind.isForkJoin() ? Quantity.CPUS : Quantity.of(startsWithOne ? 1 : 0);
            core = number(Setting.CORE, pool.creation().node() instanceof Expr.MethodRef ? Quantity.UNKNOWN : absent);
        }
        return core;
    }

    public Quantity max() {
        if (max == null) {
            max = switch (pool.kind()) {
                case CACHED, THREAD_PER_TASK, SPRING_POOL -> number(Setting.MAX, Quantity.UNLIMITED);
                case SPRING_SIMPLE -> {
                    Quantity limit = number(Setting.MAX, Quantity.UNLIMITED);
                    yield limit.is(-1) ? Quantity.UNLIMITED : limit;
                }
                case SCHEDULER, SINGLE_SCHEDULER, SPRING_SCHEDULER -> core();
                default -> number(Setting.MAX, core());
            };
        }
        return max;
    }

    private Quantity number(Setting setting, Quantity absent) {
        Value value = current.get(setting);
        return value != null ? values.number(value) : configuredOutOfSight ? Quantity.UNKNOWN : absent;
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
    public List<WorkQueue> queues() {
        if (queues == null) {
            queues = findQueues();
        }
        return queues;
    }

    public boolean mayQueueWithoutBound() {
        return queues().stream().anyMatch(WorkQueue::mayBeUnbounded);
    }

    private List<WorkQueue> findQueues() {
        Value queue = get(Setting.QUEUE);
        Value capacity = get(Setting.CAPACITY);
        Node creation = pool.creation().node();
        if (queue != null) {
            List<WorkQueue> found = WorkQueue.of(model, queue);
            return pool.kind().isSafePool() && found.stream().anyMatch(WorkQueue::mayBeUnbounded)
                    ? List.of(WorkQueue.unknown(creation))
                    : found;
        } else if (capacity != null) {
            return List.of(WorkQueue.withCapacity(capacity.node(), values.number(capacity)));
        }
        return List.of(
                switch (pool.kind()) {
                    case CACHED, SAFE_CACHED, THREAD_PER_TASK, SPRING_SIMPLE ->
                        WorkQueue.withCapacity(creation, Quantity.of(0));
                    case SAFE_POOL ->
                        pool.usage().calls("handOff").isEmpty()
                                ? WorkQueue.unknown(creation)
                                : WorkQueue.withCapacity(creation, Quantity.of(0));
                    case PLAIN, SAFE_SINGLE, SAFE_SCHEDULER -> WorkQueue.unknown(creation);
                    default ->
                        configuredOutOfSight || pool.overrides("createQueue")
                                ? WorkQueue.unknown(creation)
                                : WorkQueue.withCapacity(creation, Quantity.UNLIMITED);
                });
    }

    public Rejection rejection() {
        Value handler = get(Setting.HANDLER);
        if (handler != null) {
            return Rejection.of(model, handler);
        }
        return get(Setting.FACTORY_OR_HANDLER) != null ? Rejection.UNKNOWN : Rejection.ABORT;
    }

    /** Whether its threads are seen to keep the JDK's or Spring's default names. */
    public boolean leavesThreadsUnnamed() {
        PoolKind kind = pool.kind();
        if (kind.isSafePool()
                || kind.isForkJoin()
                || kind == PoolKind.THREAD_PER_TASK
                || get(Setting.NAME) != null
                || get(Setting.FACTORY_OR_HANDLER) != null) {
            return false;
        }
        Value factory = get(Setting.FACTORY);
        if (factory != null) {
            return new ThreadNaming(model).isUnnamed(factory);
        }
        boolean namedBySpring =
                kind.isSpring() && (configuredOutOfSight || pool.usage().isBean());
        return !namedBySpring && !(pool.creation().node() instanceof Expr.MethodRef) && !namesThreadsItself();
    }

    public boolean usesVirtualThreads() {
        return !pool.usage().calls("setVirtualThreads").isEmpty() || factoryInvokes("ofVirtual");
    }

    /** Whether its factory is seen to make them; an unknown factory makes neither kind. */
    public boolean usesPlatformThreads() {
        return factoryInvokes("ofPlatform", "Thread", "defaultThreadFactory");
    }

    private boolean factoryInvokes(String... names) {
        Value factory = get(Setting.FACTORY);
        return factory != null
                && values.origins(factory).stream()
                        .flatMap(origin -> origin.node().all(Expr.Invocation.class).stream())
                        .anyMatch(call -> List.of(names).contains(call.name()));
    }

    private boolean namesThreadsItself() {
        TypeDecl subclass = pool.subclass();
        return subclass != null && !subclass.unit().named("setName", subclass).isEmpty();
    }

    /** Whether an idle pool is left with no thread, so that forgetting it costs nothing. Unknown counts as yes. */
    public boolean threadsAllExpire() {
        Value timeout = get(Setting.CORE_TIMEOUT);
        boolean coreExpires = timeout != null && !values.number(timeout).is(0);
        return coreExpires || pool.kind().isForkJoin() || core().high(Quantity.MAX_CPUS) <= 0;
    }

    /** The methods whose callers would tell more about these settings. */
    Set<Method> awaited() {
        return values.awaitedBy(() -> {
            evaluate(Setting.CORE, Setting.MAX, Setting.CAPACITY);
            findQueues();
            rejection();
            leavesThreadsUnnamed();
        });
    }

    private void evaluate(Setting... numbers) {
        for (Setting setting : numbers) {
            number(setting, Quantity.UNKNOWN);
        }
    }
}
