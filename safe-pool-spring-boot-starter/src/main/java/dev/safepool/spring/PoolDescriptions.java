package dev.safepool.spring;

import dev.safepool.PoolStats;
import dev.safepool.RecentStats;
import dev.safepool.SafePool;
import dev.safepool.SizingAdvice;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A pool as Actuator shows it: in maps, which every JSON library, JMX and a native image take as they are. */
final class PoolDescriptions {
    private PoolDescriptions() {}

    static Map<String, Object> of(SafePool pool) {
        PoolStats stats = pool.stats();
        Map<String, Object> all = new LinkedHashMap<>();
        all.put("stalled", stats.isStalled());
        all.put("settings", settings(pool, stats));
        all.put("figures", figures(stats));
        all.put("lastMinute", lastMinute(stats.recent()));
        all.put("advice", advice(stats.advice()));
        stats.lastStall().ifPresent(stall -> all.put("lastStall", stall(stall)));
        return all;
    }

    static Map<String, Object> stall(PoolStats.Stall stall) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("began", stall.began().toString());
        map.put("report", stall.report());
        return map;
    }

    private static Map<String, Object> settings(SafePool pool, PoolStats stats) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("coreSize", stats.corePoolSize());
        map.put("maxSize", stats.maximumPoolSize());
        map.put("queueCapacity", stats.queueCapacity());
        map.put("keepAliveSeconds", pool.getKeepAliveTime(TimeUnit.SECONDS));
        map.put("whenFull", pool.getRejectedExecutionHandler().toString());
        return map;
    }

    private static Map<String, Object> figures(PoolStats stats) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("threads", stats.poolSize());
        map.put("peakThreads", stats.peakPoolSize());
        map.put("active", stats.activeCount());
        map.put("queued", stats.queueSize());
        map.put("peakQueued", stats.peakQueueSize());
        map.put("completed", stats.completed());
        map.put("failed", stats.failed());
        map.put("rejected", stats.rejected());
        map.put("dropped", stats.dropped());
        map.put("stalls", stats.stalls());
        return map;
    }

    private static Map<String, Object> lastMinute(RecentStats recent) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("submittedPerSecond", recent.submittedPerSecond());
        map.put("completedPerSecond", recent.completedPerSecond());
        map.put("rejectedPerSecond", recent.rejectedPerSecond());
        map.put("waitMillis", percentiles(recent.queueWait()));
        map.put("runMillis", percentiles(recent.runTime()));
        return map;
    }

    private static Map<String, Object> percentiles(RecentStats.Percentiles times) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("p50", millis(times.p50()));
        map.put("p99", millis(times.p99()));
        map.put("max", millis(times.max()));
        return map;
    }

    private static Map<String, Object> advice(SizingAdvice advice) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("threads", advice.threads());
        map.put("queueCapacity", advice.queueCapacity());
        map.put("reasoning", advice.reasoning());
        return map;
    }

    private static double millis(Duration time) {
        return time.toNanos() / 1e6;
    }
}
