package dev.safepool.lint.fix;

import java.time.Duration;

/** The bounds that suggestions and fixes write, and the library that they write them in. */
public record FixBounds(int queueCapacity, int maxThreads, Duration maxWait, Target target) {
    public static final FixBounds DEFAULT = new FixBounds(10_000, 256, Duration.ofSeconds(60), Target.SAFE_POOL);

    public FixBounds with(Target other) {
        return new FixBounds(queueCapacity, maxThreads, maxWait, other);
    }
}
