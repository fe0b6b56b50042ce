package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Under {@code block}, a worker waits for room on the same terms as any submitter, and a deadlock is still seen. */
class WaitingForRoomTest extends PoolTestBase {
    static Stream<BlockingQueue<Runnable>> ourQueues() {
        return Stream.of(BoundedQueues.fifo(1), BoundedQueues.lifo(1), BoundedQueues.handOff());
    }

    static Stream<BlockingQueue<Runnable>> allQueues() {
        return Stream.concat(ourQueues(), Stream.of(new ArrayBlockingQueue<>(1), new SynchronousQueue<>()));
    }

    private SafePool twoThreads(BlockingQueue<Runnable> queue) {
        return build(SafePool.builder("test").threads(2).queue(queue).whenFull(Overload.block(LONG.multipliedBy(10))));
    }

    /** Returns once the second worker is waiting to submit the task to a full queue. */
    private Future<?> blockWorker(SafePool pool, Runnable task) {
        Future<?> submitting = pool.submit(() -> {
            if (pool.getQueue().remainingCapacity() > 0) {
                pool.execute(NOTHING);
            }
            pool.execute(task);
            awaitGate();
        });
        eventually(() -> pool.engine.workers.deadlocks.waitingCount() == 1);
        return submitting;
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("ourQueues")
    void workerIsServedBeforeALaterOutsider(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = twoThreads(queue);
        occupy(pool, 1);
        Probe workers = new Probe();
        Probe outsiders = new Probe();
        Future<?> unused = blockWorker(pool, workers);
        blockedIn(Executors.callable(() -> pool.execute(outsiders)));
        if (queue.size() == 1) {
            assertThat(queue.take()).isNotNull();
        }
        assertThat(Tasks.unwrap(queue.take())).isSameAs(workers);
        assertThat(Tasks.unwrap(queue.take())).isSameAs(outsiders);
    }

    @Test
    void workerWaitsInTheLineOfAUsersQueue() {
        CountDownLatch inLine = new CountDownLatch(1);
        SafePool pool = twoThreads(new ArrayBlockingQueue<>(1) {
            @Override
            public boolean offer(Runnable entry, long timeout, TimeUnit unit) throws InterruptedException {
                inLine.countDown();
                return super.offer(entry, timeout, unit);
            }
        });
        occupy(pool, 1);
        Probe task = new Probe();
        Future<?> unused = blockWorker(pool, task);
        await(inLine);
        gate.countDown();
        await(task.ran);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("allQueues")
    void deadlockIsSeenWhenTheOtherWorkerWaitsToo(BlockingQueue<Runnable> queue) {
        SafePool pool = twoThreads(queue);
        Future<?> second = pool.submit(() -> {
            awaitGate();
            pool.execute(NOTHING);
        });
        Future<?> first = blockWorker(pool, NOTHING);
        gate.countDown();
        assertThatThrownBy(() -> {
                    result(first);
                    result(second);
                })
                .hasCauseInstanceOf(PoolDeadlockException.class);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("allQueues")
    void offerThatHasJustSucceededIsNoDeadlock(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = twoThreads(queue);
        for (int round = 0; round < 100; round++) {
            Probe last = new Probe();
            Future<?> outer = pool.submit(() -> {
                pool.execute(NOTHING);
                pool.execute(NOTHING);
                pool.execute(() -> pool.execute(last));
            });
            assertThat(result(outer)).isNull();
            await(last.ran);
        }
    }

    @Test
    void handOffThatIsMatchedAsItsWaitThrowsHasSucceeded() throws Exception {
        HandOffQueue<String> queue = new HandOffQueue<>();
        Parker failing = (blocker, nanos, isCalled) -> {
            throw new IllegalStateException("gave up");
        };
        assertThat(queue.offerBy("taken", Deadline.NONE, BoundedQueue.NEVER, (blocker, nanos, isCalled) -> {
                    assertThat(queue.poll()).isEqualTo("taken");
                    failing.park(blocker, nanos, isCalled);
                }))
                .isTrue();
        assertThatThrownBy(() -> queue.offerBy("kept", Deadline.NONE, BoundedQueue.NEVER, failing))
                .hasMessage("gave up");
        assertThat(queue.poll()).isNull();
    }
}
