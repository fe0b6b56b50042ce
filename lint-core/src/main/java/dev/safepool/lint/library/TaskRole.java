package dev.safepool.lint.library;

/** The calls that hand tasks to pools, run them, and wait for or cancel them. */
public enum TaskRole implements Role {
    EXECUTES,
    SUBMITS,
    /** Gives a completion service a task, which keeps the future. */
    SUBMITS_FOR_LATER,
    SUBMITS_BATCH,
    SCHEDULES_ONCE,
    SCHEDULES_PERIODIC,
    /** Runs a task on the common pool, unless its last argument is an executor. */
    STARTS_STAGE,
    /** Of those, the ones that follow no other stage. */
    BEGINS_CHAIN,
    /** A stage that turns a failure before it into a result. */
    RECOVERS,
    /** A stage whose function is shown a failure before it, as its last parameter, and passes it on. */
    OBSERVES_FAILURE,
    /** A stage whose first argument is another stage, and second the task. */
    JOINS_STAGES,
    /** The result completes only after the future that it is called on, or given. */
    DEPENDS_ON_FUTURE,
    /** Waits on the future that it is called on, without a time-out if it has no argument. */
    WAITS,
    /** Keeps a later wait for the future from lasting for ever. */
    LIMITS_WAIT,
    /** Waits on the future that it is given, without a time-out if that is its only argument. */
    WAITS_FOR_ARGUMENT,
    /** Waits until one that {@link #SIGNALS} is called on the same object, or until that object has run. */
    AWAITS_SIGNAL,
    SIGNALS,
    /** Ends the waits for a future, without a result. */
    FAILS_FUTURE,
    TESTS_DONE,
    /** Tells a listener why its future has failed. */
    READS_FAILURE,
    /** Takes a permit of a semaphore, or finds that none is left, with no time-out. */
    TAKES_PERMIT,
    RETURNS_PERMIT,
    TAKES_COMPLETED,
    CANCELS,
    /** The one method of a functional interface. */
    FUNCTION,
    /** Of those, the ones of a task. */
    RUNS,
    RETURNS_OR_THROWS,
    SUPPLIES
}
