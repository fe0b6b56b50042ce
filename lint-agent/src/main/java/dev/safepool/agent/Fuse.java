package dev.safepool.agent;

import java.util.concurrent.atomic.AtomicBoolean;

/** Turns the agent off at its first fault, with one line. A logger would start the application's logging too early. */
final class Fuse {
    private final AtomicBoolean blown = new AtomicBoolean();

    boolean isIntact() {
        return !blown.get();
    }

    void blow(String reason, Throwable fault) {
        if (blown.compareAndSet(false, true)) {
            try {
                // No regular expression: a class that loads into a full heap makes the JVM print lines of its own.
                System.err.println(("threadpool-lint-agent is off, since " + reason + ": " + fault)
                        .replace('\n', ' ')
                        .replace('\r', ' '));
            } catch (Throwable unsaid) {
                // With the heap or the stack full, there is no room even for the line.
            }
        }
    }
}
