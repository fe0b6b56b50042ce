package dev.safepool.agent;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts what waits in the queue of a JDK pool. */
final class Queues {
    private static final JdkField TIMERS = new JdkField("ScheduledThreadPoolExecutor$DelayedWorkQueue", "queue");

    private static final ClassValue<Boolean> COUNTED_BY_JDK = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("size").getDeclaringClass().getClassLoader() == null;
            } catch (NoSuchMethodException | LinkageError unknown) {
                return false;
            }
        }
    };

    private Queues() {}

    /** Whether asking for its size runs none of the application's code. */
    static boolean isCountedByJdk(BlockingQueue<?> queue) {
        return queue.getClass().getClassLoader() == null || COUNTED_BY_JDK.get(queue.getClass());
    }

    static void read(BlockingQueue<?> queue, boolean holdsTimers, Reading reading) {
        try {
            int size = Math.max(0, queue.size());
            reading.waiting = holdsTimers ? due(queue) : size;
            reading.timers = Math.max(0, size - reading.waiting);
            reading.capacity = (int) Math.min(Integer.MAX_VALUE, (long) size + Math.max(0, queue.remainingCapacity()));
        } catch (RuntimeException | AssertionError refused) {
            reading.capacity = Reading.UNKNOWN; // A queue of the application's need not answer.
        }
    }

    /** Walks a scheduler's heap only as far as its tasks are due. Without the lock, it may be off by a moving task. */
    static int due(BlockingQueue<?> timers) {
        return due((Object[]) TIMERS.of(timers), 0);
    }

    private static int due(@Nullable Object[] heap, long index) {
        Object task = index < heap.length ? heap[(int) index] : null;
        return task == null || ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) > 0
                ? 0
                : 1 + due(heap, 2 * index + 1) + due(heap, 2 * index + 2);
    }
}
