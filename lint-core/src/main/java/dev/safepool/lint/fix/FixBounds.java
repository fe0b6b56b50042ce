package dev.safepool.lint.fix;

import java.time.Duration;

/** The bounds that suggestions and fixes write, and the library that they write them in.
 *
 * @param basis the measurement that they come from, as a sentence; empty for a guess
 */
public record FixBounds(int queueCapacity, int maxThreads, Duration maxWait, Target target, String basis) {
    public static final FixBounds DEFAULT = new FixBounds(10_000, 256, Duration.ofSeconds(60), Target.SAFE_POOL);

    public FixBounds(int queueCapacity, int maxThreads, Duration maxWait, Target target) {
        this(queueCapacity, maxThreads, maxWait, target, "");
    }

    public FixBounds with(Target other) {
        return new FixBounds(queueCapacity, maxThreads, maxWait, other, basis);
    }
}
