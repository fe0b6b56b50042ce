package dev.safepool.spring;

import dev.safepool.PoolStats;
import java.util.LinkedHashMap;
import java.util.Map;

/** The health component's answer at one moment, apart from the classes that differ between Boot's versions. */
final class PoolHealth {
    /** Boot leaves a status that it does not know out of the overall one, so no probe restarts the application over it. */
    final String status;

    final Map<String, Object> details = new LinkedHashMap<>();

    PoolHealth(LivePools live) {
        Map<String, Object> stalled = new LinkedHashMap<>();
        live.byName().forEach((name, pool) -> {
            PoolStats stats = pool.stats();
            if (stats.isStalled()) {
                stats.lastStall().ifPresent(stall -> stalled.put(name, PoolDescriptions.stall(stall)));
            }
        });
        status = stalled.isEmpty() ? "UP" : "STALLED";
        if (!stalled.isEmpty()) {
            details.put("stalled", stalled);
        }
    }
}
