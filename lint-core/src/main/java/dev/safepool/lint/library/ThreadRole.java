package dev.safepool.lint.library;

/** The methods of threads, thread factories and their builders. */
public enum ThreadRole implements Role {
    STARTS,
    SETS_NAME,
    READS_NAME,
    /** On a thread, a builder or an executor; with no argument it means yes. */
    SETS_DAEMON,
    CURRENT,
    INTERRUPTS,
    TESTS_INTERRUPT,
    /** The methods of a thread-local. */
    MAKES_LOCAL,
    READS_LOCAL,
    SETS_LOCAL,
    CLEARS_LOCAL,
    /** The static methods of a {@link TypeRole#CONTEXT_HOLDER}, and those that fill what it holds. */
    READS_CONTEXT,
    SETS_CONTEXT,
    /** A factory's one method. */
    MAKES_THREAD,
    /** The result is a factory that leaves threads with the JDK's names. */
    DEFAULT_FACTORY,
    /** Of those, the one that a pool has if it is given none. */
    JDK_FACTORY,
    SAFE_POOL_FACTORY,
    /** A static call that starts a builder; the other builders start with {@code new}. */
    STARTS_BUILDER,
    PLATFORM_BUILDER,
    VIRTUAL_BUILDER,
    NAMES_THREADS,
    /** Hands the making of threads, and perhaps their naming, to another factory. */
    DELEGATES,
    BUILDS_FACTORY
}
