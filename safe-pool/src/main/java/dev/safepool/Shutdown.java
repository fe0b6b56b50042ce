package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;

/** The ways in which a pool ends, and what becomes of the tasks that it never ran. */
final class Shutdown {
    /** How often a wait looks for what cannot wake it: the JVM's exit, or a worker's being the last. */
    private static final long LOOK_EVERY_NANOS = MILLISECONDS.toNanos(50);

    private final Engine engine;
    private final Workers workers;
    private final WorkQueue queue;
    private final PoolLog log;
    private final long graceNanos;

    Shutdown(Engine engine, long graceNanos) {
        this.engine = engine;
        this.workers = engine.workers;
        this.queue = engine.queue;
        this.log = engine.log;
        this.graceNanos = graceNanos;
    }

    void begin() {
        workers.advanceTo(RunState.SHUTDOWN);
        if (queue.isDelaying()) {
            for (Runnable entry : queue.snapshot()) {
                if (entry instanceof PeriodicTask) {
                    ((PeriodicTask) entry).abandon();
                }
            }
        }
        workers.add(null, Workers.ONE); // For entries that were put straight into a user's queue.
        log.flush();
        workers.tryTerminate();
    }

    /** Returns the tasks that never ran. A periodic one can run nowhere else, so it is cancelled. */
    List<Runnable> now() {
        workers.advanceTo(RunState.STOP);
        List<Runnable> neverRan = queue.removeAll();
        for (int i = 0; i < neverRan.size(); i++) {
            Runnable task = Tasks.unwrap(neverRan.get(i));
            neverRan.set(i, task);
            if (task instanceof PeriodicTask && engine.owns(task)) {
                ((PeriodicTask) task).abandon();
            }
        }
        log.flush();
        workers.tryTerminate();
        return neverRan;
    }

    List<Runnable> gracefully(long nanos) {
        begin();
        try {
            if (awaitOthers(nanos)) {
                return new ArrayList<>();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<Runnable> neverRan = now();
        for (Runnable task : neverRan) {
            if (engine.owns(task)) {
                ((PoolFuture<?>) task).abandon();
            }
        }
        return neverRan;
    }

    /** Waits for termination or, on a worker's own thread, for everything but that worker. */
    private boolean awaitOthers(long nanos) throws InterruptedException {
        if (!workers.isPartOfPool(Thread.currentThread())) {
            return workers.awaitTermination(nanos);
        }
        long deadline = Deadline.after(nanos);
        while (workers.size() > 1 || workers.hasWorkLeft()) {
            long left = Deadline.nanosLeft(deadline);
            if (left <= 0) {
                return false;
            }
            NANOSECONDS.sleep(Math.min(left, LOOK_EVERY_NANOS));
        }
        return true;
    }

    void close() {
        long graceEnd = Deadline.after(graceNanos);
        begin();
        cancelDistantTimers();
        if (workers.isPartOfPool(Thread.currentThread())) {
            return;
        }
        try {
            if (!workers.awaitTermination(Deadline.nanosLeft(graceEnd))) {
                awaitBeyondGrace();
            }
        } catch (InterruptedException e) {
            try {
                stop("close() was interrupted");
                awaitInterruptedTasks(graceEnd);
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void cancelDistantTimers() {
        List<Runnable> distant = queue.removeDueAfter(graceNanos);
        if (!distant.isEmpty()) {
            String kinds = Reports.commonestKinds(distant);
            distant.forEach(this::cancel);
            log.warn("close() cancelled " + Reports.count(distant.size(), "delayed task") + " due after its grace of "
                    + Reports.time(graceNanos) + ":" + kinds);
            workers.tryTerminate();
        }
    }

    private void awaitBeyondGrace() throws InterruptedException {
        logWhatItWaitsFor("close() has waited for " + Reports.time(graceNanos));
        while (!JvmExit.hasBegun()) {
            if (workers.awaitTermination(LOOK_EVERY_NANOS)) {
                return;
            }
        }
        stop("the JVM is exiting, and close() waits no longer");
    }

    /** They get time to tidy up, but one that ignores the interrupt must not hold the caller for ever. */
    private void awaitInterruptedTasks(long firstGraceEnd) {
        long deadline = JvmExit.hasBegun() ? firstGraceEnd : Deadline.after(graceNanos);
        try {
            if (!workers.awaitTermination(Deadline.nanosLeft(deadline))) {
                logWhatItWaitsFor("close() returns although interrupted tasks are still running");
            }
        } catch (InterruptedException again) {
            // The caller insists.
        }
    }

    private void logWhatItWaitsFor(String headline) {
        try {
            log.warn(headline + ". " + engine + Reports.stacks(workers.workingThreads()));
        } catch (RuntimeException | Error failure) {
            log.failure(Fault.WATCHDOG, failure);
        }
    }

    /** Stops the pool for a caller who cannot be handed the tasks. */
    private void stop(String why) {
        boolean wasBusy = workers.idle.busyCount() > 0;
        List<Runnable> neverRan = now();
        if (!wasBusy && neverRan.isEmpty()) {
            return;
        }
        String kinds = Reports.commonestKinds(neverRan);
        neverRan.forEach(this::cancel);
        log.warn(why + ", so it interrupts the workers and gives up " + Reports.count(neverRan.size(), "task")
                + " that never ran" + (kinds.isEmpty() ? "" : ":" + kinds));
    }

    /** For entries that came back into the queue of a pool that had stopped meanwhile. */
    void cancelStragglers() {
        queue.snapshot().forEach(this::cancel);
    }

    /** For an entry that nobody will run or be handed: cancels its future, whoever made it. */
    private void cancel(Runnable entry) {
        Runnable task = Tasks.unwrap(entry);
        if (task instanceof PoolFuture) {
            ((PoolFuture<?>) task).abandon();
        } else if (task instanceof Future) {
            engine.failures.cancelOther((Future<?>) task);
        }
    }
}
