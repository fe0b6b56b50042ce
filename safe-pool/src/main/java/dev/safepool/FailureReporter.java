package dev.safepool;

import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Counts the failures of a pool's tasks, and sees that each one is seen. No method throws. */
final class FailureReporter {
    private static final int CAUSES_EXAMINED = 8;
    private static final int READ_ATTEMPTS = 3;

    /** Who counted a worker's present run as failed. */
    enum Counted {
        /** By {@link SafePools#countFailure}, and the failure may yet reach the pool. */
        IN_ADVANCE,
        BY_POOL
    }

    private final Engine engine;
    private final @Nullable BiConsumer<? super Runnable, ? super Throwable> onFailure;
    private final PoolLog log;
    private final AtomicLong count = new AtomicLong();

    FailureReporter(Engine engine, @Nullable BiConsumer<? super Runnable, ? super Throwable> onFailure) {
        this.engine = engine;
        this.onFailure = onFailure;
        this.log = engine.log;
    }

    /** The failure and its causes, as far as they can be read. */
    static List<Throwable> chain(Throwable failure) {
        List<Throwable> chain = new ArrayList<>(2);
        try {
            for (Throwable cause = failure; cause != null && chain.size() < CAUSES_EXAMINED; cause = cause.getCause()) {
                chain.add(cause);
            }
        } catch (RuntimeException brokenException) {
            // What was read will do.
        }
        return chain;
    }

    /** Whether this is how a task answers an interrupt. In a cancelled task, that is obedience and not failure. */
    static boolean isInterruption(Throwable failure) {
        try {
            return chain(failure).stream()
                    .anyMatch(cause -> cause instanceof InterruptedException
                            || cause instanceof InterruptedIOException
                            || cause instanceof ClosedByInterruptException);
        } catch (OutOfMemoryError cannotTell) {
            return false;
        }
    }

    long count() {
        return count.get();
    }

    /** Counts the current thread's run as failed, once. Returns false if that thread is no worker of this pool. */
    boolean countInAdvance() {
        Worker worker = engine.workers.workerOn(Thread.currentThread());
        if (worker != null && worker.failureCounted == null) {
            worker.failureCounted = Counted.IN_ADVANCE;
            count.incrementAndGet();
        }
        return worker != null;
    }

    /** For a failure that a future holds, which nobody may ever ask. */
    void report(Runnable task, Throwable failure, Fault fault) {
        if (!deliverOfRun(task, failure)) {
            log.failure(fault, failure);
        }
    }

    /** A death is logged even if {@code onFailure} has the failure, which does not tell it that the task has ended. */
    void reportDeath(PeriodicTask task, Object work, @Nullable Envelope envelope, Throwable failure) {
        boolean unused = deliverOfRun(task, failure);
        log.failure(Fault.PERIODIC_DEATH, failure, work, envelope);
    }

    /** For work that has returned normally. If it is another's future that holds a failure, reports and returns that. */
    @Nullable
    Throwable reportIfHeld(Runnable task, Object work) {
        try {
            // A future of any safe-pool has reported its own.
            if (!(work instanceof Future) || work instanceof PoolFuture) {
                return null;
            }
            Throwable failure = failureOf((Future<?>) work);
            if (failure != null) {
                report(task, failure, Fault.TASK);
            }
            return failure;
        } catch (Throwable unreadable) {
            log.failure(Fault.OTHER_FUTURE, unreadable);
            return null;
        }
    }

    private static @Nullable Throwable failureOf(Future<?> future) throws TimeoutException {
        if (!future.isDone() || future.isCancelled()) {
            return null;
        }
        boolean interrupted = false;
        try {
            // Guava's futures heed an interrupt even when they are done.
            for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
                try {
                    Object unused = future.get(0, TimeUnit.NANOSECONDS);
                    break;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            return null;
        } catch (ExecutionException e) {
            return e.getCause() == null ? e : e.getCause();
        } catch (CancellationException e) {
            return null;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Cancelling another's future runs its callbacks, which may throw. */
    void cancelOther(Future<?> future) {
        try {
            future.cancel(false);
        } catch (Throwable failure) {
            log.failure(Fault.OTHER_FUTURE, failure);
        }
    }

    /** For a failure that would end a JDK pool's thread. Here the thread lives on. */
    void reportUncaught(Runnable task, Throwable failure) {
        if (deliverOfRun(task, failure)) {
            return;
        }
        Thread thread = Thread.currentThread();
        try {
            thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
        } catch (Throwable handlerFailure) {
            log.failure(Fault.UNCAUGHT_HANDLER, handlerFailure);
            log.failure(Fault.TASK, failure);
        }
    }

    /** For a task that its submitter ran. Counts the failure, and returns whether {@code onFailure} dealt with it. */
    boolean deliver(Runnable task, Throwable failure) {
        count.incrementAndGet();
        return handOver(task, failure);
    }

    /** As {@link #deliver}, for a failure that may have been counted in advance. */
    private boolean deliverOfRun(Runnable task, Throwable failure) {
        Worker worker = engine.workers.workerOn(Thread.currentThread());
        if (worker == null || worker.failureCounted != Counted.IN_ADVANCE) {
            count.incrementAndGet();
        }
        if (worker != null) {
            worker.failureCounted = Counted.BY_POOL;
        }
        return handOver(task, failure);
    }

    private boolean handOver(Runnable task, Throwable failure) {
        if (onFailure == null) {
            return false;
        }
        try {
            onFailure.accept(task, failure);
            return true;
        } catch (Throwable handlerFailure) {
            log.failure(Fault.ON_FAILURE, handlerFailure);
            return false;
        }
    }
}
