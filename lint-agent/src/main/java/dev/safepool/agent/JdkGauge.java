package dev.safepool.agent;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TransferQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Reads a {@code ThreadPoolExecutor} or a scheduler from its fields, which are the same from Java 8 to 25. */
final class JdkGauge implements Gauge {
    private static final String POOL = "ThreadPoolExecutor";
    private static final JdkField LOCK = new JdkField(POOL, "mainLock");
    private static final JdkField STATE = new JdkField(POOL, "ctl");
    private static final JdkField QUEUE = new JdkField(POOL, "workQueue");
    private static final JdkField WORKERS = new JdkField(POOL, "workers");
    private static final JdkField CORE = new JdkField(POOL, "corePoolSize");
    private static final JdkField MAX = new JdkField(POOL, "maximumPoolSize");
    private static final JdkField HANDLER = new JdkField(POOL, "handler");
    private static final JdkField LARGEST = new JdkField(POOL, "largestPoolSize");
    private static final JdkField COMPLETED = new JdkField(POOL, "completedTaskCount");
    private static final JdkField THREAD = new JdkField(POOL + "$Worker", "thread");
    private static final JdkField COMPLETED_BY_WORKER = new JdkField(POOL + "$Worker", "completedTasks");

    private static final JdkField FUTURE_STATE = new JdkField("FutureTask", "state");

    /** The least state of a pool after {@code shutdownNow}. */
    private static final int STOPPING = 1 << 29;

    /** Where counting the backlog means walking it, it is counted again once it may have grown by this part. */
    private static final int WALK_STEP = 16;

    private final boolean isScheduler;

    JdkGauge(boolean isScheduler) {
        this.isScheduler = isScheduler;
    }

    /** A task that fails because it was told to stop has done no harm. */
    static boolean wasStopped(Object future, @Nullable Object pool) {
        return (future instanceof FutureTask && (int) FUTURE_STATE.of(future) != 0)
                || (pool != null && ((AtomicInteger) STATE.of(pool)).get() >= STOPPING);
    }

    static boolean isPeriodic(Object future) {
        return future.getClass().getClassLoader() == null
                && future instanceof RunnableScheduledFuture
                && ((RunnableScheduledFuture<?>) future).isPeriodic();
    }

    @Override
    public String kind() {
        return isScheduler ? "scheduler" : "pool";
    }

    @Override
    public boolean reliesOnEvents() {
        return true;
    }

    @Override
    public int notePeak(Object pool, Place place) {
        BlockingQueue<?> queue = (BlockingQueue<?>) QUEUE.of(pool);
        if (!Queues.isCountedByJdk(queue)) {
            return Integer.MAX_VALUE;
        }
        int waiting = isScheduler ? Queues.due(queue) : queue.size();
        int room = raise(place.peakQueue, waiting);
        if (isScheduler) {
            room = Math.min(room, raise(place.peakTimers, Math.max(0, queue.size() - waiting)));
        }
        return isScheduler || queue instanceof TransferQueue ? Math.max(room, waiting / WALK_STEP) : room;
    }

    /** Returns how far the figure is below its peak. */
    private static int raise(AtomicInteger peak, int figure) {
        return (figure > peak.get() ? peak.accumulateAndGet(figure, Math::max) : peak.get()) - figure;
    }

    @Override
    public @Nullable Reading read(Object pool, boolean onOwnThread) {
        Reading reading = new Reading();
        ReentrantLock lock = (ReentrantLock) LOCK.of(pool);
        if (!lock.tryLock()) {
            return null;
        }
        try {
            reading.peakThreads = (int) LARGEST.of(pool);
            reading.completed = (long) COMPLETED.of(pool);
            for (Object worker : (Set<?>) WORKERS.of(pool)) {
                reading.threads++;
                reading.busy += Workers.isBusy(worker) ? 1 : 0;
                reading.completed += (long) COMPLETED_BY_WORKER.of(worker);
            }
        } finally {
            lock.unlock();
        }
        reading.core = (int) CORE.of(pool);
        reading.max = (int) MAX.of(pool);
        reading.policy = HANDLER.of(pool).getClass().getName();
        reading.isShutDown = ((AtomicInteger) STATE.of(pool)).get() >= 0;
        BlockingQueue<?> queue = (BlockingQueue<?>) QUEUE.of(pool);
        if (onOwnThread || queue.getClass().getClassLoader() == null) {
            Queues.read(queue, isScheduler, reading);
        }
        return reading;
    }

    @Override
    public List<Thread> workers(Object pool) {
        List<Thread> threads = new ArrayList<>();
        ReentrantLock lock = (ReentrantLock) LOCK.of(pool);
        if (lock.tryLock()) {
            try {
                ((Set<?>) WORKERS.of(pool)).forEach(worker -> threads.add((Thread) THREAD.of(worker)));
            } finally {
                lock.unlock();
            }
        }
        return threads;
    }

    /** A worker holds its own lock while it runs a task. */
    private static final class Workers {
        private static final Method IS_LOCKED = isLocked();

        private static Method isLocked() {
            try {
                Method method = Class.forName("java.util.concurrent." + POOL + "$Worker")
                        .getMethod("isLocked");
                method.setAccessible(true);
                return method;
            } catch (ReflectiveOperationException missing) {
                throw new LinkageError("Worker.isLocked", missing);
            }
        }

        static boolean isBusy(Object worker) {
            try {
                return (boolean) IS_LOCKED.invoke(worker);
            } catch (ReflectiveOperationException refused) {
                throw new LinkageError("Worker.isLocked", refused);
            }
        }
    }
}
