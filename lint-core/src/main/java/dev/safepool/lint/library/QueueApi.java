package dev.safepool.lint.library;

/** The JDK's blocking queues. */
public enum QueueApi {
    ARRAY("ArrayBlockingQueue"),
    LINKED("LinkedBlockingQueue"),
    LINKED_DEQUE("LinkedBlockingDeque"),
    PRIORITY("PriorityBlockingQueue"),
    TRANSFER("LinkedTransferQueue"),
    DELAY("DelayQueue"),
    SYNCHRONOUS("SynchronousQueue");

    private final String simpleName;

    QueueApi(String simpleName) {
        this.simpleName = simpleName;
    }

    public String type() {
        return Types.CONCURRENT + simpleName;
    }

    /** Whether it is bounded when it is given a number, and unbounded otherwise. */
    public boolean isLinked() {
        return this == LINKED || this == LINKED_DEQUE;
    }
}
