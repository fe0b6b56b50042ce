package dev.safepool.spring;

import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;

/**
 * Keeps meters for every live pool. It looks for new and ended pools once a second, so building one never waits for a
 * registry, and pools that last a moment do not churn it.
 */
final class PoolMetrics implements SmartInitializingSingleton, DisposableBean {
    private final LivePools live;
    private final ObjectProvider<MeterRegistry> provider;
    private final CountDownLatch destroyed = new CountDownLatch(1);

    // Touched only by the watching thread, once that has started.
    private final Map<MeterRegistry, Map<String, PoolMeters>> bound = new HashMap<>();
    private final List<String> refused = new ArrayList<>();

    PoolMetrics(LivePools live, ObjectProvider<MeterRegistry> provider) {
        this.live = live;
        this.provider = provider;
    }

    @Override
    public void afterSingletonsInstantiated() {
        MeterRegistry primary = provider.getIfUnique();
        (primary != null ? Stream.of(primary) : provider.stream())
                .forEach(registry -> bound.put(registry, new HashMap<>()));
        if (!bound.isEmpty()) {
            bound.forEach(this::catchUp);
            Thread watcher = CleanThreads.inheritingNothing(this::watch, "safe-pool-meters");
            watcher.setDaemon(true);
            watcher.start();
        }
    }

    private void watch() {
        try {
            while (!destroyed.await(1, TimeUnit.SECONDS)) {
                bound.forEach(this::catchUp);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void catchUp(MeterRegistry registry, Map<String, PoolMeters> meters) {
        meters.values().removeIf(PoolMeters::removeIfEnded);
        live.byName().forEach((name, pool) -> {
            try {
                if (!refused.contains(name)) {
                    meters.computeIfAbsent(name, absent -> new PoolMeters(registry, name, pool));
                }
            } catch (RuntimeException refusal) {
                refused.add(name);
                LogFactory.getLog(PoolMetrics.class).warn("The meter registry has refused a pool's meters.", refusal);
            }
        });
    }

    @Override
    public void destroy() {
        destroyed.countDown();
    }
}
