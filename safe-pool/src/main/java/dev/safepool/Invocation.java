package dev.safepool;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code invokeAll} or {@code invokeAny}. The JDK's versions know nothing of a submitter that waits for room,
 * and hide their futures in wrappers, where the pool could not free a loser's slot or see that a worker is waiting.
 */
final class Invocation<V> {
    private final Engine engine;
    private final long deadline;
    private final List<Part> parts = new ArrayList<>();

    /** Null for {@code invokeAll}. */
    private @Nullable FirstResult first;

    /** @param nanos the time-out, or {@link Deadline#NONE} */
    Invocation(Engine engine, Collection<? extends Callable<V>> tasks, long nanos) {
        this.engine = engine;
        this.deadline = Deadline.after(nanos);
        for (Callable<V> task : tasks) {
            parts.add(new Part(task));
        }
    }

    List<Future<V>> all() throws InterruptedException {
        try {
            for (int i = 0; i < parts.size() && Deadline.nanosLeft(deadline) > 0; i++) {
                engine.pool.start(parts.get(i));
            }
            for (Part part : parts) {
                try {
                    V unused = await(part);
                } catch (ExecutionException | CancellationException heldByItsFuture) {
                    // The caller will ask.
                }
            }
        } catch (TimeoutException e) {
            // The rest come back cancelled.
        } finally {
            cancelRest();
        }
        return new ArrayList<>(parts);
    }

    V any() throws InterruptedException, ExecutionException, TimeoutException {
        if (parts.isEmpty()) {
            throw Checks.invalid("tasks", "empty", "give invokeAny at least one");
        }
        FirstResult result = new FirstResult();
        first = result;
        try {
            for (int i = 0; i < parts.size() && !result.isDone() && (i == 0 || Deadline.nanosLeft(deadline) > 0); i++) {
                engine.pool.start(parts.get(i));
            }
            return await(result);
        } finally {
            cancelRest();
        }
    }

    private V await(Future<V> future) throws InterruptedException, ExecutionException, TimeoutException {
        return deadline == Deadline.NONE ? future.get() : future.get(Deadline.nanosLeft(deadline), NANOSECONDS);
    }

    private void cancelRest() {
        // Last first, so that a worker freed by the interrupt does not start the next.
        for (int i = parts.size() - 1; i >= 0; i--) {
            parts.get(i).cancel(true);
        }
    }

    private final class Part extends PoolFuture<V> {
        private boolean timedOut;

        Part(Callable<V> task) {
            super(Invocation.this.engine, task);
        }

        @Override
        long callersDeadline() {
            return deadline;
        }

        @Override
        void timeOut() {
            timedOut = true;
            super.timeOut();
        }

        @Override
        protected void done() {
            super.done();
            FirstResult result = first;
            if (result != null && !timedOut) {
                result.offer(this);
            }
        }
    }

    /** The outcome of {@code invokeAny}. It is never run. */
    private final class FirstResult extends PoolFuture<V> {
        private final AtomicInteger undecided = new AtomicInteger(parts.size());

        FirstResult() {
            super(Invocation.this.engine, () -> {}, null);
        }

        void offer(Part part) {
            Throwable why;
            try {
                set(part.get());
                return;
            } catch (ExecutionException e) {
                why = e.getCause() == null ? e : e.getCause();
            } catch (Throwable cancelledOrOutOfMemory) {
                why = cancelledOrOutOfMemory;
            }
            if (undecided.decrementAndGet() == 0) {
                completeExceptionally(why);
            }
        }

        @Override
        boolean needsWorker() {
            return parts.stream().allMatch(part -> part.isDone() || part.needsWorker())
                    && !parts.stream().allMatch(Part::isDone)
                    && !isDone();
        }
    }
}
