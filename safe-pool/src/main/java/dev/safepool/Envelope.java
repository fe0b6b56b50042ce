package dev.safepool;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A task with what was captured when it was submitted: its context, its decoration and the time. It is queued in place of
 * a plain task. A pool's own future is queued itself, and carries its envelope.
 */
final class Envelope implements Runnable, Comparable<Envelope> {
    final Runnable task;

    /** How many tasks its times stand for, or 0 if it is not timed. */
    final int weight;

    final long submittedAt;

    /** For a task that is written straight into a scheduler's queue. */
    long delayNanos;

    private final Runnable body;
    private final @Nullable Runnable decorated;
    private final PoolLog log;

    /** Whether the decoration called the task on the latest run. */
    private boolean reached;

    /** @param body runs the task: the task itself, or an agent's wrapper around it */
    Envelope(Runnable task, Runnable body, int weight, @Nullable UnaryOperator<Runnable> decorator, PoolLog log) {
        this.task = task;
        this.body = body;
        this.weight = weight;
        this.submittedAt = weight == 0 ? 0 : System.nanoTime();
        this.log = log;
        this.decorated =
                decorator == null ? null : requireNonNull(decorator.apply(this::runBody), "the decorator's result");
    }

    /** Whether no code but the task's own runs inside it. */
    @SuppressWarnings("ReferenceEquality")
    boolean isBare() {
        return decorated == null && body == task;
    }

    /** What the outermost decorator returned, if there is one. */
    @Nullable
    Runnable decorated() {
        return decorated instanceof TaskThreads.Wrapper ? ((TaskThreads.Wrapper) decorated).task : decorated;
    }

    private void runBody() {
        reached = true;
        body.run();
    }

    @Override
    public void run() {
        if (decorated == null) {
            body.run();
            return;
        }
        reached = false;
        try {
            decorated.run();
        } catch (Throwable failure) {
            if (reached) {
                throw failure;
            }
            log.failure(Fault.DECORATOR_BEFORE, failure);
            runBody();
        }
    }

    /** Keeps the tasks' natural order in a priority queue that is not ours. */
    @Override
    @SuppressWarnings("unchecked")
    public int compareTo(Envelope other) {
        return ((Comparable<Object>) task).compareTo(other.task);
    }

    @Override
    public String toString() {
        return task.toString();
    }
}
