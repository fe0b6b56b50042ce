package dev.safepool;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything that happens around a task: decoration when it is submitted, listener and timing when it runs. Between the
 * queue and the task nothing can fail, not even for want of memory.
 */
final class TaskRunner {
    final @Nullable TaskThreads taskThreads;

    private final Engine engine;
    private final @Nullable UnaryOperator<Runnable> decorator;
    private final @Nullable PoolListener listener;
    private final FailureReporter failures;
    private final Timings timings;
    private final PoolLog log;
    private final boolean isScheduler;

    /** Whether every plain task gets an envelope. */
    private final boolean wrapsAll;

    /** Whether a plain task may get one just to be timed. Not so in a queue that its owner can look into. */
    private final boolean wrapsSamples;

    /** Whether an agent's wrapper is kept apart from its task, which costs a thread-local. */
    private final boolean seesThroughAgents;

    TaskRunner(Engine engine, PoolOptions<?> options, boolean queueIsSupplied) {
        this.engine = engine;
        this.taskThreads = options.threadPerTask == null ? null : new TaskThreads(engine, options.threadPerTask);
        this.decorator = taskThreads == null ? options.decorator : onOwnThread(taskThreads, options.decorator);
        this.listener = options.listener;
        this.failures = engine.failures;
        this.timings = engine.timings;
        this.log = engine.log;
        this.isScheduler = engine.queue.entries instanceof TimerQueue;
        this.wrapsAll = decorator != null || options.recordTimes || isScheduler;
        this.wrapsSamples = wrapsAll || !queueIsSupplied;
        // An agent looks after the order of the JDK's priority queue itself, and needs to find its own wrapper there.
        this.seesThroughAgents = wrapsAll
                || engine.queue.entries instanceof OrderedQueue
                || (engine.queue.isOurs() && AgentContext.wrapsEveryTask());
    }

    private static UnaryOperator<Runnable> onOwnThread(TaskThreads threads, @Nullable UnaryOperator<Runnable> inner) {
        return task -> threads.wrap(inner == null ? task : requireNonNull(inner.apply(task), "the decorator's result"));
    }

    /** Whether the queue is meant to hold envelopes, which {@code getQueue()} must then hide. */
    boolean usesEnvelopes() {
        return wrapsSamples || (engine.queue.isOurs() && AgentContext.wrapsEveryTask());
    }

    boolean seesThroughAgents() {
        return seesThroughAgents;
    }

    // Submitting

    /** Returns the entry for any task, with the submitter's context captured. */
    Runnable prepare(Runnable task) {
        if (engine.owns(task)) {
            prepareFuture((PoolFuture<?>) task);
            return task;
        }
        Runnable body = AgentContext.capture(task);
        return prepare(seesThroughAgents ? task : body, body);
    }

    /** @param body the task, or an agent's wrapper around it */
    @SuppressWarnings("ReferenceEquality")
    Runnable prepare(Runnable task, Runnable body) {
        int weight = wrapsSamples ? timings.sample() : 0;
        return weight > 0 || wrapsAll || body != task ? new Envelope(task, body, weight, decorator, log) : task;
    }

    @SuppressWarnings("ReferenceEquality")
    void prepareFuture(PoolFuture<?> future) {
        engine.queue.expectFutures();
        Runnable body = AgentContext.capture(future);
        // A timer knows when it is due, so it is sampled only if it runs.
        int weight = future instanceof ScheduledTask ? 0 : timings.sample();
        if (weight > 0 || decorator != null || body != future) {
            future.envelope = new Envelope(future, body, weight, decorator, log);
        }
        future.queued = true;
    }

    // Running

    /** Runs an entry on the worker's thread. Returns false for a future that was cancelled on its way there. */
    boolean run(Runnable entry, Worker worker) {
        if (worker.failureCounted != null) {
            worker.failureCounted = null;
        }
        if (engine.owns(entry)) {
            return runFuture((PoolFuture<?>) entry, worker);
        }
        if (entry instanceof Envelope) {
            Envelope envelope = (Envelope) entry;
            runPlain(envelope.task, envelope, envelope.weight, envelope.submittedAt + envelope.delayNanos);
        } else {
            runPlain(entry, entry, wrapsSamples ? 0 : timings.sample(), Timings.UNKNOWN);
        }
        return true;
    }

    private void runPlain(Runnable task, Runnable body, int weight, long readyAt) {
        before(task);
        Throwable failure = attempt(body, weight, readyAt);
        if (failure == null) {
            failure = failures.reportIfHeld(task, task);
        } else if (isScheduler) {
            failures.report(task, failure, Fault.TASK);
        } else {
            failures.reportUncaught(task, failure);
        }
        after(task, failure);
    }

    private boolean runFuture(PoolFuture<?> future, Worker worker) {
        Envelope envelope = future.envelope;
        future.queued = false;
        future.place = null;
        if (future.isCancelled()) {
            return false;
        }
        before(future);
        future.finisher = listener == null && (envelope == null || envelope.isBare()) ? worker : null;
        Runnable body = envelope == null ? future : envelope;
        Throwable escaped = null;
        try {
            if (future instanceof ScheduledTask) {
                escaped = attempt(body, timings.sample(), ((ScheduledTask<?>) future).dueAt());
            } else {
                escaped = envelope == null ? attempt(body, 0, 0) : attempt(body, envelope.weight, envelope.submittedAt);
            }
            Throwable caught = future.failure;
            future.finisher = null;
            future.failure = null;
            if (escaped != null) {
                failures.report(future, escaped, Fault.DECORATOR_AFTER);
            }
            after(future, caught == null ? escaped : caught);
        } finally {
            future.afterTurn(escaped);
        }
        return true;
    }

    private @Nullable Throwable attempt(Runnable body, int weight, long readyAt) {
        long start = weight == 0 ? 0 : timings.started(readyAt, weight);
        try {
            body.run();
            return null;
        } catch (Throwable failure) {
            return failure;
        } finally {
            if (weight != 0) {
                timings.finished(start, weight);
            }
        }
    }

    // The listener

    private void before(Runnable task) {
        if (listener != null) {
            try {
                listener.before(Thread.currentThread(), task);
            } catch (Throwable failure) {
                log.failure(Fault.LISTENER_BEFORE, failure);
            }
        }
    }

    private void after(Runnable task, @Nullable Throwable taskFailure) {
        if (listener != null) {
            try {
                listener.after(task, taskFailure);
            } catch (Throwable failure) {
                log.failure(Fault.LISTENER_AFTER, failure);
            }
        }
    }

    boolean hasListener() {
        return listener != null;
    }

    void report(Consumer<PoolListener> report) {
        if (listener != null) {
            try {
                report.accept(listener);
            } catch (Throwable failure) {
                log.failure(Fault.LISTENER_REPORT, failure);
            }
        }
    }

    void terminated() {
        if (listener != null) {
            try {
                listener.terminated();
            } catch (Throwable failure) {
                log.failure(Fault.LISTENER_TERMINATED, failure);
            }
        }
    }
}
