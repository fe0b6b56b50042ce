package dev.safepool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.safepool.Heap.Node;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Delayed;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A queue of {@link Delayed} elements, each of which leaves only when it is due. */
class DelayedQueue<E> extends OrderedQueue<E> {
    /*
     * Implementation overview
     *
     * Consumers wait in a line, newest first. Only the first of them watches the clock for the
     * first element; the others sleep until their own deadlines, so surplus workers expire.
     *
     * Invariant: the first consumer's alarm is no later than the first element is due. It can break
     * only when either of the two changes, and advanceAlarm() follows both. An alarm that is too
     * early costs one needless wake-up, so cancelling a timer, and setting a later one, wake nobody.
     */

    /** Far enough to count as never, near enough that differences of times cannot overflow. */
    static final long LONGEST_DELAY = Long.MAX_VALUE / 2;

    private static final class Watcher extends WaitList.Node<Watcher> {
        final Thread thread = Thread.currentThread();
        long alarm;

        /** Whether it is going to look at the queue whatever its alarm says. */
        boolean woken = true;
    }

    @GuardedBy("lock")
    private final WaitList<Watcher> watchers = new WaitList<>();

    /** For a subclass that ranks its nodes by when they are due. */
    DelayedQueue(int capacity) {
        super(capacity);
    }

    DelayedQueue(int capacity, Comparator<Object> keys) {
        super(capacity, keys);
    }

    @Override
    Node<E> newNode(E element, long arrival) {
        return new ComparatorHeap.Keyed<>(
                element, element instanceof Delayed ? element : Tasks.source(element), arrival);
    }

    @Override
    final boolean isAvailable(Node<E> first) {
        return nanosUntilDue(first) == 0;
    }

    boolean hasDueElement() {
        lock.lock();
        try {
            return firstAvailable() != null;
        } finally {
            lock.unlock();
        }
    }

    /** Removes the elements that are not due within this time, and returns them. */
    List<E> removeDueAfter(long nanos) {
        lock.lock();
        try {
            List<Node<E>> distant = heap.nodes(element -> true);
            distant.removeIf(node -> nanosUntilDue(node) <= nanos);
            return deleteAll(distant);
        } finally {
            lock.unlock();
            producers.signal();
        }
    }

    @Override
    @GuardedBy("lock")
    final void onNewFirst() {
        advanceAlarm();
    }

    @Override
    final @Nullable E pollBy(Taker<? super E> taker, long deadline) throws InterruptedException {
        Watcher self = new Watcher();
        join(self);
        try {
            while (true) {
                long nanos;
                lock.lock();
                try {
                    nanos = Deadline.nanosLeft(deadline);
                    boolean watching = watchers.first() == self;
                    E element = watching || nanos <= 0 ? takeAvailable(taker) : null;
                    if (element != null || nanos <= 0 || taker.getAsBoolean()) {
                        return element;
                    }
                    Node<E> first = watching ? heap.first() : null;
                    if (first != null) {
                        nanos = Math.min(nanos, nanosUntilDue(first));
                    }
                    self.alarm = System.nanoTime() + Math.min(nanos, LONGEST_DELAY);
                    self.woken = false;
                } finally {
                    lock.unlock();
                }
                Deadline.park(this, nanos);
                Deadline.throwIfInterrupted();
            }
        } finally {
            leave(self);
            producers.signal();
        }
    }

    private void join(Watcher watcher) {
        lock.lock();
        try {
            watchers.addFirst(watcher);
        } finally {
            lock.unlock();
        }
    }

    private void leave(Watcher watcher) {
        lock.lock();
        try {
            watchers.remove(watcher);
            advanceAlarm();
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void advanceAlarm() {
        Watcher watcher = watchers.first();
        if (watcher != null && !watcher.woken && heap.size() > 0 && isLate(watcher)) {
            LockSupport.unpark(watcher.thread);
            watcher.woken = true;
        }
    }

    @GuardedBy("lock")
    private boolean isLate(Watcher watcher) {
        try {
            Node<E> first = heap.first();
            return first != null && isDueBefore(first, watcher.alarm);
        } catch (Throwable usersFailure) {
            return true; // The caller's element is in or out already. The watcher meets this failure itself.
        }
    }

    boolean isDueBefore(Node<E> node, long time) {
        return nanosUntilDue(node) < time - System.nanoTime();
    }

    /** An element that has lost its order is due, or it would hold up the rest. In a pool, so is one that cannot tell. */
    long nanosUntilDue(Node<E> node) {
        ComparatorHeap.Keyed<E> keyed = ComparatorHeap.keyed(node);
        try {
            return keyed.unordered || keyed.key == null ? 0 : Math.max(0, ((Delayed) keyed.key).getDelay(NANOSECONDS));
        } catch (Throwable failure) {
            PoolLog log = poolLog;
            if (log == null) {
                throw failure;
            }
            log.defer(Fault.GET_DELAY, failure);
            return 0;
        }
    }
}
