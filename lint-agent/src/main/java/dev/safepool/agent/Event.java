package dev.safepool.agent;

/** What woven code tells the agent. Each has a subject, and some a detail. */
enum Event {
    POOL_MADE,
    TASK_ARRIVED,
    TASK_REFUSED,
    WORKER_STARTED,
    /** The detail is whether a task's exception has ended the worker. */
    WORKER_ENDED,
    /** The subject is the future, and the detail the exception. */
    FUTURE_FAILED,
    POOL_TERMINATED,
    /** One of Spring's executors, which makes its pool later and elsewhere. */
    OWNER_MADE,
    /** The detail is the name of its bean, or null. */
    OWNER_STARTS
}
