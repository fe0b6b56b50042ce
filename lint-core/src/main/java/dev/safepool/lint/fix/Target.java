package dev.safepool.lint.fix;

/** The library that replacements are written against. */
public enum Target {
    /** Nothing but the JDK, so the build gains no dependency. */
    JDK,
    /** The builder of safe-pool, where a pool is bounded. Naming threads still takes only the JDK. */
    SAFE_POOL
}
