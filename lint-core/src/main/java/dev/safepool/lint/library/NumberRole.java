package dev.safepool.lint.library;

/** The library calls whose numeric result can be worked out. */
public enum NumberRole implements Role {
    COUNTS_CPUS,
    MIN,
    MAX,
    CEIL,
    FLOOR,
    ROUND
}
