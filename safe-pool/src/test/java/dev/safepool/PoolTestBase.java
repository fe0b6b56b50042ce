package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Captures the log, and checks after every test that each of its pools can still end, with its books in order. */
abstract class PoolTestBase {
    /** Never reached by a passing test, however loaded the machine is. */
    static final Duration LONG = Duration.ofSeconds(60);

    /** Multiplies the length of the randomized tests. */
    static final int EFFORT = Integer.getInteger("safepool.effort", 1);

    /** A {@code stallAfter} that makes the watchdog look as often as it ever does. */
    static final Duration SOON = Duration.ofMillis(50);

    static final Runnable NOTHING = () -> {};

    private static final Logger LOGGER = Logger.getLogger("dev.safepool");

    /** The warnings. */
    final List<LogRecord> logged = new CopyOnWriteArrayList<>();

    /** The messages at INFO. */
    final List<String> notices = new CopyOnWriteArrayList<>();

    /** Called by the log's handler. */
    volatile Runnable onLog = NOTHING;

    /** Holds the tasks of {@link #occupy} and {@link #awaitGate}. */
    final CountDownLatch gate = new CountDownLatch(1);

    private final List<ExecutorService> pools = new CopyOnWriteArrayList<>();
    private final Handler capture = new Handler() {
        @Override
        public void publish(LogRecord record) {
            if (record.getLevel().equals(Level.INFO)) {
                notices.add(record.getMessage());
            } else {
                logged.add(record);
            }
            onLog.run();
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    @BeforeEach
    void captureLog() {
        LOGGER.setUseParentHandlers(false);
        LOGGER.addHandler(capture);
    }

    @AfterEach
    void endPools() throws InterruptedException {
        gate.countDown();
        try {
            for (ExecutorService pool : pools) {
                pool.shutdownNow();
                assertThat(pool.awaitTermination(LONG.toSeconds(), SECONDS))
                        .as("%s ends", pool)
                        .isTrue();
                if (pool instanceof SafePool ours) {
                    assertThat(ours.getPoolSize()).isZero();
                    assertThat(ours.engine.workers.idle.count()).isZero();
                    assertThat(ours.getQueue()).isEmpty();
                }
            }
        } finally {
            LOGGER.removeHandler(capture);
        }
    }

    List<String> messages() {
        return logged.stream().map(LogRecord::getMessage).toList();
    }

    @SuppressWarnings("unchecked") // It will hold only tasks that are Delayed.
    static BlockingQueue<Runnable> delayQueue(int capacity) {
        return (BlockingQueue<Runnable>) (BlockingQueue<?>) BoundedQueues.delay(capacity);
    }

    @CanIgnoreReturnValue
    <P extends ExecutorService> P track(P pool) {
        pools.add(pool);
        return pool;
    }

    SafePool build(PoolBuilder builder) {
        return track(builder.build());
    }

    SafeScheduler build(SchedulerBuilder builder) {
        return track(builder.build());
    }

    static PoolBuilder pool(int core, int max, int capacity) {
        PoolBuilder.QueueStep step = SafePool.builder("test").threads(core, max);
        return capacity == 0 ? step.handOff() : step.queueCapacity(capacity);
    }

    static SchedulerBuilder scheduler(int threads, int capacity) {
        return SafePool.scheduler("test").threads(threads).queueCapacity(capacity);
    }

    /** Keeps that many workers busy until the gate opens. */
    void occupy(ThreadPoolExecutor pool, int workers) {
        for (int i = 0; i < workers; i++) {
            CountDownLatch started = new CountDownLatch(1);
            pool.execute(() -> {
                started.countDown();
                awaitGate();
            });
            await(started);
        }
    }

    /** A pool whose one worker is busy until the gate opens. */
    SafePool busy(PoolBuilder builder) {
        SafePool pool = build(builder);
        occupy(pool, 1);
        return pool;
    }

    void awaitGate() {
        try {
            gate.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Opens the gate, and waits until the pool has run everything. */
    void finish(ExecutorService pool) throws InterruptedException {
        gate.countDown();
        pool.shutdown();
        assertThat(pool.awaitTermination(LONG.toSeconds(), SECONDS)).isTrue();
    }

    static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(LONG.toSeconds(), SECONDS)).isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(1))
                .atMost(LONG)
                .until(condition);
    }

    static <T> T result(Future<T> future) throws Exception {
        return future.get(LONG.toSeconds(), SECONDS);
    }

    static boolean isAsleep(Thread thread) {
        return thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING;
    }

    record Blocked<T>(Thread thread, Future<T> outcome) {}

    /** Makes the call on a thread of its own, and returns once that thread waits. */
    static <T> Blocked<T> blockedIn(Callable<T> call) {
        FutureTask<T> outcome = new FutureTask<>(call);
        Thread thread = new Thread(outcome, "blocked caller");
        thread.setDaemon(true);
        thread.start();
        eventually(() -> isAsleep(thread) || outcome.isDone());
        assertThat(outcome).isNotDone();
        return new Blocked<>(thread, outcome);
    }

    static Runnable throwing(RuntimeException failure) {
        return () -> {
            throw failure;
        };
    }

    /** A task that is equal to no other, and remembers whether it ran. */
    static final class Probe implements Runnable {
        final CountDownLatch ran = new CountDownLatch(1);

        @Override
        public void run() {
            ran.countDown();
        }

        boolean hasRun() {
            return ran.getCount() == 0;
        }
    }
}
