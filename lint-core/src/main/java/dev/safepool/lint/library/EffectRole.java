package dev.safepool.lint.library;

/** What a call does to the thread that makes it. */
public enum EffectRole implements Role {
    /** Holds the thread until something outside happens. */
    BLOCKS,
    /** Tells a fork/join pool that it waits, so that the pool makes up for the thread. */
    BLOCKS_MANAGED,
    /** Waits, and throws {@code InterruptedException} if its thread is interrupted. */
    INTERRUPTIBLE,
    /** Asks no server, even on a {@link TypeRole#REMOTE} type. */
    STAYS_LOCAL,
    /** Reads, writes or copies a whole file. */
    TRANSFERS_FILE,
    /** Changes a database, in the transaction of its thread if there is one. */
    WRITES_DATA,
    /** Waits for an element, however long none comes. */
    TAKES,
    /** Makes its receiver unusable. */
    CLOSES,
    /** Of those, the ones that declare an exception. */
    MAY_FAIL_TO_CLOSE,
    /** So does this, where the receiver is a library's client or an executor. */
    STOPS_CLIENT,
    CLOSES_ARGUMENT,
    /** Only signals, counts or tells the time, and has no failure to lose. */
    CANNOT_FAIL,
    /** In practice does not fail. */
    KEEPS_BOOKS,
    LOGS,
    /** Works out a value, and changes nothing. */
    READS,
    /** Turns text, such as a setting, into a value. */
    PARSES,
    /** Throws the exception that it is given. */
    RETHROWS,
    LOCKS,
    TRIES_LOCK,
    UNLOCKS,
    /** Compares a string or takes it apart. */
    TESTS_TEXT,
    /** The result is much the same string. */
    KEEPS_TEXT,
    /** The thread that calls it serves many connections. */
    SELECTS,
    /** A network library calls it on an I/O thread. */
    IO_CALLBACK,
    ADDS_LISTENER,
    /** The JVM calls it, once. */
    STARTS_PROGRAM
}
