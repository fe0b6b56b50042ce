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
     * Between enter() and leave() a thread is either asleep in the line or alert. An alert thread
     * has promised to look at the queue again, so signal() wakes nobody while there is one. A burst
     * of offers therefore costs one wake-up, not one each.
     *
     * Invariant: while the queue is ready and a thread sleeps, another is alert or about to signal.
     *   - Whoever makes the queue ready writes that, and then reads the counts in signal().
     *   - An alert thread that goes to sleep writes the counts, and then reads the queue.
     *   - An alert thread that leaves writes the count, and then signals if the queue is ready.
     * All of these accesses are volatile, so of two threads that race, one sees the other.
     */

    /** About the time of two context switches. */
    private static final long FLEETING_NANOS = 5_000;

    /** Several times what a thread takes to wake on an idle core. */
    private static final long OVERDUE_NANOS = 20_000;

    private static final class Sleeper extends WaitList.Node<Sleeper> implements BooleanSupplier {
        /** Null once the thread is out of the line. */
        volatile @Nullable Thread thread;

        @Override
        public boolean getAsBoolean() {
            return thread == null;
        }
    }

    private final BooleanSupplier ready;
    private final Spinner spinner = Spinner.forQueue();
    private final AtomicInteger alert = new AtomicInteger();
    private final Lock lock = new ShortLock();

    @GuardedBy("lock")
    private final WaitList<Sleeper> line = new WaitList<>();

    /** Places kept for reuse, so that sleeping allocates nothing. */
    @GuardedBy("lock")
    private final WaitList<Sleeper> spares = new WaitList<>();

    private volatile boolean anyAsleep;
    private volatile long lastWokenAt;

    /** Races on purpose: it only steers a guess. */
    private boolean lastSleepWasFleeting;

    /** @param ready whether a waiter's attempt would succeed now; must read only volatile state */
    Waiters(BooleanSupplier ready) {
        this.ready = ready;
    }

    void enter() {
        alert.incrementAndGet();
    }

    void leave() {
        if (alert.decrementAndGet() == 0 && anyAsleep && ready.getAsBoolean()) {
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
        if (alert.get() == 1 && (spinner.spinUntil(ready) || yieldToWaker())) {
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
        if (anyAsleep && alert.get() == 0) {
            wakeFirst(false);
        }
    }

    /**
     * Wakes a further thread if the one that was woken last is long in coming. The system may have queued it behind a
     * running thread while another core is idle.
     */
    void hurry() {
        if (anyAsleep && System.nanoTime() - lastWokenAt > OVERDUE_NANOS && ready.getAsBoolean()) {
            wakeFirst(true);
        }
    }

    /** Makes every waiter consult its {@code giveUp} again. */
    void signalAll() {
        lock.lock();
        try {
            for (Sleeper sleeper = line.first(); sleeper != null; sleeper = line.first()) {
                LockSupport.unpark(makeAlert(sleeper));
            }
        } finally {
            lock.unlock();
        }
    }

    private void wakeFirst(boolean evenIfOneIsAlert) {
        Thread woken = null;
        lock.lock();
        try {
            Sleeper sleeper = line.first();
            if (sleeper != null && (evenIfOneIsAlert || alert.get() == 0)) {
                lastWokenAt = System.nanoTime();
                woken = makeAlert(sleeper);
            }
        } finally {
            lock.unlock();
        }
        LockSupport.unpark(woken);
    }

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
            if (atFront) {
                line.addFirst(sleeper);
            } else {
                line.addLast(sleeper);
            }
            anyAsleep = true;
            alert.decrementAndGet();
            return sleeper;
        } finally {
            lock.unlock();
        }
    }

    private void sleep(Sleeper sleeper, long deadline, BooleanSupplier giveUp, Parker parker)
            throws InterruptedException {
        long nanos;
        while (sleeper.thread != null && !giveUp.getAsBoolean() && (nanos = Deadline.nanosLeft(deadline)) > 0) {
            parker.park(this, nanos, sleeper);
            Deadline.throwIfInterrupted();
        }
    }

    private void getUp(Sleeper sleeper) {
        lock.lock();
        try {
            if (sleeper.thread != null) {
                Thread unused = makeAlert(sleeper);
            }
            spares.addFirst(sleeper);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private @Nullable Thread makeAlert(Sleeper sleeper) {
        Thread thread = sleeper.thread;
        alert.incrementAndGet();
        line.remove(sleeper);
        anyAsleep = line.first() != null;
        sleeper.thread = null;
        return thread;
    }
}
