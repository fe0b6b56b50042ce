package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link SafePool}. It is reached from {@link SafePool#builder} through two steps that cannot be skipped: the
 * thread limit and the queue bound. A bad setting throws an {@link IllegalArgumentException} that gives the remedy.
 */
@CheckReturnValue
public final class PoolBuilder extends PoolOptions<PoolBuilder> {
    /** The first step: how many threads. */
    @CheckReturnValue
    public static final class ThreadsStep {
        private final String name;

        ThreadsStep(String name) {
            this.name = Checks.name(name);
        }

        /** A fixed number of threads, each started when a task first needs it. */
        public QueueStep threads(int count) {
            return threads(count, count);
        }

        /** Up to {@code core} threads, which may be 0, and up to {@code max} while the queue is full. */
        public QueueStep threads(int core, int max) {
            Checks.threads(core, max);
            return new QueueStep(name, core, max);
        }
    }

    /** The second step: where tasks wait. */
    @CheckReturnValue
    public static final class QueueStep {
        private final String name;
        private final int core;
        private final int max;

        private QueueStep(String name, int core, int max) {
            this.name = name;
            this.core = core;
            this.max = max;
        }

        /** At most this many tasks wait, first in, first out. Memory is taken only for those that do. */
        public PoolBuilder queueCapacity(int capacity) {
            return new PoolBuilder(this, Checks.capacity("queueCapacity", capacity), null);
        }

        /** No task waits: each goes to an idle thread, to a new one, or to the overload policy. */
        public PoolBuilder handOff() {
            return new PoolBuilder(this, 0, null);
        }

        /** Tasks wait in this queue, which must be bounded: one from {@link BoundedQueues}, or your own. */
        public PoolBuilder queue(BlockingQueue<Runnable> queue) {
            return new PoolBuilder(this, 0, Checks.bounded(queue));
        }
    }

    private final int capacity;
    private final @Nullable BlockingQueue<Runnable> suppliedQueue;
    private boolean growBeforeQueueing;

    private PoolBuilder(QueueStep step, int capacity, @Nullable BlockingQueue<Runnable> suppliedQueue) {
        super(step.name, step.core, step.max);
        this.capacity = capacity;
        this.suppliedQueue = suppliedQueue;
    }

    /** When no thread is idle, starts threads up to the maximum before any task is queued. */
    @CanIgnoreReturnValue
    public PoolBuilder growBeforeQueueing() {
        return growBeforeQueueing(true);
    }

    /** As {@link #growBeforeQueueing()}, if {@code enabled}. */
    @CanIgnoreReturnValue
    public PoolBuilder growBeforeQueueing(boolean enabled) {
        growBeforeQueueing = enabled;
        return this;
    }

    /**
     * Runs each task on a new thread, which this factory makes in the submitter's thread, so that it inherits that one's
     * inheritable thread-locals. A worker holds the task's place in the pool and lends the thread its name, so the limits
     * hold as before. If the thread cannot be started, that is logged and the worker runs the task.
     */
    @CanIgnoreReturnValue
    public PoolBuilder threadPerTask(ThreadFactory factory) {
        threadPerTask = requireNonNull(factory, "threadPerTask");
        return this;
    }

    /** Returns a new pool, which has no threads yet. */
    public SafePool build() {
        if (suppliedQueue != null) {
            return Watchdog.watch(new SafePool(this, suppliedQueue, /* queueIsSupplied= */ true, growBeforeQueueing));
        }
        BlockingQueue<Runnable> queue = capacity == 0 ? new HandOffQueue<>() : new FifoQueue<>(capacity);
        return Watchdog.watch(new SafePool(this, queue, /* queueIsSupplied= */ false, growBeforeQueueing));
    }

    @Override
    PoolBuilder self() {
        return this;
    }
}
