package dev.safepool.spring;

import dev.safepool.PoolStats;
import dev.safepool.SafePool;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.search.Search;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/** One pool's meters in one registry. Like them, it does not keep the pool alive. */
final class PoolMeters {
    private final MeterRegistry registry;
    private final Tags tags;
    private final WeakReference<SafePool> measured;
    private final List<Meter> meters = new ArrayList<>();

    PoolMeters(MeterRegistry registry, String name, SafePool pool) {
        this.registry = registry;
        this.tags = Tags.of("name", name);
        this.measured = new WeakReference<>(pool);
        // Actuator has bound those of Spring's own types, and the application may have bound others.
        if (registry.find("executor.pool.size").tags(tags).gauge() == null) {
            new ExecutorServiceMetrics(pool, name, Tags.empty()).bindTo(registry);
            meters.addAll(Search.in(registry)
                    .name(meter -> meter.startsWith("executor."))
                    .tags(tags)
                    .meters());
        }
        count(pool, "rejected", "tasks", PoolStats::rejected, "The number of tasks that the pool has refused");
        count(pool, "failed", "tasks", PoolStats::failed, "The number of tasks that have thrown");
        count(pool, "stalls", "stalls", PoolStats::stalls, "How often tasks have waited while none finished");
        meters.add(Gauge.builder("safepool.stalled", pool, it -> it.stats().isStalled() ? 1 : 0)
                .description("1 while the pool is stalled")
                .tags(tags)
                .register(registry));
        meters.add(FunctionTimer.builder(
                        "safepool.wait",
                        pool,
                        it -> it.stats().totalQueueWait().count(),
                        it -> it.stats().totalQueueWait().total().toMillis(),
                        TimeUnit.MILLISECONDS)
                .description("How long tasks have waited for a thread")
                .tags(tags)
                .register(registry));
    }

    private void count(SafePool pool, String what, String unit, ToLongFunction<PoolStats> figure, String description) {
        meters.add(FunctionCounter.builder("safepool." + what, pool, it -> figure.applyAsLong(it.stats()))
                .description(description)
                .baseUnit(unit)
                .tags(tags)
                .register(registry));
    }

    /** Returns whether the pool has ended, and its meters are gone. */
    boolean removeIfEnded() {
        SafePool pool = measured.get();
        boolean ended = pool == null || pool.isTerminated();
        if (ended) {
            meters.forEach(registry::remove);
        }
        return ended;
    }
}
