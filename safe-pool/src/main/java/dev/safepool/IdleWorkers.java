package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The protocol by which an idle worker is found, woken and retired. No other class touches a {@link Slot}. */
final class IdleWorkers {
    /*
     * Implementation overview
     *
     * A worker is busy from its first task until it finds the queue empty, so a backlog costs no
     * bookkeeping per task. Then it opens its slot, and waits in the queue.
     *
     *     busy --enter--> open --the queue, or a submitter--> filled --the worker--> busy
     *                       '--the worker, under the pool's lock--> retired
     *
     * Invariants
     *   I1  An open slot is filled or closed by one compare-and-set. So a worker never holds two
     *       entries, and never retires with one.
     *   I2  An entry goes from the queue into a slot under the queue's lock, and the worker is counted
     *       as idle until after that. So a submitter that finds the queue full, and then finds no idle
     *       worker to serve, and then finds the queue full again, has met real overload. It need not wait.
     *   I3  No worker sleeps through a change of state, limits or size. It becomes wakeable and then
     *       reads them; whoever changes them writes, and then interrupts the wakeable.
     *   I4  No such interrupt reaches a task, or what a thread factory runs before and after the worker.
     *       A worker is wakeable only while it waits in its own loop. It stops being so under the monitor
     *       that wake() holds, and then clears its flag.
     *   I5  A worker does not expire while the queue needs it, nor if all the others wait for the pool.
     *       An entry that arrives as it retires is covered by W3 in Workers.
     *   I6  After shutdown, no worker sleeps on once the queue is empty. It sets anyLingers and then reads
     *       the queue; whoever empties the queue then reads anyLingers. So other exits visit no worker.
     *
     * A user's own queue cannot fill a slot under its lock. There only the worker fills it, and a
     * submitter is refused as by the JDK's pool.
     */

    /** How often a worker that may not leave yet, but must not wait for ever, looks again. */
    static final long RECHECK_NANOS = MILLISECONDS.toNanos(100);

    @SuppressWarnings("UnnecessaryLambda") // Only its identity is used.
    private static final Runnable OPEN = () -> {};

    /** One worker's place in the protocol. It holds {@code OPEN}, an entry, or null while the worker is busy or retired. */
    @SuppressWarnings("serial") // Never serialized.
    static final class Slot extends AtomicReference<@Nullable Runnable> implements Taker<Runnable>, Workers.Retirement {
        /** Whether the worker is in {@code count}. */
        private volatile boolean counted;

        /** Whether the worker waits for an entry, or will begin by doing so. */
        private volatile boolean waiting;

        /** Whether the thread is in the worker's loop, and not in a thread factory's code around it. */
        private volatile boolean inLoop;

        Slot(@Nullable Runnable firstEntry) {
            super(firstEntry);
            waiting = firstEntry == null;
        }

        private boolean isWakeable() {
            return waiting && inLoop;
        }

        @Override
        public boolean tryTake(Runnable entry) {
            return compareAndSet(OPEN, entry);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean getAsBoolean() {
            return get() != OPEN;
        }

        /** A first entry is no hindrance: it goes back to the submitter who could not start the worker. */
        @Override
        public boolean tryRetire() {
            return !counted || compareAndSet(OPEN, null);
        }
    }

    private final Workers workers;
    private final WorkQueue queue;
    private final AtomicInteger count = new AtomicInteger();

    /** Whether a worker may be waiting for the last entries of a pool that is shut down. */
    private volatile boolean anyLingers;

    IdleWorkers(Workers workers, WorkQueue queue) {
        this.workers = workers;
        this.queue = queue;
    }

    /** Workers that are waiting for an entry, are about to, or have yet to wake with one. */
    int count() {
        return count.get();
    }

    int busyCount() {
        int busy = 0;
        for (Worker worker : workers.all()) {
            busy += worker.slot.waiting || worker.thread == null ? 0 : 1;
        }
        return busy;
    }

    static boolean isIdle(Worker worker) {
        return worker.slot.waiting;
    }

    // The worker's side

    void onLoopBegun(Worker worker) {
        worker.slot.inLoop = true;
    }

    /** After this no wake-up is pending, and none will come. */
    void onLoopEnded(Worker worker) {
        synchronized (worker.slot) {
            worker.slot.inLoop = false;
        }
        Thread.interrupted();
    }

    /** Returns the worker's next entry, or null if it has retired. If this throws, it may be called again. */
    @Nullable
    Runnable nextEntry(Worker worker) {
        if (worker.slot.get() == null && (workers.isSteady() || !(workers.isStopped() || workers.isOverMaximum()))) {
            Runnable entry = queue.poll();
            if (entry != null) {
                return entry;
            }
        }
        return awaitEntry(worker);
    }

    private @Nullable Runnable awaitEntry(Worker worker) {
        Slot slot = worker.slot;
        enter(worker);
        if (slot.counted) {
            slot.waiting = true;
            boolean timedOut = false;
            while (!slot.getAsBoolean()) {
                if (tryRetire(worker, timedOut)) {
                    return null;
                }
                try {
                    queue.pollWithin(slot, patience(worker, timedOut));
                    timedOut = true;
                } catch (InterruptedException wakeUp) {
                    timedOut = false;
                }
            }
            synchronized (slot) {
                slot.waiting = false;
            }
            Thread.interrupted(); // Growing calls the thread factory.
            leave(worker);
            workers.growIfBehind();
        }
        Runnable entry = slot.get();
        slot.set(null);
        return entry;
    }

    /** Opens the worker's slot, unless it is in use. */
    void enter(Worker worker) {
        Slot slot = worker.slot;
        if (slot.get() == null) {
            slot.set(OPEN);
            slot.counted = true;
            count.incrementAndGet();
        }
    }

    /**
     * Called just before a future's waiters wake, so that their next task finds this worker and starts no thread. If the
     * work is another future, the worker may have its failure still to report.
     */
    void enterEarly(Worker worker, Object work) {
        boolean growsEagerly = workers.growsBeforeQueueing || queue.isHandOff();
        if (growsEagerly && Thread.currentThread() == worker.thread && !(work instanceof Future)) {
            enter(worker);
        }
    }

    /** Stops counting a worker whose slot is filled or closed. */
    void leave(Worker worker) {
        if (worker.slot.counted) {
            worker.slot.counted = false;
            count.decrementAndGet();
        }
    }

    private long patience(Worker worker, boolean timedOutBefore) {
        if (!workers.isRunning()) {
            return RECHECK_NANOS; // Whoever holds the queue may empty it without a word.
        }
        if (!mayExpire(worker)) {
            return Deadline.NONE;
        }
        long keepAlive = worker.isStandIn ? 0 : workers.limits().keepAliveNanos;
        return timedOutBefore ? Math.max(keepAlive, RECHECK_NANOS) : keepAlive;
    }

    private boolean mayExpire(Worker worker) {
        Limits limits = workers.limits();
        return worker.isStandIn || limits.coreTimesOut || workers.size() > limits.core;
    }

    private boolean tryRetire(Worker worker, boolean timedOut) {
        if (!workers.isRunning() && !mustLinger()) {
            return workers.remove(worker, worker.slot);
        }
        boolean expiring = timedOut && workers.isRunning();
        if (!expiring && !workers.isOverMaximum()) {
            return false;
        }
        boolean queueIsEmpty = queue.isEmpty();
        return workers.remove(
                worker,
                () -> (workers.isOverMaximum() || (expiring && mayExpire(worker) && !isNeeded(queueIsEmpty)))
                        && worker.slot.tryRetire());
    }

    private boolean mustLinger() {
        if (!workers.hasWorkLeft()) {
            return false;
        }
        anyLingers = true;
        return workers.hasWorkLeft();
    }

    private boolean isNeeded(boolean queueIsEmpty) {
        if (!queueIsEmpty) {
            return !queue.isDelaying() || count.get() == 1; // One idle worker can watch all timers.
        }
        int others = workers.size() - 1;
        return others > 0 && workers.deadlocks.waitingCount() >= others;
    }

    // The submitter's side

    /**
     * For an entry that the queue has refused: does for each idle worker what it has yet to wake up and do, until there
     * is room. It never waits. Returns whether the entry is accepted.
     */
    boolean handOver(Runnable entry, Predicate<Runnable> enqueue) {
        if (!queue.isOurs()) {
            return false;
        }
        if (count.get() > 0) {
            for (Worker worker : workers.all()) {
                Slot slot = worker.slot;
                if (!slot.counted || !workers.isRunning()) {
                    continue;
                }
                if (queue.pollFor(slot) != null) {
                    LockSupport.unpark(worker.thread);
                } else if (queue.isHandOff() && slot.tryTake(entry)) {
                    LockSupport.unpark(worker.thread);
                    return true;
                } else if (!slot.getAsBoolean()) {
                    break; // The queue has nothing that is due, for this worker or another.
                }
                if (enqueue.test(entry)) {
                    return true;
                }
            }
        }
        return enqueue.test(entry);
    }

    // Waking

    /** It never throws, as the caller's entry is accepted by now. */
    void onStarted(Worker worker) {
        if (worker.isFirstSurplus) {
            try {
                wakeAll(); // They wait without a time-out, and one of them is surplus now.
            } catch (OutOfMemoryError e) {
                // The new worker expires in their place.
            }
        }
    }

    void onLimitsChanged(Limits old, Limits now) {
        if (now.core < old.core
                || now.max < old.max
                || now.keepAliveNanos != old.keepAliveNanos
                || now.coreTimesOut != old.coreTimesOut) {
            wakeAll();
        }
    }

    /** For the watchdog. A submitter whose stack overflowed between its offer and its signal has woken nobody. */
    void wakeIfOverlooked() {
        if (count.get() > 0 && queue.isOurs() && queue.hasDueEntry()) {
            wakeOne();
        }
    }

    /** For the watchdog. A submitter whose stack overflowed may have filled the slot, and not unparked the worker. */
    void wakeIfServed(Worker worker) {
        if (worker.slot.isWakeable() && worker.slot.getAsBoolean()) {
            LockSupport.unpark(worker.thread);
        }
    }

    /** Called when a pool that is shut down has nothing left to run. */
    void onDrained() {
        if (anyLingers) {
            anyLingers = false;
            wakeAll();
        }
    }

    void wakeAll() {
        for (Worker worker : workers.all()) {
            wake(worker);
        }
    }

    private void wakeOne() {
        for (Worker worker : workers.all()) {
            if (worker.slot.isWakeable()) {
                wake(worker);
                return;
            }
        }
    }

    private static void wake(Worker worker) {
        synchronized (worker.slot) {
            if (worker.slot.isWakeable()) {
                worker.interrupt();
            }
        }
    }
}
