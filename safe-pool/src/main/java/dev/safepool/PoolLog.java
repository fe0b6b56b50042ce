package dev.safepool;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * One pool's warnings. Each kind is logged once in ten seconds and its repeats are counted, so a storm of one failure
 * neither floods the log nor hides another. No method throws: what a log handler refuses goes to standard error, and what
 * a full heap prevents is kept for {@link #flush}.
 */
final class PoolLog {
    private static final String LOGGER_NAME = "dev.safepool";
    private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final Fault[] FAULTS = Fault.values();

    /** Far above the places from which real code throws one class of exception in ten seconds. */
    private static final int ORIGINS_PER_GROUP = 1_000;

    private static final int FRAMES_COMPARED = 32;
    private static final int HEADROOM_BYTES = 256 * 1024;

    /** Warnings of one event with the same classes of exception. Those that also have one origin are of one kind. */
    private static final class Group {
        final Map<Integer, Long> loggedAtByOrigin = new ConcurrentHashMap<>();
        final AtomicLong heldBack = new AtomicLong();
    }

    /** Until then, a message may be what starts the logging system. */
    private static volatile boolean hasLogged;

    private final String poolName;
    private final LongSupplier clock;
    private final Map<String, Group> groups = new ConcurrentHashMap<>();
    private volatile long countsLoggedAt;

    // The first failure of each fault that has yet to be logged, and how many more came. This object's monitor guards
    // them.
    private final Map<Fault, Throwable> deferred = new EnumMap<>(Fault.class);
    private long alsoDeferred;
    private volatile boolean anyDeferred;

    PoolLog(String poolName, LongSupplier clock) {
        this.poolName = poolName;
        this.clock = clock;
        this.countsLoggedAt = clock.getAsLong();
    }

    /** How a message begins. */
    String subject() {
        return "Pool \"" + Reports.printable(poolName) + "\"";
    }

    void failure(Fault fault, Throwable failure) {
        failure(fault, failure, null, null);
    }

    /** @param task if not null, this failure is logged whatever came before, with the kind of task */
    void failure(Fault fault, Throwable failure, @Nullable Object task, @Nullable Envelope envelope) {
        try {
            if (failure instanceof OutOfMemoryError || !hasLogged) {
                requireHeadroom();
            }
            String event = task == null ? fault.text : fault.text + ": " + Reports.kindOf(task, envelope);
            Group group = group(label(fault.text, failure));
            Integer origin = origin(failure);
            if (isNews(group, origin)) {
                try {
                    write(subject() + ": " + event, failure);
                } catch (OutOfMemoryError e) {
                    group.loggedAtByOrigin.remove(origin); // Or the next attempt would count as a repeat.
                    throw e;
                }
            } else if (task != null) {
                write(subject() + ": " + event + ", with " + Reports.printable(failure.toString()), null);
            } else {
                group.heldBack.incrementAndGet();
            }
        } catch (Throwable heapIsFull) {
            defer(fault, failure);
        }
    }

    void refusal(RejectedExecutionException refusal) {
        try {
            limited(
                    "a task was rejected, " + refusal.getClass().getName(),
                    "Task rejected. " + refusal.getMessage(),
                    refusal.getCause());
        } catch (Throwable heapIsFull) {
            // The submitter has the exception.
        }
    }

    /** For a fault that has no exception. */
    void warnOf(Fault fault) {
        limited(fault.text, subject() + ": " + fault.text, null);
    }

    /** For what happens once, and so is never held back. */
    void warn(String event) {
        report(subject() + ": " + event);
    }

    /** As {@link #warn}, for a text that names the pool itself. */
    void report(String text) {
        try {
            write(text, null);
        } catch (Throwable nowhereLeftToReport) {
            // The pool must carry on.
        }
    }

    /** For a change that somebody asked for, which is no warning. */
    void inform(String event) {
        try {
            write(Level.INFO, subject() + ": " + event, null);
        } catch (Throwable nowhereLeftToReport) {
            // The change stands.
        }
    }

    /** Keeps a failure for the watchdog to log. It allocates nothing and calls nothing, so it serves under a lock. */
    synchronized void defer(Fault fault, Throwable failure) {
        if (deferred.putIfAbsent(fault, failure) != null) {
            alsoDeferred++;
        }
        anyDeferred = true;
    }

    /** Logs what was deferred and, every ten seconds, the counts of what was held back. */
    void flushIfDue() {
        if (clock.getAsLong() - countsLoggedAt >= WINDOW_NANOS) {
            flush();
        } else {
            logDeferred();
        }
    }

    void flush() {
        logDeferred();
        try {
            logCounts();
        } catch (Throwable heapIsFull) {
            // The next flush tries again.
        }
    }

    private void logDeferred() {
        if (anyDeferred) {
            anyDeferred = false;
            for (Fault fault : FAULTS) {
                Throwable failure = takeDeferred(fault);
                if (failure != null) {
                    failure(fault, failure);
                }
            }
        }
    }

    private synchronized @Nullable Throwable takeDeferred(Fault fault) {
        return deferred.remove(fault);
    }

    private synchronized long takeAlsoDeferred() {
        long count = alsoDeferred;
        alsoDeferred = 0;
        return count;
    }

    private void logCounts() {
        long now = clock.getAsLong();
        countsLoggedAt = now;
        StringJoiner counts = new StringJoiner("; ");
        groups.forEach((label, group) -> {
            group.loggedAtByOrigin.values().removeIf(loggedAt -> now - loggedAt >= WINDOW_NANOS);
            long count = group.heldBack.getAndSet(0);
            if (count > 0) {
                counts.add(count + " x " + label);
            }
        });
        long others = takeAlsoDeferred();
        if (others > 0) {
            counts.add(others + " x a failure that could not be logged at the time");
        }
        if (counts.length() > 0) {
            write(subject() + ": repeated warnings were held back: " + counts, null);
        }
    }

    private void limited(String label, String message, @Nullable Throwable cause) {
        Group group = group(label);
        if (isNews(group, 0)) {
            flushIfDue(); // No watchdog does so for a JDK pool, or for one that has terminated.
            write(message, cause);
        } else {
            group.heldBack.incrementAndGet();
        }
    }

    private Group group(String label) {
        Group group = groups.get(label);
        return group != null ? group : groups.computeIfAbsent(label, unused -> new Group());
    }

    private boolean isNews(Group group, int origin) {
        long now = clock.getAsLong();
        Map<Integer, Long> origins = group.loggedAtByOrigin;
        Long loggedAt = origins.get(origin);
        return loggedAt == null
                ? origins.size() < ORIGINS_PER_GROUP && origins.putIfAbsent(origin, now) == null
                : now - loggedAt >= WINDOW_NANOS && origins.replace(origin, loggedAt, now);
    }

    private static String label(String event, Throwable failure) {
        StringJoiner classes = new StringJoiner(" caused by ", event + ", ", "");
        FailureReporter.chain(failure)
                .forEach(cause -> classes.add(cause.getClass().getName()));
        return classes.toString();
    }

    /** More than the top frame counts, since one helper often throws for many callers. */
    private static int origin(Throwable failure) {
        int hash = JvmExit.hasBegun() ? 1 : 0; // Then no count may follow, so each kind is news once more.
        for (Throwable cause : FailureReporter.chain(failure)) {
            try {
                StackTraceElement[] trace = cause.getStackTrace();
                hash = 31 * hash + Arrays.hashCode(Arrays.copyOf(trace, Math.min(trace.length, FRAMES_COMPARED)));
            } catch (RuntimeException brokenException) {
                hash *= 31;
            }
        }
        return hash;
    }

    /** Logging initializes classes of the JDK, and one that runs out of memory doing so stays broken for good. */
    private static void requireHeadroom() {
        byte[] unused = new byte[HEADROOM_BYTES];
    }

    private static void write(String message, @Nullable Throwable cause) {
        write(Level.WARNING, message, cause);
    }

    private static void write(Level level, String message, @Nullable Throwable cause) {
        try {
            if (!hasLogged) {
                requireHeadroom();
            }
            // Looked up late, so that building a pool does not start the logging system before its owner has set it up.
            Logger logger = Logger.getLogger(LOGGER_NAME);
            logger.logp(level, LOGGER_NAME, null, message, cause);
            hasLogged = true;
            // A shutdown hook of java.util.logging closes all handlers, at a moment that cannot be known.
            if (!JvmExit.hasBegun() || !logger.isLoggable(level)) {
                return;
            }
        } catch (Throwable brokenHandler) {
            // Standard error is all that is left.
        }
        System.err.println(LOGGER_NAME + " " + level.getName() + ": " + message);
        try {
            if (cause != null) {
                cause.printStackTrace();
            }
        } catch (RuntimeException brokenException) {
            System.err.println(cause.getClass().getName());
        }
    }
}
