package dev.safepool.agent;

/** What a {@link Gauge} shows at one moment. Counts are since the pool was made. */
final class Reading {
    static final int UNKNOWN = -1;

    int core;
    int max;
    int capacity = UNKNOWN;
    String policy = "";
    String threadName = "";
    boolean isShutDown;
    int threads;
    int peakThreads;
    int busy;

    /** Tasks that are due, and have no thread. */
    int waiting;

    int peakWaiting;

    /** Tasks that are not yet due. */
    int timers;

    long completed;
    long refused;
    long failed;
}
