package dev.safepool;

import static java.util.Objects.requireNonNull;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What {@code getQueue()} shows: tasks without their envelopes. A task written into it is accepted like any other, so it
 * gets a worker, and is refused after shutdown.
 */
final class QueueView extends AbstractQueue<Runnable> implements BlockingQueue<Runnable> {
    private final Engine engine;
    private final BlockingQueue<Runnable> queue;

    QueueView(Engine engine) {
        this.engine = engine;
        this.queue = engine.queue.entries;
    }

    @Override
    public boolean offer(Runnable task) {
        return engine.enqueue(entryFor(task));
    }

    @Override
    public boolean offer(Runnable task, long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        Runnable entry = entryFor(task);
        Deadline.throwIfInterrupted();
        return engine.enqueue(entry)
                || (nanos == Deadline.NONE
                        ? engine.admitWithin(entry, nanos)
                        : nanos > 0 && engine.offerWithin(entry, nanos));
    }

    @Override
    public void put(Runnable task) throws InterruptedException {
        if (!offer(task, Deadline.NONE, TimeUnit.NANOSECONDS)) {
            throw engine.refusal("");
        }
    }

    private Runnable entryFor(Runnable task) {
        Runnable entry = engine.runner.prepare(requireNonNull(task));
        if (queue instanceof TimerQueue && entry instanceof Envelope) {
            ((Envelope) entry).delayNanos = TimerQueue.delayOf(task);
        }
        return entry;
    }

    @Override
    public @Nullable Runnable peek() {
        Runnable entry = queue.peek();
        return entry == null ? null : Tasks.unwrap(entry);
    }

    @Override
    public @Nullable Runnable poll() {
        return taken(queue.poll());
    }

    @Override
    public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
        return taken(queue.poll(timeout, unit));
    }

    @Override
    public Runnable take() throws InterruptedException {
        return requireNonNull(taken(queue.take()));
    }

    private @Nullable Runnable taken(@Nullable Runnable entry) {
        if (entry instanceof PeriodicTask) {
            ((PeriodicTask) entry).giveUpSlot(); // No worker has it, so none will put it back.
        }
        return entry == null ? null : Tasks.unwrap(entry);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink) {
        return drainTo(sink, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super Runnable> sink, int limit) {
        if (requireNonNull(sink) == this) {
            throw new IllegalArgumentException("a queue cannot be drained into itself");
        }
        @SuppressWarnings("serial") // The queue only adds to it.
        Collection<Runnable> unwrapping = new ArrayList<Runnable>() {
            @Override
            public boolean add(Runnable entry) {
                return sink.add(Tasks.unwrap(entry));
            }
        };
        try {
            return queue.drainTo(unwrapping, limit);
        } catch (RuntimeException | Error refused) {
            // The task is back in the queue, and the last worker may have left while it was out.
            engine.workers.add(null, Workers.ONE);
            if (engine.workers.isStopped()) {
                engine.shutdown.cancelStragglers();
            }
            throw refused;
        }
    }

    @Override
    public boolean remove(@Nullable Object task) {
        if (task == null) {
            return false;
        }
        if (task instanceof PoolFuture && engine.owns((Runnable) task)) {
            return engine.withdraw((Runnable) task);
        }
        return engine.queue.removeFirst(entry -> task.equals(Tasks.unwrap(entry)));
    }

    @Override
    public boolean removeIf(Predicate<? super Runnable> filter) {
        requireNonNull(filter);
        return queue.removeIf(entry -> filter.test(Tasks.unwrap(entry)));
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(unwanted::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        requireNonNull(wanted);
        return removeIf(task -> !wanted.contains(task));
    }

    @Override
    public void clear() {
        queue.clear();
    }

    @Override
    public int size() {
        return queue.size();
    }

    @Override
    public int remainingCapacity() {
        return queue.remainingCapacity();
    }

    @Override
    public Iterator<Runnable> iterator() {
        Iterator<Runnable> entries = queue.iterator();
        return new Iterator<Runnable>() {
            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public Runnable next() {
                return Tasks.unwrap(entries.next());
            }

            @Override
            public void remove() {
                entries.remove();
            }
        };
    }

    @Override
    public Spliterator<Runnable> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
