package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds a pool's parts, and decides where each task goes: to a new thread, into the queue, or to the overload policy. */
final class Engine implements FullPool {
    /*
     * Implementation overview
     *
     * An entry has one owner at a time. It passes from the submitter to a worker or to the queue,
     * and from the queue to whoever takes it out: a worker, a canceller, an evicting policy,
     * shutdownNow(), or the submitter again. The queue settles each of these races, which is what
     * makes every task's fate unique.
     *
     * Race: the pool may shut down, or lose a worker, between a submitter's look at it and
     * the offer. So every offer is followed by confirm(), which looks again and takes the entry back
     * if need be. If it is gone already, its new owner accounts for it.
     *
     * Race: a pool's only worker may expire just as an entry is queued. The next entry must then not
     * go straight to a new thread, or it would run first: see wouldOvertake().
     */

    private static final long START_RETRY_NANOS = MILLISECONDS.toNanos(100);

    final SafePool pool;
    final String name;
    final PoolLog log;
    final WorkQueue queue;
    final FailureReporter failures;
    final Timings timings;
    final TaskRunner runner;
    final Workers workers;
    final Shutdown shutdown;
    final PoolMonitor monitor;
    final Spinner resultSpinner = Spinner.forResult();
    final AtomicLong rejected = new AtomicLong();
    final AtomicLong dropped = new AtomicLong();

    /** Submitters that wait for room. Behind a hand-off, theirs are the only tasks that wait. */
    final AtomicInteger blocked = new AtomicInteger();

    volatile RejectedExecutionHandler handler;

    private final Predicate<Runnable> enqueue = this::enqueue;

    Engine(
            SafePool pool,
            PoolOptions<?> options,
            BlockingQueue<Runnable> entries,
            boolean queueIsSupplied,
            boolean growBeforeQueueing) {
        Preload.ensure();
        this.pool = pool;
        name = options.name;
        handler = options.whenFull;
        log = new PoolLog(name, System::nanoTime);
        queue = new WorkQueue(entries, log);
        failures = new FailureReporter(this, options.onFailure);
        timings = new Timings(options.recordTimes, System.nanoTime());
        runner = new TaskRunner(this, options, queueIsSupplied);
        workers = new Workers(this, options, growBeforeQueueing);
        shutdown = new Shutdown(this, options.shutdownGraceNanos);
        monitor = new PoolMonitor(this, options.stallAfterNanos);
    }

    @SuppressWarnings("ReferenceEquality")
    boolean owns(Runnable task) {
        return task instanceof PoolFuture && ((PoolFuture<?>) task).engine == this;
    }

    /** Sees to an entry that {@link TaskRunner} has prepared. */
    void execute(Runnable entry) {
        boolean taken = false;
        try {
            taken = admit(entry) || overload(entry);
        } finally {
            if (!taken) {
                rejected.incrementAndGet();
            }
        }
    }

    private boolean overload(Runnable entry) {
        RejectedExecutionHandler current = handler;
        Overload policy = Overload.standingFor(current);
        if (policy != null) {
            return policy.apply(entry, this);
        }
        current.rejectedExecution(Tasks.unwrap(entry), pool);
        return false;
    }

    @Override
    public boolean admit(Runnable entry) {
        if (workers.isSteady() && !workers.growsBeforeQueueing) {
            return queue.offer(entry)
                    ? workers.isSteady() || confirm(entry) || admitWhenFull(entry)
                    : admitWhenFull(entry);
        }
        return startsThreadFirst(entry) || enqueue(entry) || admitWhenFull(entry);
    }

    /** An entry that may be not yet due cannot be given straight to a new thread. */
    private boolean startsThreadFirst(Runnable entry) {
        return !queue.isDelaying()
                && !wouldOvertake()
                && (workers.add(entry, Workers.CORE)
                        || (workers.growsBeforeQueueing
                                && queue.isEmpty()
                                && workers.idle.count() == 0
                                && workers.add(entry, Workers.MAX)));
    }

    /** A full queue beside an idle worker is not overload: the worker has yet to wake, or to get back to the queue. */
    private boolean admitWhenFull(Runnable entry) {
        // A submitter that is going to wait anyway spares the idle workers a wake-up each.
        boolean willWait = Overload.blocks(handler) && workers.size() >= workers.limits().max;
        if (!willWait && workers.idle.handOver(entry, enqueue)) {
            return true;
        }
        if (queue.isDelaying()) {
            return false;
        }
        if (!wouldOvertake()) {
            return workers.add(entry, Workers.MAX);
        }
        // A worker that has replaced the last one since the look above makes room as well as one that starts here.
        return (workers.add(null, Workers.ONE) || !willWait) && workers.idle.handOver(entry, enqueue);
    }

    /** Whether a new thread's first entry would break the order that a pool of one thread keeps. */
    private boolean wouldOvertake() {
        return workers.limits().max == 1 && !queue.isEmpty();
    }

    boolean enqueue(Runnable entry) {
        return workers.isRunning() && queue.offer(entry) && confirm(entry);
    }

    /** A task of a timed {@code invokeAll} or {@code invokeAny} waits no longer than that call, and then is cancelled. */
    @Override
    public boolean admitWithin(Runnable entry, long nanos) throws InterruptedException {
        long callerLeft = owns(entry) ? Deadline.nanosLeft(((PoolFuture<?>) entry).callersDeadline()) : Deadline.NONE;
        if (callerLeft == Deadline.NONE || callerLeft > nanos) {
            return awaitRoom(entry, nanos, workers.isWorker(Thread.currentThread()));
        }
        if (offerWithin(entry, callerLeft)) {
            return true;
        }
        if (isShutdown()) {
            return false;
        }
        ((PoolFuture<?>) entry).timeOut();
        return true;
    }

    /** For a caller that expects its time-out, and so is not deadlocked by waiting for it. */
    boolean offerWithin(Runnable entry, long nanos) throws InterruptedException {
        return awaitRoom(entry, nanos, /* mayDeadlock= */ false);
    }

    private boolean awaitRoom(Runnable entry, long nanos, boolean mayDeadlock) throws InterruptedException {
        long deadline = Deadline.after(nanos);
        while (true) {
            BooleanSupplier giveUp = workers.watchForChange();
            if (admit(entry)) {
                return true;
            }
            long left = Deadline.nanosLeft(deadline);
            if (left <= 0 || !workers.isRunning()) {
                return workers.idle.handOver(entry, enqueue);
            }
            long until = deadline;
            if (workers.startFailure() != null) {
                // Each failed start is itself a change, so the next attempt goes by the clock.
                giveUp = this::isShutdown;
                until = Deadline.after(Math.min(left, START_RETRY_NANOS));
            }
            boolean offered;
            blocked.incrementAndGet();
            try {
                offered = mayDeadlock
                        ? workers.deadlocks.offerBy(entry, until, giveUp)
                        : queue.offerBy(entry, until, giveUp, BoundedQueue.JUST_PARK);
            } finally {
                blocked.decrementAndGet();
            }
            if (offered) {
                return confirm(entry);
            }
        }
    }

    /** Returns whether an entry that has just been queued stays accepted. */
    private boolean confirm(Runnable entry) {
        if (!workers.isRunning()) {
            return !withdraw(entry);
        }
        if (!workers.isSteady()) {
            Worker worker = workers.reserve(null, Workers.CORE_OR_ONE);
            if (worker == null ? workers.size() == 0 && workers.startFailure() != null : !workers.launch(worker)) {
                boolean stranded = workers.size() == 0 && withdraw(entry);
                workers.addStandIn();
                if (stranded) {
                    throw refusal("");
                }
            }
        }
        if (workers.growsBeforeQueueing) {
            workers.growIfBehind();
        }
        return true;
    }

    @Override
    public boolean withdrawOldest(Runnable entry) {
        if (!queue.withdrawOldest(entry)) {
            return false;
        }
        workers.tryTerminate();
        return true;
    }

    /** Returns whether this call took the entry out of the queue. */
    boolean withdraw(Runnable entry) {
        if (!queue.withdraw(entry)) {
            return false;
        }
        workers.tryTerminate();
        return true;
    }

    @Override
    public boolean isShutdown() {
        return !workers.isRunning();
    }

    @Override
    public @Nullable Runnable oldest() {
        return queue.oldest();
    }

    @Override
    public boolean canDrop(Runnable entry) {
        Runnable task = Tasks.unwrap(entry);
        return owns(task) ? ((PoolFuture<?>) task).mayBeDropped() : !(task instanceof Future);
    }

    @Override
    public void drop(Runnable entry, Consumer<? super Runnable> onDrop) {
        Runnable task = Tasks.unwrap(entry);
        dropped.incrementAndGet();
        if (owns(task)) {
            ((PoolFuture<?>) task).abandon();
        }
        try {
            onDrop.accept(task);
        } catch (Throwable failure) {
            log.failure(Fault.ON_DROP, failure);
        }
    }

    @Override
    public void runInCaller(Runnable entry) {
        Runnable task = Tasks.unwrap(entry);
        try {
            task.run();
        } catch (Throwable failure) {
            boolean unused = failures.deliver(task, failure);
            throw failure;
        }
        Throwable unused = failures.reportIfHeld(task, task);
    }

    @Override
    public RejectedExecutionException refusal(String detail) {
        Throwable startFailure = workers.startFailure();
        RejectedExecutionException refusal;
        if (isShutdown()) {
            refusal = new RejectedExecutionException(log.subject() + " is shut down: " + this);
        } else if (startFailure != null && workers.size() == 0) {
            refusal = new RejectedExecutionException(log.subject() + " cannot start a thread: " + this, startFailure);
        } else {
            refusal = new PoolFullException(log.subject() + " is full" + detail + ": " + this);
        }
        log.refusal(refusal);
        return refusal;
    }

    /** The pool's last act. */
    void terminated() {
        try {
            runner.terminated();
            log.flush();
        } finally {
            monitor.stop();
        }
    }

    @Override
    public String toString() {
        return new PoolStats(this, null).toString();
    }
}
