package dev.safepool;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CheckReturnValue;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a pool does with a task when it has neither a thread nor queue space for it.
 *
 * <p>Once the pool is shut down, every policy throws {@link RejectedExecutionException}. No policy leaves a waiter
 * hanging: a dropped future of the pool's own is cancelled, and any other {@code Future} is never dropped; the current
 * submitter gets a {@link PoolFullException} instead.
 *
 * <p>A policy also works as the handler of a JDK pool, all of whose futures count as other futures.
 */
@CheckReturnValue
public final class Overload implements RejectedExecutionHandler {
    private interface Action {
        /** Returns true if the entry was accepted or dropped, and false if it ran in the caller. */
        boolean apply(Runnable entry, FullPool pool);
    }

    private static final Overload REJECT = new Overload("reject()", Overload::refuse);
    private static final Overload JDK_CALLER_RUNS = dropAfterShutdown(callerRuns());
    private static final Overload JDK_DISCARD = dropAfterShutdown(discard(task -> {}));
    private static final Overload JDK_DISCARD_OLDEST = dropAfterShutdown(discardOldest(task -> {}));

    private final String description;
    private final Action whileRunning;
    private final Action afterShutdown;
    private final boolean blocks;
    private final PoolLog jdkPoolLog = new PoolLog("ThreadPoolExecutor", System::nanoTime);

    private Overload(String description, Action whileRunning) {
        this(description, whileRunning, Overload::refuse, /* blocks= */ false);
    }

    private Overload(String description, Action whileRunning, Action afterShutdown, boolean blocks) {
        this.description = description;
        this.whileRunning = whileRunning;
        this.afterShutdown = afterShutdown;
        this.blocks = blocks;
    }

    /** The default policy of all pools, which need no log of its own. */
    static Overload sharedReject() {
        return REJECT;
    }

    /** Throws {@link PoolFullException} at once, and logs it, rate-limited. This is the default. */
    public static Overload reject() {
        return new Overload("reject()", Overload::refuse);
    }

    /**
     * Runs the task in the submitter's thread, which slows the submitter down. The task overtakes the queue, and is not
     * decorated. A scheduler rejects a task that is periodic or not yet due, since running it now would be wrong.
     */
    public static Overload callerRuns() {
        return new Overload("callerRuns()", Overload::runInCaller);
    }

    /**
     * Makes the submitter wait for room, and throws {@link PoolFullException} if none comes in time. An interrupt ends
     * the wait with a {@link RejectedExecutionException}, and stays set. A timed {@code invokeAll} or {@code
     * invokeAny} keeps its own time-out if that is sooner.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public static Overload block(Duration maxWait) {
        long nanos = Checks.nanos("maxWait", maxWait);
        return new Overload(
                "block(" + maxWait + ")",
                (entry, pool) -> awaitRoom(entry, pool, nanos),
                Overload::refuse,
                /* blocks= */ true);
    }

    /** Drops the new task, and passes it to {@code onDrop} in the submitter's thread. */
    public static Overload discard(Consumer<? super Runnable> onDrop) {
        requireNonNull(onDrop, "onDrop");
        return new Overload("discard()", (entry, pool) -> drop(entry, pool, onDrop));
    }

    /**
     * Drops the task that has waited longest to make room, and passes it to {@code onDrop} in the submitter's thread. If
     * none waits, as with a hand-off queue, it drops the new task. A periodic task is never evicted.
     */
    public static Overload discardOldest(Consumer<? super Runnable> onDrop) {
        requireNonNull(onDrop, "onDrop");
        return new Overload("discardOldest()", (entry, pool) -> evictOldest(entry, pool, onDrop));
    }

    /**
     * The policy that does a handler's work without stranding a waiter, or null if the handler owns its tasks. A
     * subclass of the JDK's handlers may do anything, so it is called like any other.
     */
    static @Nullable Overload standingFor(RejectedExecutionHandler handler) {
        Class<?> type = handler.getClass();
        if (type == Overload.class) {
            return (Overload) handler;
        } else if (type == ThreadPoolExecutor.CallerRunsPolicy.class) {
            return JDK_CALLER_RUNS;
        } else if (type == ThreadPoolExecutor.DiscardPolicy.class) {
            return JDK_DISCARD;
        } else if (type == ThreadPoolExecutor.DiscardOldestPolicy.class) {
            return JDK_DISCARD_OLDEST;
        }
        return null;
    }

    static boolean blocks(RejectedExecutionHandler handler) {
        return handler instanceof Overload && ((Overload) handler).blocks;
    }

    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
        if (executor instanceof SafePool) {
            Engine engine = ((SafePool) executor).engine;
            boolean unused = apply(engine.runner.prepare(task), engine);
        } else {
            boolean unused = apply(task, new FullJdkPool(executor, jdkPoolLog));
        }
    }

    /** Returns true if the entry was accepted or dropped, and false if it ran in the caller. */
    boolean apply(Runnable entry, FullPool pool) {
        return (pool.isShutdown() ? afterShutdown : whileRunning).apply(entry, pool);
    }

    @Override
    public String toString() {
        return "Overload." + description;
    }

    private static Overload dropAfterShutdown(Overload policy) {
        return new Overload(
                policy.description, policy.whileRunning, (entry, pool) -> drop(entry, pool, task -> {}), policy.blocks);
    }

    private static boolean refuse(Runnable entry, FullPool pool) {
        throw pool.refusal("");
    }

    private static boolean runInCaller(Runnable entry, FullPool pool) {
        if (entry instanceof ScheduledTask) {
            ScheduledTask<?> task = (ScheduledTask<?>) entry;
            if (task.isPeriodic() || task.getDelay(NANOSECONDS) > 0) {
                throw pool.refusal(", and the caller cannot run a task that is periodic or not yet due");
            }
        }
        pool.runInCaller(entry);
        return false;
    }

    private static boolean awaitRoom(Runnable entry, FullPool pool, long nanos) {
        try {
            if (pool.admitWithin(entry, nanos)) {
                return true;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException("Interrupted while waiting for room in " + pool, e);
        }
        throw pool.refusal(", still after " + NANOSECONDS.toMillis(nanos) + " ms");
    }

    private static boolean drop(Runnable entry, FullPool pool, Consumer<? super Runnable> onDrop) {
        requireDroppable(entry, pool);
        pool.drop(entry, onDrop);
        return true;
    }

    private static boolean evictOldest(Runnable entry, FullPool pool, Consumer<? super Runnable> onDrop) {
        while (true) {
            Runnable victim = pool.oldest();
            // Room may have appeared by itself, and then nothing need be dropped.
            if (pool.admit(entry)) {
                return true;
            }
            if (pool.isShutdown()) {
                throw pool.refusal("");
            }
            if (victim == null) {
                if (pool.oldest() == null) {
                    return pool.admit(entry) || drop(entry, pool, onDrop);
                }
            } else {
                requireDroppable(victim, pool);
                if (pool.withdrawOldest(victim)) {
                    // The slot is claimed before onDrop runs, which may take long or submit a task itself.
                    try {
                        if (pool.admit(entry)) {
                            return true;
                        }
                    } finally {
                        pool.drop(victim, onDrop);
                    }
                }
            }
        }
    }

    private static void requireDroppable(Runnable entry, FullPool pool) {
        if (!pool.canDrop(entry)) {
            throw pool.refusal(", and dropping a future that it did not make would leave its waiters hanging");
        }
    }
}
