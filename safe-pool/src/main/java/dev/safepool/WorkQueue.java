package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A pool's queue. It hides whether the queue is one of ours, or a user's own that has only the standard methods. */
final class WorkQueue {
    /** A user's queue cannot be told to wake its producers, so they look up this often. */
    private static final long FOREIGN_WAIT_NANOS = MILLISECONDS.toNanos(10);

    final BlockingQueue<Runnable> entries;

    private final @Nullable BoundedQueue<Runnable> ours;
    private final @Nullable DelayedQueue<Runnable> timers;
    private final PoolLog log;
    private final AtomicInteger foreignPeak = new AtomicInteger();
    private volatile boolean expectsFutures;

    WorkQueue(BlockingQueue<Runnable> entries, PoolLog log) {
        this.entries = entries;
        this.log = log;
        this.ours = entries instanceof BoundedQueue ? (BoundedQueue<Runnable>) entries : null;
        this.timers = entries instanceof DelayedQueue ? (DelayedQueue<Runnable>) entries : null;
        if (entries instanceof OrderedQueue) {
            ((OrderedQueue<Runnable>) entries).servePool(log);
        }
    }

    /** Whether an entry may have to wait although a worker is idle. */
    boolean isDelaying() {
        return timers != null;
    }

    boolean isHandOff() {
        return ours instanceof HandOffQueue;
    }

    boolean isOurs() {
        return ours != null;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isBackedBy(BoundedQueue<?> queue) {
        return ours == queue;
    }

    /**
     * Whether the pool has ever made a future. Until then a submitter need not look at a task's class, and so does not
     * take the cache line of a task that is submitted again and again from the worker that is running it.
     */
    boolean expectsFutures() {
        return expectsFutures;
    }

    void expectFutures() {
        if (!expectsFutures) {
            if (ours != null) {
                ours.expectsFutures = true;
            }
            expectsFutures = true;
        }
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    int size() {
        return entries.size();
    }

    boolean hasDueEntry() {
        if (timers != null) {
            return timers.hasDueElement();
        }
        Runnable first = entries instanceof DelayQueue ? entries.peek() : null;
        return first == null ? !isEmpty() : ((Delayed) first).getDelay(NANOSECONDS) <= 0;
    }

    // Adding

    boolean offer(Runnable entry) {
        return ours != null ? ours.offer(entry) : notePeak(entries.offer(entry));
    }

    /**
     * Waits for room, until the deadline or until {@code giveUp} holds and {@link #wakeProducers} is called. Only a queue
     * of ours uses the parker.
     */
    boolean offerBy(Runnable entry, long deadline, BooleanSupplier giveUp, Parker parker) throws InterruptedException {
        if (ours != null) {
            return ours.offerBy(entry, deadline, giveUp, parker);
        }
        for (long nanos; !giveUp.getAsBoolean() && (nanos = Deadline.nanosLeft(deadline)) > 0; ) {
            if (notePeak(entries.offer(entry, Math.min(nanos, FOREIGN_WAIT_NANOS), NANOSECONDS))) {
                return true;
            }
        }
        return false;
    }

    void wakeProducers() {
        if (ours != null) {
            ours.wakeProducers();
        }
    }

    // Taking

    @Nullable
    Runnable poll() {
        return ours != null ? ours.poll() : entries.poll();
    }

    /** Takes on the taker's behalf, which only a queue of ours can. */
    @Nullable
    Runnable pollFor(Taker<Runnable> taker) {
        return ours == null ? null : ours.pollFor(taker);
    }

    /** Waits until the taker is served, or the time is up. */
    void pollWithin(Taker<Runnable> taker, long nanos) throws InterruptedException {
        if (ours != null) {
            ours.pollWithin(taker, nanos);
            return;
        }
        Runnable entry = nanos == Deadline.NONE ? entries.take() : entries.poll(nanos, NANOSECONDS);
        if (entry != null) {
            boolean unused = taker.tryTake(entry); // Nobody else serves it.
        }
    }

    // Finding and removing

    /** Returns whether this call took the entry out, and so owns it. */
    boolean withdraw(Runnable entry) {
        return ours != null ? ours.removeSame(entry) : entries.remove(entry);
    }

    boolean holds(PoolFuture<?> future) {
        return ours != null ? ours.holdsFuture(future) : entries.contains(future);
    }

    boolean removeFirst(Predicate<Runnable> filter) {
        if (ours != null) {
            return ours.removeFirstMatch(filter);
        }
        for (Runnable entry : snapshot()) {
            if (filter.test(entry) && withdraw(entry)) {
                return true;
            }
        }
        return false;
    }

    @Nullable
    Runnable oldest() {
        return ours != null ? ours.oldest() : entries.peek();
    }

    /** As {@link #withdraw}, for what {@link #oldest} gave. It may leave an entry that is no longer the oldest. */
    boolean withdrawOldest(Runnable entry) {
        return ours != null ? ours.removeIfOldest(entry) : entries.remove(entry);
    }

    /** The entries, in any order. */
    List<Runnable> snapshot() {
        return ours != null ? ours.frontElements(Integer.MAX_VALUE) : Arrays.asList(entries.toArray(new Runnable[0]));
    }

    /** Removes the entries that are not due within this time, and returns them. */
    List<Runnable> removeDueAfter(long nanos) {
        if (timers != null) {
            return timers.removeDueAfter(nanos);
        }
        List<Runnable> distant = new ArrayList<>();
        if (entries instanceof DelayQueue) {
            for (Runnable entry : snapshot()) {
                if (((Delayed) entry).getDelay(NANOSECONDS) > nanos && withdraw(entry)) {
                    distant.add(entry);
                }
            }
        }
        return distant;
    }

    /** Empties the queue, also of entries that are not due, and returns them. */
    List<Runnable> removeAll() {
        if (ours != null) {
            return ours.removeEach(entry -> true);
        }
        List<Runnable> before = snapshot();
        try {
            List<Runnable> removed = new ArrayList<>(before.size());
            entries.drainTo(removed);
            for (Runnable entry : snapshot()) {
                if (withdraw(entry)) {
                    removed.add(entry);
                }
            }
            return removed;
        } catch (RuntimeException | Error failure) {
            // The JDK's priority queue loses elements when its comparator throws, so only the earlier list is whole.
            log.failure(Fault.QUEUE, failure);
            entries.clear();
            return new ArrayList<>(before);
        }
    }

    // Figures

    int peakSize() {
        return ours != null ? ours.peakSize() : foreignPeak.get();
    }

    int capacity() {
        return ours != null ? ours.capacity() : entries.size() + entries.remainingCapacity();
    }

    void setCapacity(int capacity) {
        if (ours == null) {
            throw new UnsupportedOperationException("the capacity of a "
                    + entries.getClass().getName()
                    + " cannot be set; build the pool with queueCapacity(n) or a queue from BoundedQueues");
        }
        ours.setCapacity(Checks.capacity("queueCapacity", capacity));
    }

    private boolean notePeak(boolean offered) {
        if (offered) {
            int size = entries.size();
            if (size > foreignPeak.get()) {
                foreignPeak.accumulateAndGet(size, Math::max);
            }
        }
        return offered;
    }
}
