package dev.safepool;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The threads that wait at one end of a queue: for an element, or for room. */
final class Waiters {
    /*
     * Implementation overview
     *
     * Between enter() and leave() a thread is either asleep or alert. An alert thread has promised
     * to look at the queue again, so signal() wakes nobody while there is one. A burst of offers
     * therefore costs one wake-up, not one each. A sleeper is alert from when it is called, but stays
     * in the line until it gets up.
     *
     * Invariant: while the queue is ready and a thread sleeps, another is alert or about to signal.
     *   - Whoever makes the queue ready writes that, and then reads the counts in signal().
     *   - An alert thread that goes to sleep writes the counts, and then reads the queue.
     *   - An alert thread that leaves writes the count, and then signals if the queue is ready.
     * All of these accesses are volatile, so of two threads that race, one sees the other.
     *
     * A stack can overflow at any call. So each change under the lock makes no call once it has begun,
     * and a thread that fails to unpark a sleeper, or to leave, says so by plain writes. The next
     * signal() then does not rely on those that count as alert.
     */

    /** About the time of two context switches. */
    private static final long FLEETING_NANOS = 5_000;

    /** Several times what a thread takes to wake on an idle core. */
    private static final long OVERDUE_NANOS = 20_000;

    private static final class Sleeper extends WaitList.Node<Sleeper> implements BooleanSupplier {
        @Nullable
        Thread thread;

        volatile boolean called;

        @Override
        public boolean getAsBoolean() {
            return called;
        }
    }

    private final BooleanSupplier ready;
    private final Spinner spinner = Spinner.forQueue();

    /** The threads between enter() and leave(). */
    private final AtomicInteger present = new AtomicInteger();

    private final Lock lock = new ShortLock();

    @GuardedBy("lock")
    private final WaitList<Sleeper> line = new WaitList<>();

    /** Places kept for reuse, so that sleeping allocates nothing. */
    @GuardedBy("lock")
    private final WaitList<Sleeper> spares = new WaitList<>();

    private volatile boolean anyInLine;

    /** The sleepers that have not been called. Written under the lock. */
    private volatile int asleep;

    private volatile long lastWokenAt;

    /** Races on purpose: it only steers a guess. */
    private boolean lastSleepWasFleeting;

    /** Whether a thread that counts as alert may never look at the queue. */
    volatile boolean alertInDoubt;

    /** Whether {@link #leave} has overflowed, which leaves that doubt for good. Its caller sets both. */
    volatile boolean leaveFailed;

    /** @param ready whether a waiter's attempt would succeed now; must read only volatile state */
    Waiters(BooleanSupplier ready) {
        this.ready = ready;
    }

    void enter() {
        present.incrementAndGet();
    }

    void leave() {
        if (areAllAsleep(present.decrementAndGet()) && ready.getAsBoolean()) {
            signal();
        }
    }

    /**
     * Waits until another attempt is worth making.
     *
     * @param atFront whether to be woken before those already asleep
     * @return false if the deadline had already passed
     */
    boolean await(long deadline, boolean atFront, BooleanSupplier giveUp, Parker parker) throws InterruptedException {
        Deadline.throwIfInterrupted();
        if (Deadline.nanosLeft(deadline) <= 0) {
            return false;
        }
        if (present.get() - asleep == 1 && (spinner.spinUntil(ready) || yieldToWaker())) {
            return true;
        }
        Sleeper sleeper = lieDown(atFront);
        try {
            if (!ready.getAsBoolean() && !giveUp.getAsBoolean()) {
                long start = System.nanoTime();
                sleep(sleeper, deadline, giveUp, parker);
                lastSleepWasFleeting = System.nanoTime() - start < FLEETING_NANOS;
            }
        } finally {
            getUp(sleeper);
        }
        return true;
    }

    /**
     * A sleep that ends at once means that the waker shares this core, and loses it at every wake-up. Giving the core
     * back while staying alert lets it finish its burst.
     */
    @SuppressWarnings("ThreadPriorityCheck")
    private boolean yieldToWaker() {
        if (!lastSleepWasFleeting) {
            return false;
        }
        lastSleepWasFleeting = false;
        Thread.yield();
        return ready.getAsBoolean();
    }

    /** Called after making the queue ready. */
    void signal() {
        if (anyInLine && (areAllAsleep(present.get()) || alertInDoubt)) {
            wakeFirst(false);
        }
    }

    /** The two counts may be read apart: they change only through a thread that is alert, and so takes over. */
    private boolean areAllAsleep(int threads) {
        int sleepers = asleep;
        return sleepers > 0 && sleepers >= threads;
    }

    /**
     * Wakes a further thread if the one that was woken last is long in coming. The system may have queued it behind a
     * running thread while another core is idle.
     */
    void hurry() {
        if (asleep > 0 && System.nanoTime() - lastWokenAt > OVERDUE_NANOS && ready.getAsBoolean()) {
            wakeFirst(true);
        }
    }

    /** Makes every waiter consult its {@code giveUp} again. */
    void signalAll() {
        lock.lock();
        try {
            for (Sleeper sleeper = line.first(); sleeper != null; sleeper = sleeper.behind) {
                LockSupport.unpark(makeAlert(sleeper));
            }
        } catch (StackOverflowError e) {
            alertInDoubt = true;
            throw e;
        } finally {
            lock.unlock();
        }
    }

    private void wakeFirst(boolean evenIfOneIsAlert) {
        try {
            LockSupport.unpark(callFirst(evenIfOneIsAlert));
        } catch (StackOverflowError e) {
            alertInDoubt = true;
            throw e;
        }
    }

    /** Returns the thread to unpark, if any. */
    private @Nullable Thread callFirst(boolean evenIfOneIsAlert) {
        lock.lock();
        try {
            boolean inDoubt = alertInDoubt;
            if (inDoubt) {
                repeatCalls();
            }
            Sleeper sleeper = line.first();
            while (sleeper != null && sleeper.called) {
                sleeper = sleeper.behind;
            }
            if (sleeper == null || !(evenIfOneIsAlert || inDoubt || areAllAsleep(present.get()))) {
                return null;
            }
            lastWokenAt = System.nanoTime();
            return makeAlert(sleeper);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void repeatCalls() {
        alertInDoubt = false;
        if (leaveFailed) { // Read second, as it is written first.
            alertInDoubt = true;
        }
        for (Sleeper sleeper = line.first(); sleeper != null; sleeper = sleeper.behind) {
            if (sleeper.called) {
                LockSupport.unpark(sleeper.thread);
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock; volatile only for readers.
    private Sleeper lieDown(boolean atFront) {
        lock.lock();
        try {
            Sleeper sleeper = spares.first();
            if (sleeper == null) {
                sleeper = new Sleeper();
            } else {
                spares.remove(sleeper);
            }
            sleeper.thread = Thread.currentThread();
            sleeper.called = false;
            if (atFront) {
                line.addFirst(sleeper);
            } else {
                line.addLast(sleeper);
            }
            anyInLine = true;
            asleep++;
            return sleeper;
        } finally {
            lock.unlock();
        }
    }

    private void sleep(Sleeper sleeper, long deadline, BooleanSupplier giveUp, Parker parker)
            throws InterruptedException {
        long nanos;
        while (!sleeper.called && !giveUp.getAsBoolean() && (nanos = Deadline.nanosLeft(deadline)) > 0) {
            parker.park(this, nanos, sleeper);
            Deadline.throwIfInterrupted();
        }
    }

    private void getUp(Sleeper sleeper) {
        lock.lock();
        try {
            Thread unused = makeAlert(sleeper);
            line.remove(sleeper);
            anyInLine = line.first() != null;
            sleeper.thread = null;
            spares.addFirst(sleeper);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    @SuppressWarnings("NonAtomicVolatileUpdate") // Volatile only for readers.
    private @Nullable Thread makeAlert(Sleeper sleeper) {
        if (!sleeper.called) {
            asleep--;
            sleeper.called = true;
        }
        return sleeper.thread;
    }
}
