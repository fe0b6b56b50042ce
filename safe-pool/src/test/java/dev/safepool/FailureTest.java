package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Contract 7, no failure goes unseen; and that a failing factory, hook or handler loses no task. */
class FailureTest extends PoolTestBase {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final List<Throwable> seen = new CopyOnWriteArrayList<>();

    private Thread watchedThread(Runnable worker) {
        Thread thread = new Thread(worker);
        thread.setUncaughtExceptionHandler((t, failure) -> {
            seen.add(failure);
            throw new IllegalStateException("the handler fails too");
        });
        return thread;
    }

    @Test
    void everyFailureReachesOnFailureOnce() throws Exception {
        SafePool pool = build(pool(1, 1, 10).onFailure((task, failure) -> seen.add(failure)));
        Error error = new StackOverflowError();
        pool.execute(throwing(boom));
        pool.execute(() -> {
            throw error;
        });
        Future<?> submitted = pool.submit(throwing(boom));
        Future<?> wrapped = new ExecutorCompletionService<>(pool).submit(throwing(boom), null);
        finish(pool);
        assertThat(seen).containsExactly(boom, error, boom, boom);
        assertThatThrownBy(submitted::get).hasCause(boom);
        assertThatThrownBy(wrapped::get).hasCause(boom);
        assertThat(pool.stats()).returns(4L, PoolStats::failed).returns(1, PoolStats::peakPoolSize);
        assertThat(logged).isEmpty();
    }

    @Test
    void failureInTheCallerIsReportedAndThrown() {
        SafePool pool =
                busy(pool(1, 1, 0).whenFull(Overload.callerRuns()).onFailure((task, failure) -> seen.add(failure)));
        assertThatThrownBy(() -> pool.execute(throwing(boom))).isSameAs(boom);
        assertThat(seen).containsExactly(boom);
    }

    @Test
    void failureOfExecuteReachesTheUncaughtHandler() throws Exception {
        SafePool pool = build(pool(1, 1, 10).threadFactory(this::watchedThread));
        pool.execute(throwing(boom));
        assertThat(result(pool.submit(() -> "still works"))).isEqualTo("still works");
        assertThat(seen).containsExactly(boom);
    }

    @Test
    void otherFailuresAreLogged() throws Exception {
        SafePool pool = build(pool(1, 1, 10));
        assertThatThrownBy(pool.submit(throwing(boom))::get).hasCause(boom);
        finish(pool);
        SafeScheduler scheduler = build(scheduler(1, 10));
        scheduler.execute(throwing(boom));
        finish(scheduler);
        assertThat(logged).extracting(LogRecord::getThrown).containsExactly(boom, boom);
    }

    @Test
    void obeyingACancellationIsNoFailure() throws Exception {
        SafePool pool = build(pool(1, 1, 10));
        CountDownLatch started = new CountDownLatch(1);
        Future<?> future = pool.submit(() -> {
            started.countDown();
            return gate.await(1, HOURS);
        });
        await(started);
        future.cancel(true);
        assertThat(result(pool.submit(Thread::interrupted))).isFalse();
        assertThat(pool.stats().failed()).isZero();
    }

    @Test
    void throwingHooksLoseNothing() throws Exception {
        PoolListener listener = new PoolListener() {
            @Override
            public void before(Thread worker, Runnable task) {
                throw new IllegalStateException("before");
            }

            @Override
            public void after(Runnable task, Throwable failure) {
                throw new AssertionError("after");
            }

            @Override
            public void terminated() {
                throw new IllegalStateException("terminated");
            }
        };
        SafePool pool = build(pool(1, 1, 10)
                .listener(listener)
                .decorate(task -> throwing(new IllegalStateException("decorator")))
                .onFailure((task, failure) -> {
                    throw new IllegalStateException("onFailure");
                }));
        Probe plain = new Probe();
        pool.execute(plain);
        Future<?> failing = pool.submit(throwing(boom));
        Future<String> future = pool.submit(() -> "ran");
        finish(pool);
        assertThat(plain.hasRun()).isTrue();
        assertThatThrownBy(failing::get).hasCause(boom);
        assertThat(future.get()).isEqualTo("ran");
        assertThat(logged)
                .filteredOn(record -> record.getThrown() != null)
                .extracting(record -> record.getThrown().getMessage())
                .containsOnly("before", "after", "terminated", "decorator", "onFailure", "boom");
    }

    @Test
    void decoratorOrHandlerThatThrowsAtSubmissionTellsTheSubmitter() throws Exception {
        SafePool undecorable = build(pool(1, 1, 1).decorate(task -> {
            throw boom;
        }));
        assertThatThrownBy(() -> undecorable.execute(NOTHING)).isSameAs(boom);
        SafePool pool = busy(pool(1, 1, 1).whenFull((task, executor) -> {
            throw boom;
        }));
        Future<String> queued = pool.submit(() -> "ran");
        assertThatThrownBy(() -> pool.execute(NOTHING)).isSameAs(boom);
        finish(pool);
        assertThat(queued.get()).isEqualTo("ran");
    }

    @Test
    void throwingOnDropStillCancelsTheVictimAndKeepsTheNewcomer() throws Exception {
        SafePool pool = busy(pool(1, 1, 1).whenFull(Overload.discardOldest(task -> {
            throw boom;
        })));
        Future<?> victim = pool.submit(NOTHING);
        Future<String> newcomer = pool.submit(() -> "ran");
        finish(pool);
        assertThat(victim).isCancelled();
        assertThat(newcomer.get()).isEqualTo("ran");
    }

    static Stream<ThreadFactory> brokenFactories() {
        return Stream.of(
                task -> null,
                task -> {
                    throw new IllegalStateException("no threads today");
                },
                task -> new Thread(task) {
                    @Override
                    public synchronized void start() {
                        throw new OutOfMemoryError("unable to create native thread");
                    }
                },
                task -> {
                    Thread started = new Thread(task);
                    started.start();
                    return started;
                });
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("brokenFactories")
    void poolWithNoThreadRefusesTasksAndRecovers(ThreadFactory broken) throws Exception {
        for (SafePool pool : List.of(build(pool(1, 2, 5)), build(pool(0, 2, 0)), build(scheduler(1, 5)))) {
            pool.setThreadFactory(broken);
            Probe refused = new Probe();
            assertThatThrownBy(() -> pool.execute(refused))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("cannot start a thread")
                    .hasCauseInstanceOf(Throwable.class);
            assertThat(pool.getPoolSize()).isZero();
            pool.setThreadFactory(Thread::new);
            assertThat(result(pool.submit(() -> "ran"))).isEqualTo("ran");
            finish(pool);
            assertThat(refused.hasRun()).isFalse();
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("brokenFactories")
    void existingWorkerTakesTheTaskOfOneThatFailedToStart(ThreadFactory broken) throws Exception {
        SafePool pool = busy(pool(2, 2, 5));
        pool.setThreadFactory(broken);
        AtomicInteger runs = new AtomicInteger();
        pool.execute(runs::incrementAndGet);
        finish(pool);
        assertThat(runs).hasValue(1);
    }

    @Test
    void taskAcceptedWhileTheOnlyThreadWasFailingToStartStillRuns() throws Exception {
        SafePool pool = build(pool(1, 1, 5).threadFactory(task -> {
            awaitGate();
            return null;
        }));
        Blocked<?> starter = blockedIn(() -> catchThrowable(() -> pool.execute(NOTHING)));
        Future<String> accepted = pool.submit(() -> "ran");
        gate.countDown();
        assertThat(result(accepted)).isEqualTo("ran");
        result(starter.outcome());
        eventually(() -> pool.getPoolSize() == 0);
    }

    @Test
    void blockedSubmitterTriesTheFactoryAgain() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        SafePool pool = build(pool(0, 1, 0)
                .whenFull(Overload.block(LONG))
                .threadFactory(task -> calls.incrementAndGet() < 4 ? null : new Thread(task)));
        assertThat(result(pool.submit(() -> "ran"))).isEqualTo("ran");
    }
}
