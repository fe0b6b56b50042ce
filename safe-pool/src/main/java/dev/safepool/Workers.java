package dev.safepool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A pool's set of workers, its limits and its run state. What a worker does while idle is {@link IdleWorkers}' affair. */
final class Workers {
    /*
     * Implementation overview
     *
     * One lock guards every change of state, limits and size. They are volatile, so submitting and
     * running a task take no lock. Nothing else happens under it: a place is reserved under the lock,
     * and threads are made and interrupted, and the queue is read, outside it.
     *
     * Invariants
     *   W1  The state only moves forward.
     *   W2  size counts reserved places as well as running workers, and never rises above the maximum.
     *   W3  A queued entry has a worker. A submitter offers and then reads size; a retiring worker
     *       lowers size and then reads the queue, so one of them acts. Where the user's factory gives
     *       no thread, a stand-in runs what was accepted; failing that, the watchdog calls repair().
     *   W4  The pool terminates only with size zero, so never before an accepted task has run.
     */

    static final ToIntFunction<Limits> ONE = limits -> 1;
    static final ToIntFunction<Limits> CORE = limits -> limits.core;
    static final ToIntFunction<Limits> CORE_OR_ONE = limits -> Math.max(limits.core, 1);
    static final ToIntFunction<Limits> MAX = limits -> limits.max;

    final WorkQueue queue;
    final TaskRunner runner;
    final WorkerThreads threads;
    final PoolLog log;
    final IdleWorkers idle;
    final DeadlockDetector deadlocks;
    final boolean growsBeforeQueueing;

    private final Runnable onTerminated;
    private final Lock lock = new ShortLock();
    private final CountDownLatch terminated = new CountDownLatch(1);

    // Written under the lock.
    private final Set<Worker> members = ConcurrentHashMap.newKeySet();
    private final Map<Thread, Worker> byThread = new ConcurrentHashMap<>();
    private volatile RunState state = RunState.RUNNING;
    private volatile Limits limits;
    private volatile int size;
    private volatile int peakSize;
    private volatile long completedByRetired;
    private volatile @Nullable Thread terminator;

    /** See {@link #isSteady}. */
    private volatile boolean steady;

    /** Counts the changes that could give a blocked submitter another answer. Each is followed by waking them. */
    private volatile int changes;

    /** Odd while a worker decides whether to retire, so that a reader who takes no lock can tell. */
    private volatile int version;

    private volatile @Nullable Throwable startFailure;

    Workers(Engine engine, PoolOptions<?> options, boolean growsBeforeQueueing) {
        this.limits = options.limits();
        this.growsBeforeQueueing = growsBeforeQueueing;
        this.queue = engine.queue;
        this.runner = engine.runner;
        this.log = engine.log;
        this.onTerminated = engine::terminated;
        this.threads = new WorkerThreads(options.name, options.daemon, options.threadFactory);
        this.idle = new IdleWorkers(this, queue);
        this.deadlocks = new DeadlockDetector(this, queue);
    }

    RunState state() {
        return state;
    }

    boolean isRunning() {
        return state == RunState.RUNNING;
    }

    boolean isStopped() {
        return state.isAtLeast(RunState.STOP);
    }

    /** Whether it is running, and needs neither more threads nor fewer: all that most tasks need to know, in one read. */
    boolean isSteady() {
        return steady;
    }

    Limits limits() {
        return limits;
    }

    int size() {
        return size;
    }

    int peakSize() {
        return peakSize;
    }

    boolean isOverMaximum() {
        return size > limits.max;
    }

    /** A live view, with the workers that have no thread yet. */
    Collection<Worker> all() {
        return members;
    }

    /** A live view. */
    Collection<Thread> allThreads() {
        return byThread.keySet();
    }

    List<Thread> workingThreads() {
        return byThread.values().stream()
                .map(Worker::workingThread)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
    }

    boolean isWorker(Thread thread) {
        return workerOn(thread) != null;
    }

    @Nullable
    Worker workerOn(Thread thread) {
        Worker worker = byThread.get(thread);
        return worker != null || runner.taskThreads == null ? worker : runner.taskThreads.workerBehind(thread);
    }

    /** Whether the pool cannot terminate before this thread has moved on. */
    boolean isPartOfPool(Thread thread) {
        return isWorker(thread) || thread == terminator;
    }

    /** Why the latest attempt to start a thread failed, or null if it succeeded. */
    @Nullable
    Throwable startFailure() {
        return startFailure;
    }

    /** Returns a test for a later change that could give a blocked submitter another answer. */
    BooleanSupplier watchForChange() {
        int seen = changes;
        return () -> changes != seen;
    }

    /** It takes the lock only if a worker retires meanwhile, since every refusal asks. */
    long completedCount() {
        int seen = version;
        long completed = sumCompleted();
        if (seen % 2 == 0 && seen == version) {
            return completed;
        }
        lock.lock();
        try {
            return sumCompleted();
        } finally {
            lock.unlock();
        }
    }

    private long sumCompleted() {
        long completed = completedByRetired;
        for (Worker worker : members) {
            completed += worker.completed();
        }
        return completed;
    }

    // Growing

    /** Starts a worker if there are fewer than {@code bound}. If it returns false, the entry is still the caller's. */
    @CanIgnoreReturnValue
    boolean add(@Nullable Runnable firstEntry, ToIntFunction<Limits> bound) {
        Worker worker = reserve(firstEntry, bound);
        if (worker == null) {
            return false;
        }
        if (launch(worker)) {
            return true;
        }
        addStandIn();
        return false;
    }

    /** Takes a place for a worker, which the caller must {@link #launch}. */
    @Nullable
    Worker reserve(@Nullable Runnable firstEntry, ToIntFunction<Limits> bound) {
        if (version % 2 == 0 && size >= bound.applyAsInt(limits)) {
            return null;
        }
        boolean mayDrain = firstEntry == null && (isRunning() || hasWorkLeft());
        lock.lock();
        try {
            if (!(isRunning() || (mayDrain && state == RunState.SHUTDOWN)) || size >= bound.applyAsInt(limits)) {
                return null;
            }
            Worker worker = new Worker(this, firstEntry);
            try {
                members.add(worker);
            } catch (OutOfMemoryError e) {
                members.remove(worker); // The set may have failed only in growing.
                throw e;
            }
            if (firstEntry == null) {
                idle.enter(worker);
            }
            worker.isFirstSurplus = size == limits.core;
            resize(size + 1);
            return worker;
        } catch (OutOfMemoryError e) {
            startFailure = e;
            return null;
        } finally {
            lock.unlock();
        }
    }

    /** Gives a reserved worker its thread, or gives up the place. After false the caller must {@link #addStandIn}. */
    boolean launch(Worker worker) {
        try {
            if (!startThread(worker)) {
                return keepsPlace(worker);
            }
        } catch (StackOverflowError e) {
            worker.needsThread = true; // If it still has its place, repair() fills that.
            throw e;
        }
        idle.onStarted(worker);
        return true;
    }

    /** For a worker whose thread could not be started. */
    private boolean keepsPlace(Worker worker) {
        if (!remove(worker, worker.slot)) {
            restart(worker); // A submitter has handed it an entry already.
            return true;
        }
        deadlocks.judgeAgain();
        tryTerminate();
        return false;
    }

    private boolean startThread(Worker worker) {
        try {
            Thread thread = threads.create(worker);
            bind(worker, thread);
            thread.start();
            return true;
        } catch (Throwable failure) {
            startFailure = failure;
            log.failure(Fault.THREAD_START, failure);
            return false;
        }
    }

    private void bind(Worker worker, Thread thread) {
        lock.lock();
        try {
            if (isWorker(thread)) {
                throw new IllegalThreadStateException("the thread factory returned the same thread twice");
            }
            unbind(worker);
            worker.thread = thread;
            byThread.put(thread, worker);
            peakSize = Math.max(peakSize, byThread.size());
            if (!worker.isStandIn) {
                startFailure = null;
            }
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private void unbind(Worker worker) {
        Thread thread = worker.thread;
        if (thread != null) {
            byThread.remove(thread);
        }
    }

    /** For a worker that must keep its place. If this fails too, {@link #repair} tries again. */
    private void restart(Worker worker) {
        worker.isStandIn = true;
        worker.needsThread = !startThread(worker);
    }

    /** Sees that queued entries have a worker, without the user's factory, which has just failed. */
    void addStandIn() {
        Worker worker = size == 0 && !queue.isEmpty() ? reserve(null, ONE) : null;
        if (worker != null) {
            worker.isStandIn = true;
            boolean unused = launch(worker);
        }
    }

    /** Makes up for threads that were not started or woken, or that a factory's wrapper let die. For the watchdog only. */
    void repair() {
        for (Worker worker : members) {
            Thread thread = worker.thread;
            if (worker.needsThread && members.contains(worker)) {
                worker.needsThread = false;
                restart(worker);
            } else if (thread != null && thread.getState() == Thread.State.TERMINATED && members.contains(worker)) {
                log.warnOf(Fault.THREAD_DIED);
                restart(worker);
            } else {
                idle.wakeIfServed(worker);
            }
        }
        if (startFailure != null) {
            addStandIn();
        }
        tryTerminate();
    }

    /**
     * Starts a worker if queued entries would otherwise wait for a thread that the pool is allowed. Workers call it
     * after taking, as well as submitters after offering, because two entries may have counted on the same idle worker.
     * It never throws.
     */
    void growIfBehind() {
        if (!growsBeforeQueueing && !queue.isDelaying()) {
            return;
        }
        try {
            // Only one of the threads that see the same shortage can raise the size from what it saw.
            for (int seen = size; isBehind(seen); seen = size) {
                int wanted = seen + 1;
                if (add(null, now -> Math.min(wanted, now.max)) || size <= seen) {
                    return;
                }
            }
        } catch (Throwable failure) {
            log.failure(Fault.THREAD_START, failure);
        }
    }

    private boolean isBehind(int size) {
        // A worker takes its entry and then stops being idle, so this order never sees a shortage that is not there.
        if (growsBeforeQueueing) {
            return size < limits.max && idle.count() < queue.size();
        }
        // After a scheduler's core threads have expired, the next timer needs someone to watch it.
        return size < limits.core && idle.count() == 0 && !queue.isEmpty();
    }

    void changeLimits(UnaryOperator<Limits> change) {
        Limits old;
        Limits now;
        lock.lock();
        try {
            old = limits;
            now = change.apply(old);
            limits = now;
            announceChange();
        } finally {
            lock.unlock();
        }
        idle.onLimitsChanged(old, now);
        queue.wakeProducers();
    }

    /** After the limits rose, starts workers for the entries that are waiting. */
    void catchUp() {
        int waiting = queue.size();
        while (waiting > 0 && !queue.isEmpty() && add(null, growsBeforeQueueing ? MAX : CORE)) {
            waiting--;
        }
    }

    // Shrinking

    /** A decision that is made under the lock, and so calls nothing of a user's. */
    interface Retirement {
        boolean tryRetire();
    }

    /** Returns whether the worker is no longer counted. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock; volatile only for readers.
    boolean remove(Worker worker, Retirement retirement) {
        lock.lock();
        try {
            version++;
            if (!retirement.tryRetire()) {
                return false;
            }
            idle.leave(worker);
            members.remove(worker);
            unbind(worker);
            completedByRetired += worker.completed();
            resize(size - 1);
            changes++;
        } finally {
            version++;
            lock.unlock();
        }
        queue.wakeProducers();
        return true;
    }

    /** The last act of a worker that has retired. It may be repeated if it fails. */
    void afterRetirement() {
        if (!isStopped() && !queue.isEmpty()) {
            add(null, queue.isDelaying() ? ONE : CORE_OR_ONE);
            growIfBehind();
        }
        deadlocks.judgeAgain();
        tryTerminate();
    }

    // Ending

    /** Moves on to {@code SHUTDOWN} or {@code STOP}. The caller tidies the queue and then calls {@link #tryTerminate}. */
    void advanceTo(RunState target) {
        lock.lock();
        try {
            if (!state.isAtLeast(target)) {
                state = target;
            }
            announceChange();
        } finally {
            lock.unlock();
        }
        queue.wakeProducers();
        if (target == RunState.STOP) {
            members.forEach(Worker::interrupt);
        } else {
            idle.wakeAll();
        }
    }

    /** Called after anything that may have taken the last entry or worker from a pool that is shut down. */
    void tryTerminate() {
        if (isRunning() || state.isAtLeast(RunState.TIDYING) || hasWorkLeft()) {
            return;
        }
        if (!startTidying()) {
            idle.onDrained();
            return;
        }
        try {
            onTerminated.run();
        } finally {
            state = RunState.TERMINATED;
            terminator = null;
            terminated.countDown();
        }
    }

    private boolean startTidying() {
        lock.lock();
        try {
            if (size > 0 || state.isAtLeast(RunState.TIDYING)) {
                return false;
            }
            state = RunState.TIDYING;
            terminator = Thread.currentThread();
            return true;
        } finally {
            lock.unlock();
        }
    }

    boolean awaitTermination(long nanos) throws InterruptedException {
        return state == RunState.TERMINATED || (nanos > 0 && terminated.await(nanos, NANOSECONDS));
    }

    /** Whether a pool that is shut down has entries still to run. It reads the queue, so never under the lock. */
    boolean hasWorkLeft() {
        return state == RunState.SHUTDOWN && !queue.isEmpty();
    }

    @GuardedBy("lock")
    private void resize(int newSize) {
        size = newSize;
        steady = isRunning() && newSize >= Math.max(limits.core, 1) && newSize <= limits.max;
    }

    @GuardedBy("lock")
    @SuppressWarnings("NonAtomicVolatileUpdate") // Volatile only for readers.
    private void announceChange() {
        resize(size);
        changes++;
    }
}
