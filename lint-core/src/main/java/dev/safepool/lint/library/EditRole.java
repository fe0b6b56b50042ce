package dev.safepool.lint.library;

/** What an edit must know about a library, to prove itself safe or to see what it would break. */
public enum EditRole implements Role {
    /** The result is the thread that makes the call. */
    GIVES_CURRENT_THREAD,
    /** The result is a lock whose text has its owner's name. */
    GIVES_OWNED_LOCK,
    /** Hands out, or prints, threads or their names that the caller did not make. */
    LISTS_THREADS,
    /** Does the same to a thread, or to a lock that it holds, whatever its name is. */
    IGNORES_THREAD_NAME,
    /** A hook whose first parameter may be a pool's thread. */
    RECEIVES_THREAD,
    /** Its argument is an object with such a hook. */
    SETS_THREAD_HOOK,
    READS_FACTORY,
    /** The result is a collection or array that is not null, and whose size nothing can change. */
    HAS_FIXED_SIZE,
    /** The result is a collection that is not null, and that no other code can reach. */
    MAKES_OWN_COLLECTION,
    /** Gives out no view of the collection that it is called on. */
    KEEPS_COLLECTION_PRIVATE,
    /** Shows the caller how a task ended. */
    READS_OUTCOME,
    /** Sets a value that stays with the thread. */
    SETS_THREAD_STATE,
    CLEARS_THREAD_STATE,
    /** Says whether a scheduler's tasks that run once still do so after its shutdown. */
    KEEPS_DELAYED_TASKS,
    KEEPS_PERIODIC_TASKS,
    SETS_TIMER,
    /** Of those, the one that counts each period from the run before. */
    REPEATS_AFTER_DELAY,
    ENDS_TIMER,
    /** Works only on a task that a {@code Timer} runs. */
    NEEDS_TIMER
}
