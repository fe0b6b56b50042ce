package dev.safepool.lint.library;

/** What a method of a pool, or one that is given a pool, does. */
public enum PoolRole implements Role {
    SHUTS_DOWN,
    /** Of those, the ones that interrupt running tasks, at once or after a grace. */
    INTERRUPTS_TASKS,
    /** Of those, the ones that return only when the tasks have ended. */
    DRAINS,
    SHUTS_DOWN_ARGUMENT,
    /** A helper that can't be seen, and is named for stopping the pool that it is given. */
    SEEMS_TO_STOP_ARGUMENT,
    /** Has its argument shut down when the JVM exits, and holds on to it until then. */
    STOPS_ARGUMENT_AT_EXIT,
    /** Makes daemons of its argument's threads. */
    MAKES_DAEMONS,
    AWAITS_TERMINATION,
    TESTS_TERMINATION,
    TESTS_SHUTDOWN,
    /** The result is the pool inside the receiver. */
    UNWRAPS,
    /** Makes an object that passes its tasks on to the pool that it is given. */
    WRAPS,
    /** Uses its executor argument to run a task, and does not keep it. */
    BORROWS,
    /** Goes on using its executor argument, and never stops it. */
    KEEPS_BORROWED,
    /** Has the pool wrap each task. */
    DECORATES_TASKS,
    /** Gives the executor that it is handed one lasting task for each of its event loops, and nothing else. */
    RUNS_EVENT_LOOPS,
    /** Gives the executor that it is handed a few tasks at a time, however busy the program is. */
    SUBMITS_FEW,
    /** Only looks at the executor that it is handed. */
    SUBMITS_NOTHING,
    /** Leads from safe-pool's builder to the pool. */
    BUILDS,
    /** Ends a library's builder, and so makes its pool. */
    FINISHES_BUILDER,
    /** Starts the threads of a pool that has none until then. */
    STARTS,
    /** Shuts a pool down, under a name that is too common to mean that on anything else. */
    STOPS,
    /** The result is the handler that its receiver, a constant, stands for. */
    NAMES_POLICY,
    HANDS_OFF,
    KEEPS_PERIODIC_ALIVE,
    /** Gives the object an executor to use in place of the pool that it would make. */
    REPLACES_POOL,
    /** Makes the pool inside one of Spring's executors, from the settings so far. */
    INITIALIZES,
    /** A framework calls the method for an executor, and takes the result as it is. */
    SUPPLIES_EXECUTOR,
    REMOVES_CANCELLED,
    SETS_CORE,
    SETS_HANDLER,
    READS_SIZE,
    READS_QUEUE,
    /** Shows that one of Spring's executors is still being set up, and so checks nothing yet. */
    SETS_UP,
    /** A framework configures the executor that it is given. */
    CONFIGURES,
    /** The JDK's scheduler has it, and a {@code SafeScheduler} does not. */
    ONLY_ON_JDK_SCHEDULER,
    /** The result is the JVM's common pool. */
    COMMON_POOL,
    /** Hooks, which a subclass may override. */
    MAKES_QUEUE,
    WRAPS_TASK,
    FOLLOWS_TASK,
    HANDLES_REJECTION
}
