package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The optional settings that pools and schedulers share. They may be given in any order, and {@code build()} copies
 * them.
 *
 * @param <B> the builder's own type
 */
public abstract class PoolOptions<B extends PoolOptions<B>> {
    final String name;
    RejectedExecutionHandler whenFull = Overload.sharedReject();
    boolean daemon;
    boolean recordTimes;
    long shutdownGraceNanos = TimeUnit.SECONDS.toNanos(30);
    long stallAfterNanos = TimeUnit.SECONDS.toNanos(60);

    @Nullable
    ThreadFactory threadFactory;

    @Nullable
    ThreadFactory threadPerTask;

    @Nullable
    UnaryOperator<Runnable> decorator;

    @Nullable
    BiConsumer<? super Runnable, ? super Throwable> onFailure;

    @Nullable
    PoolListener listener;

    private final int core;
    private final int max;
    private long keepAliveNanos = TimeUnit.SECONDS.toNanos(60);
    private boolean coreTimesOut;

    PoolOptions(String name, int core, int max) {
        this.name = name;
        this.core = core;
        this.max = max;
    }

    abstract B self();

    final Limits limits() {
        return new Limits(core, max, keepAliveNanos, coreTimesOut);
    }

    /**
     * What to do when there is neither a thread nor queue space: an {@link Overload} policy, or any JDK handler. The
     * default is {@link Overload#reject()}.
     */
    @CanIgnoreReturnValue
    public final B whenFull(RejectedExecutionHandler policy) {
        whenFull = requireNonNull(policy, "whenFull");
        return self();
    }

    /** How long a thread above the core size may be idle before it exits. The default is 60 seconds. */
    @CanIgnoreReturnValue
    public final B keepAlive(Duration time) {
        keepAliveNanos = Checks.nanos("keepAlive", time);
        return self();
    }

    /** As {@link #keepAlive(Duration)}. */
    @CanIgnoreReturnValue
    public final B keepAlive(long time, TimeUnit unit) {
        keepAliveNanos = Limits.keepAliveNanos(time, requireNonNull(unit, "unit"));
        return self();
    }

    /** Lets idle core threads exit too. The keep-alive time must then be above zero. */
    @CanIgnoreReturnValue
    public final B allowCoreTimeout() {
        return allowCoreTimeout(true);
    }

    /** As {@link #allowCoreTimeout()}, if {@code allowed}. */
    @CanIgnoreReturnValue
    public final B allowCoreTimeout(boolean allowed) {
        coreTimesOut = allowed;
        return self();
    }

    /** Makes the threads daemons, which do not keep the JVM alive. That includes those of a {@link #threadFactory}. */
    @CanIgnoreReturnValue
    public final B daemon() {
        return daemon(true);
    }

    /** As {@link #daemon()}, if {@code daemon}. */
    @CanIgnoreReturnValue
    public final B daemon(boolean daemon) {
        this.daemon = daemon;
        return self();
    }

    /** Where threads come from. They are used as given, but one left with the JDK's default name gets the pool's. */
    @CanIgnoreReturnValue
    public final B threadFactory(ThreadFactory factory) {
        threadFactory = requireNonNull(factory, "threadFactory");
        return self();
    }

    /**
     * Wraps each task, to carry context such as a logging MDC to the worker. The decorator is called in the submitter's
     * thread, and what it throws there reaches the submitter. Of several decorators, the first is the outermost.
     *
     * <p>The wrapper must run the task in its own thread. If it throws before it does, that is logged and the task runs
     * undecorated. If it returns without running it, the task is skipped and its future is cancelled.
     */
    @CanIgnoreReturnValue
    public final B decorate(UnaryOperator<Runnable> decorator) {
        requireNonNull(decorator, "decorator");
        UnaryOperator<Runnable> outer = this.decorator;
        this.decorator = outer == null ? decorator : task -> outer.apply(decorator.apply(task));
        return self();
    }

    /**
     * Receives each task that fails and what it threw, in the thread that ran it. For {@code submit} and {@code
     * schedule} the task is the future. A task that is itself a future, such as a {@code FutureTask}, fails if it
     * holds a failure after its run. Without this, a failure of {@code execute} on a plain pool reaches the thread's
     * uncaught-exception handler, and any other is logged to {@code dev.safepool}, rate-limited.
     */
    @CanIgnoreReturnValue
    public final B onFailure(BiConsumer<? super Runnable, ? super Throwable> handler) {
        onFailure = requireNonNull(handler, "onFailure");
        return self();
    }

    /**
     * How long {@link SafePool#close()} waits for a delayed task to fall due, and for any task while the JVM exits. The
     * default is 30 seconds.
     */
    @CanIgnoreReturnValue
    public final B shutdownGrace(Duration time) {
        shutdownGraceNanos = Checks.nanos("shutdownGrace", time);
        return self();
    }

    /**
     * How long tasks may wait while none finishes, before the pool logs its workers' stacks and tells its {@link
     * PoolListener#stalled listener}. The default is 60 seconds; raise it if tasks rightly take longer.
     */
    @CanIgnoreReturnValue
    public final B stallAfter(Duration time) {
        if (requireNonNull(time, "stallAfter").isNegative() || time.isZero()) {
            throw Checks.invalid("stallAfter", time, "use a time above zero, and longer than a task should take");
        }
        stallAfterNanos = Deadline.toNanos(time);
        return self();
    }

    /** Hears of each task, of stalls and backlogs, and of termination. */
    @CanIgnoreReturnValue
    public final B listener(PoolListener listener) {
        this.listener = requireNonNull(listener, "listener");
        return self();
    }

    /** Measures {@link PoolStats#queueWait()} and {@link PoolStats#runTime()}, at three clock reads a task. Without it, {@link PoolStats#recent()} times a sample. */
    @CanIgnoreReturnValue
    public final B recordTimes() {
        recordTimes = true;
        return self();
    }
}
