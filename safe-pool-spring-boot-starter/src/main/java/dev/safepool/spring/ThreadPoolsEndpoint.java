package dev.safepool.spring;

import dev.safepool.SafePool;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.InvalidEndpointRequestException;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.lang.Nullable;

/** Actuator's endpoint {@code threadpools}. Spring's {@code Nullable} is the one by which every Boot knows an optional value. */
@Endpoint(id = "threadpools")
public class ThreadPoolsEndpoint {
    private final LivePools live;

    ThreadPoolsEndpoint(LivePools live) {
        this.live = live;
    }

    @ReadOperation
    public Map<String, Object> pools() {
        Map<String, Object> pools = new LinkedHashMap<>();
        live.byName().forEach((name, pool) -> pools.put(name, PoolDescriptions.of(pool)));
        return Collections.singletonMap("pools", pools);
    }

    @ReadOperation
    @Nullable
    public Map<String, Object> pool(@Selector String name) {
        SafePool pool = live.byName().get(name);
        return pool == null ? null : PoolDescriptions.of(pool);
    }

    @WriteOperation
    public Map<String, Object> resize(
            @Selector String name,
            @Nullable Integer coreSize,
            @Nullable Integer maxSize,
            @Nullable Integer queueCapacity) {
        SafePool pool = live.byName().get(name);
        if (pool == null) {
            throw refusal("there is no pool of that name");
        } else if (coreSize == null && maxSize == null && queueCapacity == null) {
            throw refusal("it gives none of coreSize, maxSize and queueCapacity");
        } else if (maxSize != null && maxSize == Integer.MAX_VALUE) {
            throw refusal("that maxSize is no limit");
        }
        try {
            new Sizes(coreSize, maxSize, queueCapacity).applyTo(pool);
        } catch (IllegalArgumentException refused) {
            throw refusal(String.valueOf(refused.getMessage()));
        }
        return PoolDescriptions.of(pool);
    }

    private static InvalidEndpointRequestException refusal(String why) {
        String message = "The request has changed nothing, as " + why;
        return new InvalidEndpointRequestException(message, message);
    }
}
