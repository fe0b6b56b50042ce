package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** First in, first out: the queue of a pool that asks for no other. */
final class FifoQueue<E> extends BufferQueue<E> {
    /*
     * Implementation overview
     *
     * Elements lie in a chain of small arrays, so memory follows the content and not the capacity.
     * Each end has its own lock and counts the elements that passed it; the size is the difference.
     * An end remembers the other's count and reads it again only when the old value would stop it,
     * so in a burst producers and consumers share no cache line.
     *
     * Invariants
     *   I1  tail.count - head.count slots between the ends hold an element. The rest are holes.
     *   I2  The volatile write of tail.count publishes a slot, and the chunk that it lies in.
     *   I3  Every slot outside the ends is null.
     *
     * Removal from the middle takes both locks, head first, leaves a hole, and counts at the head.
     * An element that a sink refuses goes back in at the head, and counts at the tail.
     * When holes outnumber elements the chain is compacted, which keeps memory bounded behind a
     * stalled head at a constant amortized cost.
     */

    private static final int CHUNK_SIZE = 512;

    /** Below this time an element, a second consumer would cost more in contention than it brings. */
    private static final long SLOW_NANOS = 1_000;

    // A run is timed as a whole. After a quick one the next is longer, as reading the clock is no longer cheap beside
    // it.
    private static final int SHORT_RUN = 8;
    private static final int LONG_RUN = 64;

    private static final class Chunk {
        final @Nullable Object[] slots;

        /** The position of the first slot. Positions wrap around; only their differences matter. */
        final int start;

        @Nullable
        Chunk next;

        Chunk(int start) {
            this(start, CHUNK_SIZE);
        }

        Chunk(int start, int length) {
            this.slots = new Object[length];
            this.start = start;
        }
    }

    /** One end of the queue, which is also the lock on its fields. */
    @SuppressWarnings("serial")
    private static class End extends ShortLock {
        volatile long count;
        long otherCount;
        Chunk chunk;
        int index = CHUNK_SIZE;
        private long lastThreadId;
        private long runStartedAt;
        private int runLength;
        private int leftInRun;

        End(Chunk chunk) {
            this.chunk = chunk;
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Under this lock; volatile only for readers.
        void count(int elements) {
            count += elements;
        }

        /** Called for each element taken. Returns whether one thread alone has just taken a run of them, slowly. */
        boolean needsHelp(long threadId) {
            if (threadId != lastThreadId) {
                lastThreadId = threadId;
                startOver();
            }
            if (--leftInRun > 0) {
                return false;
            }
            long now = System.nanoTime();
            boolean wasTimed = runLength > 0;
            boolean wasSlow = wasTimed && now - runStartedAt > runLength * SLOW_NANOS;
            runLength = wasTimed && !wasSlow ? LONG_RUN : SHORT_RUN;
            leftInRun = runLength;
            runStartedAt = now;
            return wasSlow;
        }

        void startOver() {
            runLength = 0;
            leftInRun = SHORT_RUN;
        }

        int position() {
            return chunk.start + index;
        }
    }

    /** Keeps the next object off an end's cache line. Only a subclass's fields are sure to be laid out last. */
    @SuppressWarnings({"serial", "unused"})
    private static final class PaddedEnd extends End {
        long pad0, pad1, pad2, pad3, pad4, pad5, pad6, pad7;

        PaddedEnd(Chunk chunk) {
            super(chunk);
        }
    }

    private final End head;
    private final End tail;
    private volatile int peakSize;

    FifoQueue(int capacity) {
        super(capacity);
        // Both ends start past a chunk that has no slots, so a queue that is never used holds none.
        Chunk first = new Chunk(-CHUNK_SIZE, 0);
        head = new PaddedEnd(first);
        tail = new PaddedEnd(first);
    }

    @Override
    public boolean offer(E element) {
        requireNonNull(element);
        tail.lock();
        try {
            long count = tail.count + 1;
            int capacity = capacity();
            if (count - tail.otherCount > Math.min(capacity, peakSize)) {
                tail.otherCount = head.count;
                long size = count - tail.otherCount;
                if (size > capacity) {
                    return false;
                }
                if (size > peakSize) {
                    peakSize = (int) size;
                }
            }
            append(element);
            tail.count = count;
        } finally {
            tail.unlock();
        }
        consumers.signal();
        return true;
    }

    @Override
    @Nullable
    E pollFor(Taker<? super E> taker) {
        E element;
        boolean needsHelp;
        long threadId = Thread.currentThread().getId();
        head.lock();
        try {
            element = seekFirst();
            if (element == null) {
                head.startOver();
                return null;
            }
            if (!taker.tryTake(element)) {
                return null;
            }
            dropFirst();
            needsHelp = head.needsHelp(threadId);
        } finally {
            head.unlock();
        }
        producers.signal();
        if (needsHelp) {
            consumers.hurry();
        }
        return element;
    }

    @Override
    public @Nullable E peek() {
        head.lock();
        try {
            return seekFirst();
        } finally {
            head.unlock();
        }
    }

    @Override
    public boolean isEmpty() {
        // The head is read first: both counts only grow, so equal values were equal at the second read.
        return head.count == tail.count;
    }

    @Override
    public int size() {
        while (true) {
            long left = head.count;
            long entered = tail.count;
            if (left == head.count) {
                return (int) (entered - left);
            }
        }
    }

    @Override
    boolean drainOne(Consumer<? super E> sink) {
        E element;
        head.lock();
        try {
            element = seekFirst();
            if (element == null) {
                return false;
            }
            dropFirst();
        } finally {
            head.unlock();
        }
        try {
            sink.accept(element);
        } catch (Throwable refused) {
            restore(element);
            throw refused;
        } finally {
            producers.signal();
        }
        return true;
    }

    @Override
    List<E> snapshot() {
        return frontElements(Integer.MAX_VALUE);
    }

    @Override
    List<E> frontElements(int count) {
        head.lock();
        try {
            int wanted = seekFirst() == null ? 0 : Math.min(count, size());
            List<E> elements = new ArrayList<>(wanted);
            int from = head.index;
            for (Chunk chunk = head.chunk; chunk != null && elements.size() < wanted; chunk = chunk.next, from = 0) {
                for (int i = from; i < CHUNK_SIZE && elements.size() < wanted; i++) {
                    E element = elementAt(chunk, i);
                    if (element != null) {
                        elements.add(element);
                    }
                }
            }
            return elements;
        } finally {
            head.unlock();
        }
    }

    @Override
    boolean removeFirst(Predicate<? super E> matcher) {
        return !removeMatches(matcher, 1).isEmpty();
    }

    @Override
    List<E> removeEach(Predicate<? super E> matcher) {
        return removeMatches(matcher, Integer.MAX_VALUE);
    }

    @Override
    boolean removeFuture(PoolFuture<?> future) {
        head.lock();
        try {
            tail.lock();
            try {
                Chunk chunk = chunkOf(future);
                if (chunk == null) {
                    return false;
                }
                chunk.slots[future.placeIndex] = null;
                future.place = null;
                countRemoved(1);
            } finally {
                tail.unlock();
            }
        } finally {
            head.unlock();
        }
        producers.signal();
        return true;
    }

    @Override
    boolean holdsFuture(PoolFuture<?> future) {
        head.lock();
        try {
            return chunkOf(future) != null;
        } finally {
            head.unlock();
        }
    }

    @Override
    @Nullable
    E oldest() {
        return peek();
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    boolean removeIfOldest(E element) {
        PoolFuture<?> future = asOwnFuture(element);
        head.lock();
        try {
            if (seekFirst() != element) {
                return false;
            }
            dropFirst();
            if (future != null) {
                future.place = null;
            }
        } finally {
            head.unlock();
        }
        producers.signal();
        return true;
    }

    @Override
    int peakSize() {
        return peakSize;
    }

    private List<E> removeMatches(Predicate<? super E> matcher, int limit) {
        List<E> removed;
        head.lock();
        try {
            tail.lock();
            try {
                int unseen = seekFirst() == null ? 0 : size();
                int most = Math.min(limit, unseen);
                removed = new ArrayList<>(most); // So that a full heap cannot stop it halfway.
                int from = head.index;
                for (Chunk chunk = head.chunk; chunk != null && removed.size() < most; chunk = chunk.next, from = 0) {
                    for (int i = from; i < CHUNK_SIZE && unseen > 0 && removed.size() < most; i++) {
                        E element = elementAt(chunk, i);
                        unseen -= element == null ? 0 : 1;
                        if (element != null && matcher.test(element)) {
                            removed.add(element);
                            chunk.slots[i] = null;
                        }
                    }
                }
                countRemoved(removed.size());
            } finally {
                tail.unlock();
            }
        } finally {
            head.unlock();
        }
        producers.signal();
        return removed;
    }

    /** Needs both locks. */
    @GuardedBy("tail")
    private void countRemoved(int count) {
        head.count(count);
        int size = size();
        int holes = tail.position() - head.position() - size;
        if (holes > Math.max(size, CHUNK_SIZE)) {
            compact();
        }
    }

    private void restore(E element) {
        head.lock();
        try {
            tail.lock();
            try {
                if (head.index == 0) {
                    Chunk before = new Chunk(head.chunk.start - CHUNK_SIZE);
                    before.next = head.chunk;
                    head.chunk = before;
                    head.index = CHUNK_SIZE;
                }
                store(element, head.chunk, --head.index);
                tail.count(1);
            } finally {
                tail.unlock();
            }
        } finally {
            head.unlock();
        }
        consumers.signal();
    }

    @GuardedBy("tail")
    private void append(E element) {
        if (tail.index == CHUNK_SIZE) {
            if (tail.chunk.next == null) {
                tail.chunk.next = new Chunk(tail.position());
            }
            tail.chunk = tail.chunk.next;
            tail.index = 0;
        }
        store(element, tail.chunk, tail.index++);
    }

    private void store(E element, Chunk chunk, int index) {
        PoolFuture<?> future = asOwnFuture(element);
        chunk.slots[index] = element;
        if (future != null) {
            future.place = chunk;
            future.placeIndex = index;
        }
    }

    private static @Nullable Chunk chunkOf(PoolFuture<?> future) {
        Chunk chunk = (Chunk) future.place;
        return chunk != null && chunk.slots[future.placeIndex] == future ? chunk : null;
    }

    /** Moves the head past any holes, and returns the element there. */
    @GuardedBy("head")
    private @Nullable E seekFirst() {
        long count = head.count;
        if (count >= head.otherCount) {
            head.otherCount = tail.count;
            if (count == head.otherCount) {
                return null;
            }
        }
        for (; ; head.index++) {
            if (head.index == CHUNK_SIZE) {
                Chunk used = head.chunk;
                head.chunk = requireNonNull(used.next);
                head.index = 0;
                used.next = null; // Or a dead chunk in the old generation would keep all later ones alive.
            }
            E element = elementAt(head.chunk, head.index);
            if (element != null) {
                return element;
            }
        }
    }

    @GuardedBy("head")
    private void dropFirst() {
        head.chunk.slots[head.index++] = null;
        head.count(1);
    }

    /** Slides the elements towards the head, over the holes. It allocates nothing, so it cannot fail halfway. */
    @GuardedBy("tail")
    private void compact() {
        Chunk from = head.chunk;
        int index = head.index;
        tail.chunk = from;
        tail.index = index;
        for (; from != null; from = from.next, index = 0) {
            for (; index < CHUNK_SIZE; index++) {
                E element = elementAt(from, index);
                if (element != null) {
                    from.slots[index] = null;
                    append(element);
                }
            }
        }
        tail.chunk.next = null;
    }

    @SuppressWarnings("unchecked") // Only store() fills slots.
    private @Nullable E elementAt(Chunk chunk, int index) {
        return (E) chunk.slots[index];
    }
}
