package dev.safepool;

/** What a pool can log a failure of. They are constants so that naming one needs no memory, of which there may be none. */
enum Fault {
    TASK("a task failed"),
    SUBMITTED_TASK("a submitted task failed"),
    PERIODIC_RUN("a periodic task failed, and will run again"),
    PERIODIC_DEATH("a periodic task failed, and will not run again"),
    DECORATOR_BEFORE("a decorator failed, so its task runs undecorated"),
    DECORATOR_AFTER("a decorator failed after its task"),
    LISTENER_BEFORE("the listener failed before a task"),
    LISTENER_AFTER("the listener failed after a task"),
    LISTENER_REPORT("the listener failed to take a report"),
    LISTENER_BEHIND("the listener is still busy with an earlier report, and misses one"),
    LISTENER_TERMINATED("the listener failed at termination"),
    ON_FAILURE("onFailure failed"),
    ON_DROP("onDrop failed"),
    UNCAUGHT_HANDLER("the uncaught-exception handler failed"),
    OTHER_FUTURE("a future that the pool did not make could not be read or completed"),
    COMPARATOR("the queue's comparator failed, so a task leaves out of order"),
    GET_DELAY("getDelay failed, so its task is due at once"),
    QUEUE("the queue failed"),
    THREAD_START("a thread could not be started"),
    THREAD_DIED("a thread ended without finishing its work, and is replaced"),
    INTERRUPT("a thread could not be interrupted"),
    WORKER("a worker failed between tasks, and tries again"),
    WATCHDOG("the pool could not be watched"),
    MBEAN("the pool's MBean could not be registered");

    final String text;

    Fault(String text) {
        this.text = text;
    }
}
