package dev.safepool;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/** One round of each race that {@link StressTest} runs. Every public method throws if the pool breaks a promise. */
public final class Races {
    private static final int TASKS = 24;

    private final Random random;
    private final long patienceMillis;
    private final AtomicIntegerArray runs = new AtomicIntegerArray(TASKS);
    private final Set<Integer> refused = ConcurrentHashMap.newKeySet();
    private final Map<Integer, Future<?>> futures = new ConcurrentHashMap<>();
    private final List<Runnable> handedBack = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();

    public Races(long seed, long patienceMillis) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L); // Spread out, as near seeds start alike.
        this.patienceMillis = patienceMillis;
    }

    private record Counted(int id, AtomicIntegerArray runs) implements Runnable {
        @Override
        public void run() {
            runs.incrementAndGet(id);
        }
    }

    public void submitAgainstShutdown() throws Exception {
        SafePool pool = anyPool();
        boolean now = random.nextBoolean();
        submitWhile(pool, () -> {
            pause(2_000);
            if (now) {
                handedBack.addAll(pool.shutdownNow());
            } else {
                pool.shutdown();
            }
        });
        audit(pool);
    }

    public void submitAgainstResize() throws Exception {
        SafePool pool = anyPool();
        submitWhile(pool, () -> {
            for (int i = 0; i < 6; i++) {
                int max = 1 + random.nextInt(3);
                pool.resize(random.nextInt(max + 1), max);
                if (pool.engine.queue.entries instanceof BufferQueue) {
                    pool.setQueueCapacity(1 + random.nextInt(4));
                }
                pause(200);
            }
        });
        awaitQuiet(pool);
        assertThat(pool.getLargestPoolSize()).isLessThanOrEqualTo(3);
        audit(pool);
    }

    public void submitAgainstCancel() throws Exception {
        SafePool pool = anyPool();
        submitWhile(pool, () -> {
            for (int i = 0; i < 20; i++) {
                futures.values().forEach(future -> future.cancel(random.nextBoolean()));
                pause(100);
            }
        });
        awaitQuiet(pool);
        audit(pool);
    }

    public void submitAgainstFailingFactory() throws Exception {
        SafePool pool = anyPool();
        pool.setThreadFactory(task -> ThreadLocalRandom.current().nextBoolean() ? null : new Thread(task));
        submitWhile(pool, () -> {});
        awaitQuiet(pool);
        audit(pool);
    }

    /** Workers expire, or go to sleep, just as the next task comes. */
    public void timeOutAgainstHandOff() throws Exception {
        SafePool pool = build(SafePool.builder("race")
                .threads(0, 1 + random.nextInt(2))
                .queue(anyQueue())
                .keepAlive(random.nextInt(300), MICROSECONDS)
                .whenFull(Overload.block(Duration.ofDays(1)))
                .daemon());
        oneByOne(pool, 400);
    }

    public void submitAgainstFallingAsleep() throws Exception {
        oneByOne(build(SafePool.builder("race").threads(1).queueCapacity(1).daemon()), 60);
    }

    /** Tasks that can end only together show up a worker that was left asleep, or was never started. */
    public void burstAgainstIdleWorkers() throws Exception {
        PoolOptions<?> options = switch (random.nextInt(3)) {
            case 0 -> SafePool.scheduler("race").threads(3).queueCapacity(3);
            case 1 -> SafePool.builder("race").threads(3).queueCapacity(3);
            default ->
                SafePool.builder("race")
                        .threads(random.nextInt(3), 3)
                        .queueCapacity(3)
                        .growBeforeQueueing();
        };
        SafePool pool =
                build(options.keepAlive(200, MICROSECONDS).allowCoreTimeout().daemon());
        for (int round = 0; round < 4; round++) {
            CyclicBarrier all = new CyclicBarrier(3);
            Runnable submitter = () -> await(pool.submit(() -> all.await()));
            inParallel(submitter, submitter, submitter);
            pause(400);
        }
        end(pool);
    }

    /** With a thread to spare there is never a deadlock; without one there is, and it is reported. */
    public void nestedWaits() throws Exception {
        boolean spare = random.nextBoolean();
        SafePool pool = build(SafePool.builder("race")
                .threads(random.nextInt(3), spare ? 3 : 2)
                .queueCapacity(8)
                .keepAlive(random.nextInt(200), MICROSECONDS)
                .onFailure((task, failure) -> {})
                .daemon());
        AtomicInteger alarms = new AtomicInteger();
        Runnable outer = () -> await(pool.submit(() -> {
            try {
                return pool.submit(() -> 1).get();
            } catch (PoolDeadlockException e) {
                return alarms.incrementAndGet();
            }
        }));
        inParallel(outer, outer);
        assertThat(alarms.get()).isLessThanOrEqualTo(spare ? 0 : 1);
        end(pool);
    }

    public void periodicAgainstCancelAndShutdown() throws Exception {
        SafeScheduler scheduler = (SafeScheduler)
                build(SafePool.scheduler("race").threads(2).queueCapacity(2).daemon());
        Future<?> cancelled = scheduler.scheduleAtFixedRate(() -> {}, 0, 20, MICROSECONDS);
        Future<?> other = scheduler.scheduleWithFixedDelay(() -> {}, 0, 20, MICROSECONDS);
        boolean now = random.nextBoolean();
        inParallel(
                () -> {
                    pause(2_000);
                    cancelled.cancel(true);
                },
                () -> {
                    pause(2_000);
                    scheduler.shutdownGracefully(Duration.ofMillis(now ? 0 : patienceMillis));
                });
        end(scheduler);
        assertThat(other).isCancelled();
        assertThat(scheduler.getQueue().remainingCapacity()).isEqualTo(2);
    }

    private SafePool anyPool() {
        int max = 1 + random.nextInt(3);
        PoolOptions<?> options = random.nextInt(5) == 0
                ? SafePool.scheduler("race").threads(max).queueCapacity(3)
                : SafePool.builder("race")
                        .threads(random.nextInt(max + 1), max)
                        .queue(anyQueue())
                        .growBeforeQueueing(random.nextInt(4) == 0);
        options.daemon()
                .keepAlive(1 + random.nextInt(500), MICROSECONDS)
                .allowCoreTimeout(random.nextBoolean())
                .onFailure((task, failure) -> failures.add(failure))
                .whenFull(
                        switch (random.nextInt(5)) {
                            case 0 -> Overload.reject();
                            case 1 -> Overload.callerRuns();
                            case 2 -> Overload.discard(handedBack::add);
                            case 3 -> Overload.discardOldest(handedBack::add);
                            default -> Overload.block(Duration.ofDays(1));
                        });
        if (random.nextInt(4) == 0) {
            options.recordTimes();
        }
        return build(options);
    }

    private static SafePool build(PoolOptions<?> options) {
        SafePool pool = options instanceof PoolBuilder builder ? builder.build() : ((SchedulerBuilder) options).build();
        pool.engine.monitor.stop(); // The watchdog would make up for a lost wake-up, and so hide it.
        return pool;
    }

    private BlockingQueue<Runnable> anyQueue() {
        return switch (random.nextInt(6)) {
            case 0 -> BoundedQueues.lifo(2);
            case 1, 2 -> BoundedQueues.handOff();
            case 3 -> new ArrayBlockingQueue<>(2);
            default -> BoundedQueues.fifo(2);
        };
    }

    private void oneByOne(SafePool pool, int maxGapMicros) throws InterruptedException {
        for (int i = 0; i < TASKS; i++) {
            Future<?> future = pool.submit(() -> {});
            // Polling keeps this thread awake, so that the next task comes while the worker is still on its way.
            long end = System.nanoTime() + MILLISECONDS.toNanos(2);
            while (!future.isDone() && System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
            await(future);
            pause(maxGapMicros);
        }
        end(pool);
    }

    private void submitWhile(SafePool pool, Runnable disturbance) {
        inParallel(() -> submit(pool, 0), () -> submit(pool, TASKS / 2), disturbance);
    }

    private void submit(SafePool pool, int firstId) {
        for (int id = firstId; id < firstId + TASKS / 2; id++) {
            try {
                if (id % 2 == 0 || pool instanceof SafeScheduler) {
                    futures.put(id, pool.submit(new Counted(id, runs)));
                } else {
                    pool.execute(new Counted(id, runs));
                }
            } catch (RejectedExecutionException e) {
                refused.add(id);
            }
        }
    }

    /** The pool must get through its work by itself: a shutdown would wake a worker that had missed some. */
    private void awaitQuiet(SafePool pool) {
        long end = System.nanoTime() + MILLISECONDS.toNanos(patienceMillis);
        while (!pool.getQueue().isEmpty() && System.nanoTime() - end < 0) {
            LockSupport.parkNanos(50_000);
        }
        assertThat(pool.getQueue()).as("%s", pool).isEmpty();
    }

    /** Each task was run, refused, handed back or cancelled, and only one of these. */
    private void audit(SafePool pool) throws InterruptedException {
        end(pool);
        for (int id = 0; id < TASKS; id++) {
            Future<?> future = futures.get(id);
            int fates = runs.get(id)
                    + (refused.contains(id) ? 1 : 0)
                    + Collections.frequency(handedBack, future == null ? new Counted(id, runs) : future);
            if (future != null && future.isCancelled()) {
                assertThat(fates).as("task %d of %s", id, pool).isLessThanOrEqualTo(1); // It may have begun.
            } else {
                assertThat(fates).as("task %d of %s", id, pool).isOne();
            }
        }
        assertThat(failures).isEmpty();
    }

    private void end(SafePool pool) throws InterruptedException {
        pool.shutdown();
        assertThat(pool.awaitTermination(patienceMillis, MILLISECONDS))
                .as("%s ends", pool)
                .isTrue();
        assertThat(pool.getQueue()).isEmpty();
        assertThat(pool.engine.workers.idle.count()).isZero();
    }

    private void inParallel(Runnable... actors) {
        List<FutureTask<?>> running = new ArrayList<>();
        for (Runnable actor : actors) {
            FutureTask<?> task = new FutureTask<>(actor, null);
            running.add(task);
            Thread thread = new Thread(task);
            thread.setDaemon(true);
            thread.start();
        }
        running.forEach(this::await);
    }

    private void await(Future<?> future) {
        try {
            Uninterruptibles.getUninterruptibly(future, patienceMillis, MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new AssertionError(e);
        }
    }

    private void pause(int maxMicros) {
        long end = System.nanoTime() + MICROSECONDS.toNanos(random.nextInt(maxMicros));
        while (System.nanoTime() - end < 0) {
            Thread.onSpinWait();
        }
    }
}
