package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ThreadPerTaskTest extends PoolTestBase {
    private final ThreadLocal<String> caller = new InheritableThreadLocal<>();

    @AfterEach
    void forgetCaller() {
        caller.remove();
    }

    private static PoolBuilder oneAtATime(int capacity) {
        return pool(1, 1, capacity).threadPerTask(Thread::new);
    }

    @Test
    void eachTaskInheritsFromItsSubmitterAndHasItsWorkersName() throws Exception {
        SafePool pool = busy(oneAtATime(5));
        List<Future<String>> seen = new ArrayList<>();
        for (String name : new String[] {"a", "b", "c"}) {
            caller.set(name);
            seen.add(pool.submit(
                    () -> caller.get() + " on " + Thread.currentThread().getName()));
        }
        assertThat(pool.getQueue()).hasSize(3);

        finish(pool);

        assertThat(seen).map(PoolTestBase::result).containsExactly("a on test-1", "b on test-1", "c on test-1");
    }

    @Test
    void aFailureReachesThePoolAndCountsOnce() throws Exception {
        CompletableFuture<Throwable> reported = new CompletableFuture<>();
        SafePool pool = build(oneAtATime(5).onFailure((task, failure) -> reported.complete(failure)));
        RuntimeException failure = new IllegalStateException();

        pool.execute(throwing(failure));
        pool.execute(SafePools::countFailure);
        finish(pool);

        assertThat(result(reported)).isSameAs(failure);
        assertThat(pool.stats().failed()).isEqualTo(2);
    }

    @Test
    void stoppingThePoolInterruptsTheTask() throws Exception {
        SafePool pool = build(oneAtATime(5));
        CountDownLatch started = new CountDownLatch(1);
        Future<Boolean> interrupted = pool.submit(() -> {
            started.countDown();
            awaitGate();
            return Thread.interrupted();
        });
        await(started);

        pool.shutdownNow();

        assertThat(result(interrupted)).isTrue();
    }

    @Test
    void aStallShowsTheTasksStack() {
        SafePool pool = busy(oneAtATime(5).stallAfter(SOON));

        pool.execute(NOTHING);

        eventually(() -> pool.stats().isStalled());
        assertThat(pool.stats().lastStall().get().report()).contains("awaitGate");
    }

    @Test
    void aTaskThatWaitsForItsOwnPoolIsStillCaught() {
        SafePool pool = build(oneAtATime(5).onFailure((task, failure) -> {}));

        Future<?> outer = pool.submit(() -> pool.submit(NOTHING).get());

        assertThatThrownBy(() -> result(outer)).hasCauseInstanceOf(PoolDeadlockException.class);
    }

    @Test
    void aSubmitterThatMustRunItsTaskDoesSoOnItsOwnThread() throws Exception {
        SafePool pool = busy(oneAtATime(0).whenFull(Overload.callerRuns()));

        assertThat(result(pool.submit(Thread::currentThread))).isSameAs(Thread.currentThread());
    }

    @Test
    void theWorkerRunsATaskWhoseThreadCannotStart() throws Exception {
        SafePool pool = build(pool(1, 1, 5).threadPerTask(task -> new Thread(task) {
            @Override
            public synchronized void start() {
                throw new OutOfMemoryError("unable to create native thread");
            }
        }));

        assertThat(result(pool.submit(() -> 7))).isEqualTo(7);
        eventually(() -> messages().stream().anyMatch(message -> message.contains("could not be started")));
    }
}
