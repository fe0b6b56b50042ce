package dev.safepool;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Level;

/**
 * Readies, with the first pool, the code that must work while the heap is full. Loading a class needs memory, and one
 * whose initializer runs out of it stays broken for good.
 */
final class Preload {
    static {
        Class<?>[] classes = {
            Activity.class,
            Activity.Doing.class,
            AgentContext.class,
            CompletionFuture.class,
            Deadline.class,
            Envelope.class,
            FailureReporter.Counted.class,
            Future.class,
            Histogram.class,
            Level.class,
            Demand.Interval.class,
            LockSupport.class,
            OutOfMemoryError.class,
            PeriodicTask.class,
            RecentStats.class,
            Reports.class,
            Taker.class,
            ThreadLocalRandom.class,
            Worker.class
        };
        for (Class<?> type : classes) {
            try {
                Class.forName(type.getName(), /* initialize= */ true, Preload.class.getClassLoader());
            } catch (ClassNotFoundException e) {
                throw new AssertionError(e);
            }
        }
        // Completing a future links some code the first time.
        new FutureTask<>(() -> {}, null).run();
        // So does printing a failure, which an uncaught-exception handler may be the first in the JVM to do.
        new Throwable().printStackTrace(new PrintStream(new ByteArrayOutputStream()));
    }

    private Preload() {}

    /** Calling it is what runs the initializer. */
    static void ensure() {}
}
