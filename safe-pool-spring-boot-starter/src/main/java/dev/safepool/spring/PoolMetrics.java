package dev.safepool.spring;

import dev.safepool.SafePool;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** Gives Micrometer each pool's figures. */
final class PoolMetrics implements SmartInitializingSingleton {
    private final PoolLifecycle lifecycle;
    private final ObjectProvider<MeterRegistry> registries;

    PoolMetrics(PoolLifecycle lifecycle, ObjectProvider<MeterRegistry> registries) {
        this.lifecycle = lifecycle;
        this.registries = registries;
    }

    @Override
    public void afterSingletonsInstantiated() {
        MeterRegistry primary = registries.getIfUnique();
        (primary != null ? Stream.of(primary) : registries.stream())
                .forEach(registry -> lifecycle.pools().forEach(pool -> bind(registry, pool.name, pool.pool())));
    }

    private static void bind(MeterRegistry registry, String name, SafePool pool) {
        Tags tags = Tags.of("name", name);
        // Actuator has bound those of Spring's own types by now.
        if (registry.find("executor.pool.size").tags(tags).gauge() == null) {
            new ExecutorServiceMetrics(pool, name, Tags.empty()).bindTo(registry);
        }
        FunctionCounter.builder(
                        "safepool.rejected", pool, counted -> counted.stats().rejected())
                .description("The number of tasks that the pool has refused")
                .baseUnit("tasks")
                .tags(tags)
                .register(registry);
        FunctionCounter.builder(
                        "safepool.failed", pool, counted -> counted.stats().failed())
                .description("The number of tasks whose failure has reached the pool")
                .baseUnit("tasks")
                .tags(tags)
                .register(registry);
    }
}
