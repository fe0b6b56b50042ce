package dev.safepool.lint.library;

/** What a library's type, and each of its subtypes, stands for. */
public enum TypeRole implements Role {
    /** It gives the threads that it starts names of its own. */
    NAMES_ITS_THREADS,
    /** It gives its pool a task for each message that arrives. */
    RECEIVES_MESSAGES,
    /** Its methods set up the pool that its last one makes. */
    POOL_BUILDER,
    ABORTS,
    RUNS_IN_CALLER,
    DISCARDS,
    DISCARDS_OLDEST,
    /** By its name, where the type itself can't be seen. */
    THREAD_FACTORY,
    REJECTION_HANDLER,
    /** A pool that takes handlers of its own library, and not the JDK's. */
    REFUSES_JDK_HANDLERS,
    /** A thread factory that makes daemons only if its constructor is told to. */
    USER_THREADS_UNLESS_TOLD,
    /** Each of its methods, and each that a project's subtype leaves abstract, waits for a server. */
    REMOTE,
    /** The result of a call that does not wait for its work. */
    DEFERRED_RESULT,
    /** Its elements do not lie in memory, and there may be no last one. */
    READS_ON_DEMAND,
    /** Closing it is the way to wake a thread that waits on it. */
    WAKES_WHEN_CLOSED,
    /** A thread-local that keeps its value from one task to the next. */
    THREAD_LOCAL,
    /** A framework fills it on the thread that serves a request. */
    CONTEXT_HOLDER,
    /** A functional interface whose method has no result. */
    VOID_FUNCTION,
    /** Its code, and the callbacks that it is given, run on threads that serve many connections. */
    NETWORK_IO
}
