package dev.safepool.lint.library;

/** The families of pools, by how they grow and queue. */
public enum PoolKind {
    FIXED,
    SINGLE,
    CACHED,
    /** A {@code ThreadPoolExecutor} made by its constructor. */
    PLAIN,
    SCHEDULER,
    SINGLE_SCHEDULER,
    WORK_STEALING,
    FORK_JOIN,
    THREAD_PER_TASK,
    SPRING_POOL,
    SPRING_SIMPLE,
    SPRING_SCHEDULER,
    /** An adapter that was given nothing to adapt. */
    SPRING_SINGLE,
    /** One that a {@link LibraryPool} describes. */
    LIBRARY,
    SAFE_POOL,
    SAFE_SINGLE,
    SAFE_CACHED,
    SAFE_SCHEDULER;

    public boolean isJdkScheduler() {
        return this == SCHEDULER || this == SINGLE_SCHEDULER;
    }

    public boolean isScheduler() {
        return isJdkScheduler() || this == SPRING_SCHEDULER || this == SAFE_SCHEDULER;
    }

    public boolean isSpring() {
        return this == SPRING_POOL || this == SPRING_SIMPLE || this == SPRING_SCHEDULER || this == SPRING_SINGLE;
    }

    public boolean isSafePool() {
        return this == SAFE_POOL || this == SAFE_SINGLE || this == SAFE_CACHED || this == SAFE_SCHEDULER;
    }

    public boolean isForkJoin() {
        return this == WORK_STEALING || this == FORK_JOIN;
    }

    public boolean hasOneThread() {
        return this == SINGLE || this == SINGLE_SCHEDULER || this == SAFE_SINGLE || this == SPRING_SINGLE;
    }
}
