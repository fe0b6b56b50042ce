package dev.safepool;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Where a worker waits for its own pool, so that they never all do. */
final class DeadlockDetector {
    /*
     * Implementation overview
     *
     * A waiting worker lists itself, and a future that ends strikes off its own waiters. So one
     * comparison tells whether all workers wait, and then the pool adds a thread if it may.
     *
     * If it may not, the worker asks each listed one afresh whether it is stuck: not interrupted, and
     * waiting for something that only a worker could bring about. That reads the queue, so it is done
     * outside the lock, and counts only if the list has not changed meanwhile. The worker that throws
     * leaves the list in the same step, so no second one is told of the same deadlock.
     *
     * The last worker that is not waiting does not expire, but it can be dismissed by a resize or a
     * shutdown. The newest waiter is then woken, and judges again.
     *
     * A worker that waits for room keeps its place in the queue's line, and is listed only while it
     * sleeps there, so never after its own offer has succeeded. It judges again by the clock, since
     * the room that spoke against a deadlock may go to another submitter without waking it. A user's
     * queue hides the sleep inside its offer. There the worker waits in the queue while another worker
     * can make room, and outside it, to be judged, when none can.
     */

    private static final long FIRST_RETRY_NANOS = MICROSECONDS.toNanos(20);
    private static final long LAST_RETRY_NANOS = MILLISECONDS.toNanos(10);

    /** One worker's wait. */
    static final class Wait extends WaitList.Node<Wait> {
        private final Thread thread = Thread.currentThread();
        private final BooleanSupplier needsWorker;
        private boolean listed;
        private volatile boolean mustJudgeAgain;

        private Wait(BooleanSupplier needsWorker) {
            this.needsWorker = needsWorker;
        }

        private boolean isStuck() {
            return !thread.isInterrupted() && needsWorker.getAsBoolean();
        }
    }

    private final Workers workers;
    private final WorkQueue queue;
    private final Lock lock = new ShortLock();

    /** Newest first. */
    @GuardedBy("lock")
    private final WaitList<Wait> waits = new WaitList<>();

    @GuardedBy("lock")
    private long changes;

    private volatile int waitingCount;

    DeadlockDetector(Workers workers, WorkQueue queue) {
        this.workers = workers;
        this.queue = queue;
    }

    int waitingCount() {
        return waitingCount;
    }

    /** Returns when the future is done. */
    void awaitResult(PoolFuture<?> future) throws InterruptedException {
        Wait wait = new Wait(future::needsWorker);
        try {
            list(wait, future);
            while (!future.isDone() && !wait.thread.isInterrupted()) {
                wait.mustJudgeAgain = false;
                judge(wait);
                if (!future.isDone() && !wait.mustJudgeAgain) { // Taking a lock may have used up the wake-up.
                    LockSupport.park(future);
                }
            }
        } finally {
            strikeOff(wait, future);
        }
        if (!future.isDone()) {
            Deadline.throwIfInterrupted(); // Only now, or another worker could take this one for stuck.
        }
    }

    /** As {@link WorkQueue#offerBy}. The worker stands in the queue's line, as any other submitter does. */
    boolean offerBy(Runnable entry, long deadline, BooleanSupplier giveUp) throws InterruptedException {
        if (!queue.isOurs()) {
            return offerToForeignQueue(entry, deadline, giveUp);
        }
        return queue.offerBy(
                entry,
                deadline,
                giveUp,
                (blocker, nanos, isCalled) -> parkForRoom(
                        blocker,
                        Math.min(nanos, LAST_RETRY_NANOS),
                        () -> isCalled.getAsBoolean() || giveUp.getAsBoolean()));
    }

    private boolean offerToForeignQueue(Runnable entry, long deadline, BooleanSupplier giveUp)
            throws InterruptedException {
        for (long pause = FIRST_RETRY_NANOS; !giveUp.getAsBoolean(); pause = Math.min(2 * pause, LAST_RETRY_NANOS)) {
            Deadline.throwIfInterrupted();
            if (queue.offer(entry)) {
                return true;
            }
            long nanos = Deadline.nanosLeft(deadline);
            if (nanos <= 0) {
                break;
            }
            if (waitingCount + 1 >= workers.size()) {
                parkForRoom(this, Math.min(pause, nanos), giveUp);
            } else if (offerUnjudged(entry, Math.min(LAST_RETRY_NANOS, nanos), giveUp)) {
                return true;
            }
        }
        return false;
    }

    /** The worker counts as waiting, but not as stuck: nobody else can tell whether its offer has succeeded. */
    private boolean offerUnjudged(Runnable entry, long nanos, BooleanSupplier giveUp) throws InterruptedException {
        Wait wait = new Wait(BoundedQueue.NEVER);
        try {
            list(wait, null);
            return queue.offerBy(entry, Deadline.after(nanos), giveUp, BoundedQueue.JUST_PARK);
        } finally {
            strikeOff(wait, null);
        }
    }

    private void parkForRoom(Object blocker, long nanos, BooleanSupplier isOver) {
        Wait wait = new Wait(() -> queue.entries.remainingCapacity() == 0 && !isOver.getAsBoolean());
        try {
            list(wait, null);
            judge(wait);
            if (!isOver.getAsBoolean()) { // Taking a lock may have used up the wake-up.
                LockSupport.parkNanos(blocker, nanos);
            }
        } finally {
            strikeOff(wait, null);
        }
    }

    /** Called when a future that a worker has waited for is done. It allocates nothing. */
    void release(PoolFuture<?> future) {
        lock.lock();
        try {
            List<Wait> own = future.waits;
            for (int i = 0; own != null && i < own.size(); i++) {
                unlist(own.get(i));
                LockSupport.unpark(own.get(i).thread);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Called when the pool has lost a worker, or a place reserved for one, or has got a future that one waits for. */
    void judgeAgain() {
        lock.lock();
        try {
            Wait newest = waits.first();
            if (newest != null && newest.thread != Thread.currentThread()) {
                newest.mustJudgeAgain = true;
                LockSupport.unpark(newest.thread);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Returns once the pool is not deadlocked, or has a further thread. */
    private void judge(Wait self) {
        while (waitingCount >= workers.size() && self.isStuck()) {
            Worker relief = workers.reserve(null, this::oneToSpare);
            if (relief != null && workers.launch(relief)) {
                return;
            }
            int size = workers.size();
            if (relief == null && couldGrowFrom(size)) {
                continue; // The waits or the workers have changed since the test above.
            }
            long seen;
            List<Wait> all = new ArrayList<>();
            lock.lock();
            try {
                seen = changes;
                for (Wait wait = waits.first(); wait != null; wait = wait.behind) {
                    all.add(wait);
                }
            } finally {
                lock.unlock();
            }
            if (!all.stream().allMatch(Wait::isStuck)) {
                return;
            }
            if (leaveIfUnchanged(self, seen, size)) {
                throw deadlock();
            }
        }
    }

    /** Room for one thread more than are waiting, so that of two workers that judge at once only one adds it. */
    private int oneToSpare(Limits limits) {
        return Math.min(limits.max, waitingCount + 1);
    }

    private boolean couldGrowFrom(int size) {
        return size < workers.limits().max
                && (workers.isRunning() || workers.hasWorkLeft())
                && workers.startFailure() == null;
    }

    private boolean leaveIfUnchanged(Wait self, long seen, int size) {
        lock.lock();
        try {
            if (changes != seen || workers.size() != size || waitingCount < size) {
                return false;
            }
            unlist(self);
            return true;
        } finally {
            lock.unlock();
        }
    }

    private PoolDeadlockException deadlock() {
        boolean atMaximum = workers.size() >= workers.limits().max;
        Throwable startFailure = atMaximum ? null : workers.startFailure();
        String whyNoThread = atMaximum
                ? "it is at its maximum"
                : startFailure != null ? "no further thread could be started" : "it is shut down";
        PoolDeadlockException deadlock = new PoolDeadlockException(workers.log.subject()
                + " would deadlock: every one of its threads (" + workers.size()
                + ") waits for a result or queue space of this same pool, and " + whyNoThread
                + ". Give the inner tasks a pool of their own, or chain them instead of waiting.");
        deadlock.initCause(startFailure);
        return deadlock;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock; volatile only for readers.
    private void list(Wait wait, @Nullable PoolFuture<?> future) {
        lock.lock();
        try {
            if (future != null) {
                // Written before the future is read, as its done() reads this after writing that.
                List<Wait> own = future.waits == null ? new ArrayList<>(1) : future.waits;
                future.waits = own;
                if (future.isDone()) {
                    return;
                }
                own.add(wait);
            }
            wait.listed = true;
            waits.addFirst(wait);
            waitingCount++;
            changes++;
        } finally {
            lock.unlock();
        }
    }

    private void strikeOff(Wait wait, @Nullable PoolFuture<?> future) {
        lock.lock();
        try {
            unlist(wait);
            if (future != null && future.waits != null) {
                future.waits.remove(wait);
            }
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    @SuppressWarnings("NonAtomicVolatileUpdate") // Volatile only for readers.
    private void unlist(Wait wait) {
        if (wait.listed) {
            wait.listed = false;
            waits.remove(wait);
            waitingCount--;
            changes++;
        }
    }
}
