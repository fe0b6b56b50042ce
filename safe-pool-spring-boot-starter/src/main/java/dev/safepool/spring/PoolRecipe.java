package dev.safepool.spring;

import dev.safepool.Overload;
import dev.safepool.PoolBuilder;
import dev.safepool.PoolOptions;
import dev.safepool.SafePool;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Function;

/** Turns sizes as Spring spells them, where {@link Integer#MAX_VALUE} means "not set", into a bounded pool. */
final class PoolRecipe {
    private final String name;
    private final String properties;
    private final SafePoolProperties.Execution behaviour;
    private final SafePoolProperties.WhenFull usualPolicy;

    /** The sizes are set under {@code properties}. */
    PoolRecipe(
            String name,
            String properties,
            SafePoolProperties.Execution behaviour,
            SafePoolProperties.WhenFull usualPolicy) {
        this.name = name;
        this.properties = properties;
        this.behaviour = behaviour;
        this.usualPolicy = usualPolicy;
    }

    /** Without a maximum, the core size is the limit. */
    static int limit(int core, int max) {
        return max == Integer.MAX_VALUE ? Math.max(core, 1) : max;
    }

    SafePool build(int core, int max, int capacity, Function<PoolBuilder, SafePool> finish) {
        if (capacity == Integer.MAX_VALUE) {
            throw PoolPropertyException.missingBound(name, properties + ".queue-capacity");
        } else if (core > max) {
            throw new PoolPropertyException(
                    "The pool \"" + name + "\" has a core size of " + core + ", above its maximum of " + max + ".",
                    "Lower " + properties + ".core-size, or raise " + properties + ".max-size.");
        }
        try {
            PoolBuilder.QueueStep sized = SafePool.builder(name).threads(core, limit(core, max));
            return finish.apply((capacity > 0 ? sized.queueCapacity(capacity) : sized.handOff())
                    .growBeforeQueueing(behaviour.isGrowBeforeQueueing())
                    .stallAfter(behaviour.getStallAfter())
                    .whenFull(policy()));
        } catch (IllegalArgumentException refusal) {
            throw PoolPropertyException.refused(name, "its properties, such as " + properties + ".*", refusal);
        }
    }

    private Overload policy() {
        SafePoolProperties.WhenFull given = behaviour.getWhenFull();
        switch (given != null ? given : usualPolicy) {
            case CALLER_RUNS:
                return Overload.callerRuns();
            case BLOCK:
                return Overload.block(behaviour.getMaxWait());
            default:
                return Overload.reject();
        }
    }

    /** Applies a handler that a customizer has given to one of Spring's executors, in place of Spring's default. */
    static void keepCustomHandler(PoolOptions<?> builder, RejectedExecutionHandler handler) {
        if (handler.getClass() != ThreadPoolExecutor.AbortPolicy.class) {
            builder.whenFull(handler);
        }
    }
}
