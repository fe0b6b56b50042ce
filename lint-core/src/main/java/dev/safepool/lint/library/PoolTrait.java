package dev.safepool.lint.library;

/** How a {@link LibraryPool} differs from a {@code ThreadPoolExecutor} of the same sizes. */
public enum PoolTrait {
    /** It adds threads up to its maximum before it queues a task. */
    GROWS_FIRST,
    /** Its capacity is that of each thread's own queue. */
    QUEUE_FOR_EACH_THREAD,
    /** Unless it is given a queue, it has one only while its core size is above zero. */
    HANDS_OFF_WITHOUT_CORE,
    /** A size of zero asks for the default one. */
    ZERO_MEANS_DEFAULT,
    /** The call gives a builder, whose steps decide the sizes. */
    SIZED_BY_STEPS,
    /** The call gives a builder of something else, which has this pool only if it is built without another. */
    FALLBACK,
    /** Its threads have telling names, or none that the caller could change. */
    NAMED,
    MAY_BE_DAEMONS,
    /** It has a thread even when it is idle, and its core size is zero. */
    KEEPS_A_THREAD,
    /** It has no thread until it is started, which a server usually does, and then stops it too. */
    IDLE_UNTIL_STARTED,
    /** Its library stops it. */
    MANAGED,
    /** Its threads belong to another pool. */
    BORROWS_THREADS,
    /** The library has one for the whole JVM, and the call only uses it. */
    SHARED,
    /** The call also gives it a task. */
    TAKES_TASK,
    /** It runs each request that a server receives. */
    SERVES_REQUESTS,
    /** The library paces the work that it queues there, so only the code's own tasks can flood it. */
    PACED,
    /** Its queue is the library's own affair, and is not meant to be bounded. */
    EVENT_LOOPS
}
