package dev.safepool.lint.library;

/** How a value travels through collections, maps, streams, optionals and atomic references. */
public enum ContainerRole implements Role {
    /** The result is the first argument, or a thin shell around it. */
    STANDS_FOR_ARGUMENT,
    /** The last argument goes into the receiver. */
    STORES,
    /** The argument's elements go into the receiver. */
    STORES_ALL,
    /** The result may be the last argument. */
    FALLS_BACK,
    /** The result holds the arguments. */
    GATHERS,
    /** Of those, the ones whose result cannot grow. */
    GATHERS_FOR_GOOD,
    /** The result holds the numbers from its first argument up to its second. */
    COUNTS_UP,
    INCLUDES_END,
    /** Stores its last argument if the receiver holds its first, and says whether it did. */
    SETS_IF_EQUAL,
    /** Stores its argument, and returns what was there. */
    SWAPS,
    /** The result is one of the receiver's elements. */
    RETRIEVES,
    /** The element that it gives may be a map's entry, which is a container itself. */
    MAY_GIVE_ENTRY,
    /** The function's result goes into the receiver, and is the result. */
    COMPUTES,
    /** The result is an instance of the class that it is given. */
    LOOKS_UP_BY_CLASS,
    /** Hands no element out. */
    KEEPS_ELEMENTS,
    /** The result is a new, empty container. */
    MAKES_CONTAINER,
    /** The result holds the same elements as the container that is used. */
    VIEWS,
    /** The function is called with each element. */
    VISITS,
    /** Of those, the ones that are not mostly called on an optional. */
    VISITS_ALL,
    /** The function's results are the elements of the result. */
    MAPS,
    /** The function's result is dropped. */
    CONSUMES,
    /** The function runs on the caller's thread before the call, or the stream's last one, returns. */
    RUNS_AT_ONCE,
    /** Its argument is a collector, whose own arguments are functions. */
    COLLECTS,
    GOES_PARALLEL,
    GOES_SEQUENTIAL,
    MEASURES,
    /** Leaves the container as it is. */
    ONLY_READS,
    /** Adds to a queue, or returns false. */
    OFFERS,
    /** Adds to a queue, waiting for room. */
    PUTS,
    /** Makes room in a queue, or looks for it. */
    MAKES_ROOM,
    /** Means the same on a queue with a bound as on one without. */
    IGNORES_BOUND,
    TELLS_ROOM,
    MAKES_BOUNDED_QUEUE,
    BOUNDS_QUEUE_BY_LAST_ARGUMENT,
    MAKES_UNBOUNDED_QUEUE,
    /** Has the queue refuse tasks while the pool that it is given can still grow. */
    MAKES_POOL_GROW_FIRST,
    MAKES_HAND_OFF
}
