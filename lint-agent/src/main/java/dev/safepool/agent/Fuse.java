package dev.safepool.agent;

import org.jspecify.annotations.Nullable;

/** Turns the agent off at its first fault, with one line. A logger would start the application's logging too early. */
final class Fuse {
    final Headroom headroom = new Headroom();

    private volatile boolean blown;
    private String reason = "";
    private @Nullable Throwable unsaid;

    boolean isIntact() {
        return !blown;
    }

    synchronized void blow(String why, Throwable fault) {
        if (!blown) {
            blown = true;
            reason = why;
            unsaid = fault;
            say();
        }
    }

    /** Prints the line if it is still due, and the heap has room for it. */
    synchronized void say() {
        try {
            Throwable fault = unsaid;
            if (fault != null && headroom.isThere()) {
                unsaid = null;
                System.err.print(("threadpool-lint-agent is off, since " + reason + ": " + fault)
                                .replace('\n', ' ')
                                .replace('\r', ' ')
                        + System.lineSeparator());
            }
        } catch (Throwable noRoom) {
            // With the heap or the stack full, the line is lost.
        }
    }
}
