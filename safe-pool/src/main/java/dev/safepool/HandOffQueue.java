package dev.safepool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A queue of capacity zero: an element passes straight from a producer to a consumer. */
final class HandOffQueue<E> extends BoundedQueue<E> {
    /*
     * Implementation overview
     *
     * Whoever comes first waits in a line: consumers newest first, so that surplus workers expire,
     * and producers oldest first. Whoever comes second completes the exchange under the lock.
     *
     * Race: a party may be matched just as it times out or its wait throws. It therefore decides
     * under the lock, and a match wins, so an element is neither lost nor delivered twice. A
     * producer whose element is with a sink waits for the sink's answer.
     */

    /** As a {@link BooleanSupplier}, it tells whether it is matched. */
    private static final class Party<E> extends WaitList.Node<Party<E>> implements BooleanSupplier {
        final Thread thread = Thread.currentThread();
        final Taker<? super E> taker;
        final BooleanSupplier giveUp;

        @Nullable
        E element;

        /** Whether a sink has the element, and may yet refuse it. */
        boolean lent;

        volatile boolean matched;

        Party(@Nullable E element, Taker<? super E> taker, BooleanSupplier giveUp) {
            this.element = element;
            this.taker = taker;
            this.giveUp = giveUp;
        }

        @Override
        public boolean getAsBoolean() {
            return matched;
        }
    }

    private static final long SINK_WAIT_NANOS = 1_000_000;

    private final Spinner spinner;
    private final Lock lock = new ShortLock();

    @GuardedBy("lock")
    private final WaitList<Party<E>> consumers = new WaitList<>();

    @GuardedBy("lock")
    private final WaitList<Party<E>> producers = new WaitList<>();

    HandOffQueue() {
        this(Spinner.forQueue());
    }

    HandOffQueue(Spinner spinner) {
        this.spinner = spinner;
    }

    @Override
    public boolean offer(E element) {
        return give(requireNonNull(element), null);
    }

    @Override
    @Nullable
    E pollFor(Taker<? super E> taker) {
        return receive(taker, null);
    }

    @Override
    boolean offerBy(E element, long deadline, BooleanSupplier giveUp, Parker parker) throws InterruptedException {
        Party<E> self = new Party<>(element, Taker.PLAIN, giveUp);
        BooleanSupplier isMatched = () -> isMatchedByNow(self);
        return !giveUp.getAsBoolean() && (give(element, self) || awaitMatch(self, deadline, parker, isMatched));
    }

    @Override
    @Nullable
    E pollBy(Taker<? super E> taker, long deadline) throws InterruptedException {
        Party<E> self = new Party<>(null, taker, taker);
        E element = receive(taker, self);
        return element == null && awaitMatch(self, deadline, JUST_PARK, self) ? self.element : element;
    }

    /** Hands the element to a waiting consumer, or else lines up {@code waiter}. */
    private boolean give(E element, @Nullable Party<E> waiter) {
        Party<E> consumer;
        lock.lock();
        try {
            consumer = matchConsumer(element);
            if (consumer == null) {
                if (waiter != null) {
                    producers.addLast(waiter);
                }
                return false;
            }
        } finally {
            lock.unlock();
        }
        LockSupport.unpark(consumer.thread);
        return true;
    }

    @GuardedBy("lock")
    private @Nullable Party<E> matchConsumer(E element) {
        Party<E> consumer = consumers.first();
        while (consumer != null && !consumer.taker.tryTake(element)) {
            consumer = consumer.behind;
        }
        if (consumer != null) {
            consumers.remove(consumer);
            consumer.element = element;
            consumer.matched = true;
        }
        return consumer;
    }

    /** Takes the element of a waiting producer, or else lines up {@code waiter}. */
    private @Nullable E receive(Taker<? super E> taker, @Nullable Party<E> waiter) {
        Party<E> producer;
        lock.lock();
        try {
            producer = firstProducer();
            if (producer == null || !taker.tryTake(requireNonNull(producer.element))) {
                if (waiter != null) {
                    consumers.addFirst(waiter);
                }
                return null;
            }
            producers.remove(producer);
            producer.matched = true;
        } finally {
            lock.unlock();
        }
        LockSupport.unpark(producer.thread);
        return producer.element;
    }

    @GuardedBy("lock")
    private @Nullable Party<E> firstProducer() {
        Party<E> producer = producers.first();
        while (producer != null && (producer.lent || producer.giveUp.getAsBoolean())) {
            producer = producer.behind;
        }
        return producer;
    }

    private boolean awaitMatch(Party<E> self, long deadline, Parker parker, BooleanSupplier isMatched)
            throws InterruptedException {
        try {
            if (!spinner.spinUntil(self)) {
                long nanos;
                while (!self.matched
                        && !self.thread.isInterrupted()
                        && !self.giveUp.getAsBoolean()
                        && (nanos = Deadline.nanosLeft(deadline)) > 0) {
                    parker.park(this, nanos, isMatched);
                }
            }
        } catch (RuntimeException | Error failure) {
            if (leaveUnlessMatched(self)) {
                throw failure;
            }
        }
        if (self.matched || !leaveUnlessMatched(self)) {
            return true;
        }
        Deadline.throwIfInterrupted();
        return false;
    }

    /** Under the lock, since a taker has the element a moment before its producer is marked. */
    private boolean isMatchedByNow(Party<E> producer) {
        lock.lock();
        try {
            return producer.matched;
        } finally {
            lock.unlock();
        }
    }

    /** Returns whether it has left. */
    private boolean leaveUnlessMatched(Party<E> self) {
        while (!self.matched && !tryLeave(self)) {
            Deadline.park(this, SINK_WAIT_NANOS);
        }
        return !self.matched;
    }

    private boolean tryLeave(Party<E> self) {
        lock.lock();
        try {
            if (!self.matched && !self.lent) {
                (self.element == null ? consumers : producers).remove(self);
            }
            return !self.lent;
        } finally {
            lock.unlock();
        }
    }

    @Override
    void wakeProducers() {
        lock.lock();
        try {
            for (Party<E> producer = producers.first(); producer != null; producer = producer.behind) {
                LockSupport.unpark(producer.thread);
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    int drainableCount() {
        lock.lock();
        try {
            int count = 0;
            for (Party<E> producer = producers.first(); producer != null; producer = producer.behind) {
                count++;
            }
            return count;
        } finally {
            lock.unlock();
        }
    }

    @Override
    boolean drainOne(Consumer<? super E> sink) {
        Party<E> producer;
        lock.lock();
        try {
            producer = firstProducer();
            if (producer == null) {
                return false;
            }
            producer.lent = true;
        } finally {
            lock.unlock();
        }
        boolean accepted = false;
        try {
            sink.accept(requireNonNull(producer.element));
            accepted = true;
        } finally {
            endLoan(producer, accepted);
        }
        return true;
    }

    private void endLoan(Party<E> producer, boolean accepted) {
        Party<E> consumer = null;
        lock.lock();
        try {
            producer.lent = false;
            if (!accepted) {
                consumer = matchConsumer(requireNonNull(producer.element)); // One may have come meanwhile.
            }
            if (accepted || consumer != null) {
                producers.remove(producer);
                producer.matched = true;
            }
        } finally {
            lock.unlock();
        }
        LockSupport.unpark(producer.thread);
        LockSupport.unpark(consumer == null ? null : consumer.thread);
    }

    @Override
    int capacity() {
        return 0;
    }

    @Override
    void setCapacity(int capacity) {
        throw new UnsupportedOperationException(
                "a hand-off queue has no capacity to set; build the pool with queueCapacity(n)");
    }

    // As a collection, the queue is always empty.

    @Override
    public @Nullable E peek() {
        return null;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int remainingCapacity() {
        return 0;
    }

    @Override
    List<E> frontElements(int count) {
        return snapshot();
    }

    @Override
    List<E> removeEach(Predicate<? super E> matcher) {
        return snapshot();
    }

    @Override
    List<E> snapshot() {
        return new ArrayList<>();
    }

    @Override
    boolean removeFirst(Predicate<? super E> matcher) {
        return false;
    }

    @Override
    boolean removeFuture(PoolFuture<?> future) {
        return false;
    }

    @Override
    boolean holdsFuture(PoolFuture<?> future) {
        return false;
    }

    @Override
    @Nullable
    E oldest() {
        return null;
    }

    @Override
    boolean removeIfOldest(E element) {
        return false;
    }

    @Override
    int peakSize() {
        return 0;
    }
}
