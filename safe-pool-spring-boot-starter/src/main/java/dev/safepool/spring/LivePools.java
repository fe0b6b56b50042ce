package dev.safepool.spring;

import dev.safepool.SafePool;
import dev.safepool.SafePools;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** Every live pool of the JVM, each under a name that no other has and that it keeps for life. */
final class LivePools {
    private final PoolLifecycle lifecycle;
    private final Map<SafePool, String> names = new WeakHashMap<>();

    LivePools(PoolLifecycle lifecycle) {
        this.lifecycle = lifecycle;
    }

    /** The context's own pools choose first. A second pool called {@code io} is {@code io~2}, which fits a URL. */
    synchronized SortedMap<String, SafePool> byName() {
        List<SafePool> live = new ArrayList<>();
        lifecycle.pools().forEach(managed -> live.add(managed.pool()));
        live.addAll(SafePools.all());
        live.removeIf(SafePool::isTerminated);
        names.keySet().removeIf(SafePool::isTerminated);

        Set<String> taken = new HashSet<>(names.values());
        SortedMap<String, SafePool> pools = new TreeMap<>();
        for (SafePool pool : live) {
            pools.put(
                    names.computeIfAbsent(pool, unnamed -> claim(unnamed.stats().name(), taken)), pool);
        }
        return pools;
    }

    private static String claim(String wanted, Set<String> taken) {
        String name = wanted;
        for (int number = 2; !taken.add(name); number++) {
            name = wanted + "~" + number;
        }
        return name;
    }
}
