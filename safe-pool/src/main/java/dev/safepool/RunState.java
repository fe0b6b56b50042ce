package dev.safepool;

/** A pool's lifecycle, with the stages of the JDK's. It only moves forward. */
enum RunState {
    RUNNING("running"),

    /** It refuses new tasks, and runs those that are queued. */
    SHUTDOWN("shutting down"),

    /** It runs nothing more from the queue, and has interrupted its workers. */
    STOP("stopping"),

    /** It has no workers left, and is telling its listener. */
    TIDYING("stopping"),

    TERMINATED("terminated");

    final String label;

    RunState(String label) {
        this.label = label;
    }

    boolean isAtLeast(RunState other) {
        return compareTo(other) >= 0;
    }
}
