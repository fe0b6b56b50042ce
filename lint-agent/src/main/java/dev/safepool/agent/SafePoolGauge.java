package dev.safepool.agent;

import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads a {@code SafePool} from its own figures. The JDK pool that it inherits is shut down, and refuses every task. */
final class SafePoolGauge implements Gauge {
    private final boolean isScheduler;

    SafePoolGauge(boolean isScheduler) {
        this.isScheduler = isScheduler;
    }

    @Override
    public String kind() {
        return "safe-pool";
    }

    @Override
    public @Nullable Reading read(Object watched, boolean onOwnThread) {
        try {
            Object stats = get(watched, "stats");
            ThreadPoolExecutor pool = (ThreadPoolExecutor) watched;
            Reading reading = new Reading();
            reading.core = (int) get(stats, "corePoolSize");
            reading.max = (int) get(stats, "maximumPoolSize");
            reading.capacity = (int) get(stats, "queueCapacity");
            reading.threadName = get(stats, "name") + "-";
            reading.isShutDown = pool.isShutdown();
            reading.threads = (int) get(stats, "poolSize");
            reading.peakThreads = (int) get(stats, "peakPoolSize");
            reading.busy = (int) get(stats, "activeCount");
            reading.completed = (long) get(stats, "completed");
            reading.failed = (long) get(stats, "failed");
            reading.refused = (long) get(stats, "rejected") + (long) get(stats, "dropped");
            int held = (int) get(stats, "queueSize");
            reading.waiting = isScheduler ? due(pool.getQueue()) : held;
            reading.timers = Math.max(0, held - reading.waiting);
            reading.peakWaiting = isScheduler ? 0 : (int) get(stats, "peakQueueSize");
            return reading;
        } catch (ReflectiveOperationException unfinished) {
            return null; // Its constructor is still at work.
        }
    }

    private static int due(BlockingQueue<Runnable> timers) {
        return isDue(timers.peek())
                ? (int) Arrays.stream(timers.toArray())
                        .filter(SafePoolGauge::isDue)
                        .count()
                : 0;
    }

    private static boolean isDue(@Nullable Object task) {
        return task != null && !(task instanceof Delayed && ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) > 0);
    }

    /** A method that was kept would keep the application's class loader. */
    private static Object get(Object owner, String getter) throws ReflectiveOperationException {
        return owner.getClass().getMethod(getter).invoke(owner);
    }
}
