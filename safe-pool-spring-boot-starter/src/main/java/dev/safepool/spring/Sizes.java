package dev.safepool.spring;

import static dev.safepool.spring.Settings.orElse;

import dev.safepool.PoolStats;
import dev.safepool.SafePool;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Some of a pool's sizes. */
final class Sizes {
    final @Nullable Integer core;
    final @Nullable Integer max;
    final @Nullable Integer queueCapacity;

    Sizes(@Nullable Integer core, @Nullable Integer max, @Nullable Integer queueCapacity) {
        this.core = core;
        this.max = max == null || max == Integer.MAX_VALUE ? null : max; // Spring's word for "not set".
        this.queueCapacity = queueCapacity;
    }

    /**
     * Those that differ from earlier properties, so that what a customizer or an operator has set since stays.
     *
     * @throws IllegalArgumentException if the queue's bound is gone
     */
    Sizes changedSince(Sizes before) {
        if (queueCapacity == null && before.queueCapacity != null) {
            throw new IllegalArgumentException("its queue-capacity is no longer set");
        }
        Integer capacity = Objects.equals(queueCapacity, before.queueCapacity) ? null : queueCapacity;
        if (Objects.equals(core, before.core) && Objects.equals(max, before.max)) {
            return new Sizes(null, null, capacity);
        }
        return new Sizes(core, max == null && before.max != null ? core : max, capacity);
    }

    /**
     * Sets all of them or none. A thread limit that is not given follows the other where it must, and a pool of one size
     * keeps one size if only the core is given.
     *
     * @throws IllegalArgumentException with the reason, if the pool cannot have them
     */
    void applyTo(SafePool pool) {
        PoolStats now = pool.stats();
        int newCore = orElse(core, Math.min(now.corePoolSize(), orElse(max, Integer.MAX_VALUE)));
        boolean isFixed = now.corePoolSize() == now.maximumPoolSize();
        int newMax = orElse(max, Math.max(newCore, isFixed ? 1 : now.maximumPoolSize()));
        if (newCore < 0 || newMax < Math.max(newCore, 1) || newMax == Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a core size of " + newCore + " and a maximum of " + newMax
                    + " do not fit: the core size must be from 0 to the maximum, and the maximum at least 1");
        }
        if (queueCapacity != null && queueCapacity != now.queueCapacity()) {
            try {
                pool.setQueueCapacity(queueCapacity);
            } catch (UnsupportedOperationException refusal) {
                throw new IllegalArgumentException(refusal.getMessage(), refusal);
            }
        }
        pool.resize(newCore, newMax);
    }
}
