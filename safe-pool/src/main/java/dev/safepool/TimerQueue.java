package dev.safepool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.safepool.Heap.Node;
import java.util.concurrent.Delayed;

/** A scheduler's queue, in which a periodic task keeps its slot while it runs. */
final class TimerQueue extends DelayedQueue<Runnable> {
    @GuardedBy("lock")
    private int runningPeriodicTasks;

    TimerQueue(int capacity) {
        super(capacity);
    }

    @Override
    Node<Runnable> newNode(Runnable entry, long arrival) {
        long dueAt = entry instanceof ScheduledTask
                ? ((ScheduledTask<?>) entry).dueAt()
                : System.nanoTime() + (entry instanceof Envelope ? ((Envelope) entry).delayNanos : 0);
        return new Node<>(entry, dueAt, arrival);
    }

    /** A task written straight into the queue is due at once, unless it is {@link Delayed}. */
    static long delayOf(Runnable task) {
        return task instanceof Delayed ? ScheduledTask.clamp(((Delayed) task).getDelay(NANOSECONDS)) : 0;
    }

    @Override
    long nanosUntilDue(Node<Runnable> node) {
        return Math.max(0, node.rank - System.nanoTime());
    }

    @Override
    boolean isDueBefore(Node<Runnable> node, long time) {
        return node.rank - time < 0;
    }

    @Override
    boolean isEvictable(Runnable task) {
        return !(task instanceof PeriodicTask);
    }

    @Override
    @GuardedBy("lock")
    int reservedSlots() {
        return runningPeriodicTasks;
    }

    @Override
    @GuardedBy("lock")
    void onTaken(Runnable entry) {
        if (entry instanceof PeriodicTask) {
            PeriodicTask task = (PeriodicTask) entry;
            if (!task.isDone() && !task.reservesSlot) {
                task.reservesSlot = true;
                runningPeriodicTasks++;
            }
        }
    }

    /** Puts a periodic task back in its slot, unless it has given the slot up. If this throws, nothing has changed. */
    void putBack(PeriodicTask task) {
        lock.lock();
        try {
            if (task.reservesSlot) {
                runningPeriodicTasks--;
                try {
                    insert(task);
                } catch (Throwable failure) {
                    runningPeriodicTasks++;
                    throw failure;
                }
                task.reservesSlot = false;
            }
        } finally {
            lock.unlock();
        }
    }

    /** Frees the slot of a periodic task, whether it is waiting or running. Returns whether it had one. */
    @CanIgnoreReturnValue
    boolean release(PeriodicTask task) {
        lock.lock();
        try {
            Node<Runnable> node = nodeOf(task);
            if (task.reservesSlot) {
                task.reservesSlot = false;
                runningPeriodicTasks--;
                publish();
            } else if (node != null) {
                delete(node);
            } else {
                return false;
            }
        } finally {
            lock.unlock();
        }
        producers.signal();
        return true;
    }
}
