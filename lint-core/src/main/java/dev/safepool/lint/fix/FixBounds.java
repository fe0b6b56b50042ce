package dev.safepool.lint.fix;

import java.time.Duration;

/** The bounds that suggestions and fixes write. */
public record FixBounds(int queueCapacity, int maxThreads, Duration maxWait) {
    public static final FixBounds DEFAULT = new FixBounds(10_000, 256, Duration.ofSeconds(60));
}
