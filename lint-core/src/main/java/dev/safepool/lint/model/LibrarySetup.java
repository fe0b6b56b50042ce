package dev.safepool.lint.model;

import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.LibraryPool;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.stream.Stream;

/** The sizes of a {@link LibraryPool}: what the code gives it, and the library's defaults for the rest. */
record LibrarySetup(Pool pool, LibraryPool defaults) {
    private static final Quantity ZERO = Quantity.of(0);

    /** A library lowers its default core size to a smaller maximum. */
    Quantity core() {
        Quantity core = threads(Setting.CORE, defaults.core());
        boolean follows = pool.settings().get(Setting.CORE) == null && max().isKnown() && !core.isAlways("<=", max());
        return follows ? core.apply("min", max()) : core;
    }

    Quantity max() {
        return threads(Setting.MAX, defaults.max());
    }

    private Quantity threads(Setting setting, LibraryPool.Size absent) {
        Value given = pool.settings().get(setting);
        Quantity size = given == null ? quantity(absent) : pool.settings().number(given);
        if (given != null && pool.has(PoolTrait.ZERO_MEANS_DEFAULT) && size.is(0)) {
            return quantity(absent);
        }
        return given == null && isSetUpElsewhere() ? Quantity.UNKNOWN : size;
    }

    /** Code that is not seen may finish a builder that it is handed. */
    private boolean isSetUpElsewhere() {
        return pool.has(PoolTrait.SIZED_BY_STEPS)
                && pool.usage().calls(PoolRole.FINISHES_BUILDER).isEmpty();
    }

    List<PoolQueue> queues() {
        PoolSettings settings = pool.settings();
        Node creation = pool.creation().node();
        Value queue = settings.get(Setting.QUEUE);
        Value capacity = settings.get(Setting.CAPACITY);
        if (queue != null && !isNull(queue)) {
            return PoolQueue.of(pool.model, queue);
        } else if (capacity != null) {
            Quantity given = settings.number(capacity);
            Quantity least = Quantity.of(defaults.leastCapacity());
            return List.of(PoolQueue.withCapacity(capacity.node(), given.isAlways("<", least) ? least : given));
        } else if (isSetUpElsewhere()) {
            return List.of(PoolQueue.unknown(creation));
        }
        Quantity usual = quantity(defaults.capacity());
        if (pool.has(PoolTrait.HANDS_OFF_WITHOUT_CORE)
                && (core().isAlways("<=", ZERO)
                        || !pool.usage().calls(PoolRole.HANDS_OFF).isEmpty())) {
            usual = ZERO;
        }
        return List.of(PoolQueue.withCapacity(creation, usual));
    }

    private boolean isNull(Value value) {
        return value.node() instanceof Expr.Literal literal && literal.value == null;
    }

    private static Quantity quantity(LibraryPool.Size size) {
        if (size.equals(LibraryPool.Size.UNKNOWN)) {
            return Quantity.UNKNOWN;
        }
        return size.forEachCpu() ? Quantity.CPUS.apply("*", Quantity.of(size.count())) : Quantity.of(size.count());
    }

    boolean growsFirst() {
        Value queue = pool.settings().get(Setting.QUEUE);
        return pool.has(PoolTrait.GROWS_FIRST)
                || (queue != null
                        && Stream.concat(
                                        pool.model.values().origins(queue).stream(),
                                        pool.usage().calls(PoolRole.READS_QUEUE).all().stream()
                                                .map(Use::value))
                                .anyMatch(same -> pool.model
                                        .callsOn(same)
                                        .any(call ->
                                                pool.model.roles().fits(call, ContainerRole.MAKES_POOL_GROW_FIRST))));
    }

    /** Whether forgetting it leaves no thread running. */
    boolean ownsNoThread() {
        return pool.has(PoolTrait.SHARED)
                || pool.has(PoolTrait.BORROWS_THREADS)
                || pool.has(PoolTrait.MANAGED)
                || (pool.has(PoolTrait.IDLE_UNTIL_STARTED)
                        && pool.usage().calls(PoolRole.STARTS).isEmpty());
    }
}
