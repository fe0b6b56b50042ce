package dev.safepool;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Everything of a user's that a pool calls throws at random, while threads are interrupted and the pool is resized and
 * shut down. Each task must still end exactly once, and no waiter may hang. The seed fixes the pool and the sequence of
 * dice; which thread draws which is up to the scheduler.
 */
class FaultInjectionTest extends PoolTestBase {
    private static final int TASKS = 60;
    private static final int SUBMITTERS = 2;

    @Test
    void everyTaskEndsExactlyOnce() throws Exception {
        PrintStream errors = System.err;
        System.setErr(new PrintStream(OutputStream.nullOutputStream())); // Where a broken log handler's lines go.
        try {
            for (int seed = 0; seed < 300 * EFFORT; seed++) {
                try {
                    new Round(seed).play();
                } catch (AssertionError | Exception e) {
                    throw new AssertionError("seed " + seed, e);
                }
                logged.clear();
            }
        } finally {
            onLog = NOTHING;
            System.setErr(errors);
        }
    }

    private final class Round {
        private final Random random;
        private final SafePool pool;
        private final CompletionService<Object> service;
        private final AtomicInteger submittedToService = new AtomicInteger();
        private final AtomicIntegerArray runs = new AtomicIntegerArray(TASKS);
        private final AtomicIntegerArray refusals = new AtomicIntegerArray(TASKS);
        private final Map<Integer, Future<?>> futures = new ConcurrentHashMap<>();
        private final List<Future<?>> periodic = new CopyOnWriteArrayList<>();
        private final List<Runnable> handedBack = new CopyOnWriteArrayList<>();
        private final List<Thread> threads = new CopyOnWriteArrayList<>();
        private final AtomicInteger terminations = new AtomicInteger();

        Round(int seed) {
            random = new Random(seed * 0x9E3779B97F4A7C15L); // Spread out, as near seeds start alike.
            pool = anyPool();
            service = new ExecutorCompletionService<>(pool);
            onLog = () -> mayThrow(3);
        }

        private final class Task implements Runnable {
            final int id;

            Task(int id) {
                this.id = id;
            }

            @Override
            public void run() {
                runs.incrementAndGet(id);
                switch (random.nextInt(12)) {
                    case 0 -> Thread.currentThread().interrupt();
                    case 1 -> LockSupport.parkNanos(100_000);
                    default -> mayThrow(5);
                }
            }
        }

        private void mayThrow(int oneIn) {
            if (random.nextInt(oneIn) == 0) {
                switch (random.nextInt(4)) {
                    case 0 -> throw new OutOfMemoryError("injected");
                    case 1 -> throw new StackOverflowError("injected");
                    case 2 -> throw new NoClassDefFoundError("injected");
                    default -> throw new IllegalStateException("injected");
                }
            }
        }

        private SafePool anyPool() {
            int max = 1 + random.nextInt(3);
            PoolOptions<?> options = random.nextInt(4) == 0
                    ? scheduler(max, 6).keepPeriodicAlive(random.nextBoolean())
                    : SafePool.builder("test")
                            .threads(random.nextInt(max + 1), max)
                            .queue(anyQueue())
                            .growBeforeQueueing(random.nextInt(4) == 0);
            options.keepAlive(1 + random.nextInt(300), MICROSECONDS)
                    .allowCoreTimeout(random.nextBoolean())
                    .stallAfter(SOON)
                    .threadFactory(this::newThread)
                    .whenFull(anyPolicy())
                    .listener(new FaultyListener());
            if (random.nextBoolean()) {
                options.onFailure((task, failure) -> mayThrow(2));
            }
            if (random.nextBoolean()) {
                options.decorate(task -> () -> {
                    mayThrow(8);
                    task.run();
                    mayThrow(8);
                });
            }
            return options instanceof PoolBuilder builder ? build(builder) : build((SchedulerBuilder) options);
        }

        private BlockingQueue<Runnable> anyQueue() {
            return switch (random.nextInt(6)) {
                case 0 -> BoundedQueues.fifo(4);
                case 1 -> BoundedQueues.lifo(4);
                case 2 -> BoundedQueues.handOff();
                case 3 -> new ArrayBlockingQueue<>(4);
                default ->
                    BoundedQueues.priority(12, (a, b) -> {
                        mayThrow(15);
                        return Integer.compare(System.identityHashCode(a), System.identityHashCode(b));
                    });
            };
        }

        private RejectedExecutionHandler anyPolicy() {
            return switch (random.nextInt(6)) {
                case 0 -> Overload.reject();
                case 1 -> Overload.callerRuns();
                case 2 -> Overload.discard(this::handBack);
                case 3 -> Overload.discardOldest(this::handBack);
                case 4 -> Overload.block(LONG);
                default ->
                    (task, executor) -> {
                        mayThrow(2);
                        handedBack.add(task);
                    };
            };
        }

        private void handBack(Runnable task) {
            handedBack.add(task);
            mayThrow(3);
        }

        private Thread newThread(Runnable worker) {
            mayThrow(10);
            int dice = random.nextInt(60);
            Thread thread = new Thread(dice == 0 ? NOTHING : worker) {
                @Override
                public synchronized void start() {
                    mayThrow(10);
                    super.start();
                }
            };
            thread.setUncaughtExceptionHandler((dying, failure) -> mayThrow(2));
            threads.add(thread);
            return dice == 1 ? null : thread;
        }

        private final class FaultyListener implements PoolListener {
            @Override
            public void before(Thread worker, Runnable task) {
                mayThrow(8);
            }

            @Override
            public void after(Runnable task, Throwable failure) {
                mayThrow(8);
            }

            @Override
            public void stalled(PoolStats stats, String report) {
                mayThrow(1);
            }

            @Override
            public void terminated() {
                terminations.incrementAndGet();
                mayThrow(2);
            }
        }

        void play() throws Exception {
            List<FutureTask<?>> actors = new ArrayList<>();
            IntStream.range(0, SUBMITTERS).forEach(first -> actors.add(start(() -> submitFrom(first))));
            disturb();
            for (FutureTask<?> actor : actors) {
                result(actor);
            }
            List<FutureTask<?>> waiters = futures.values().stream()
                    .limit(3)
                    .<FutureTask<?>>map(future -> start(() -> waitFor(future)))
                    .toList();
            pool.shutdown();
            assertThat(pool.awaitTermination(LONG.toSeconds(), SECONDS))
                    .as("%s ends", pool)
                    .isTrue();
            audit();
            for (FutureTask<?> waiter : waiters) {
                result(waiter);
            }
        }

        private FutureTask<?> start(Runnable action) {
            FutureTask<?> task = new FutureTask<>(action, null);
            Thread thread = new Thread(task);
            threads.add(thread);
            thread.start();
            return task;
        }

        private void waitFor(Future<?> future) {
            try {
                future.get();
            } catch (ExecutionException | CancellationException | InterruptedException ended) {
                // Any answer will do.
            }
        }

        private void submitFrom(int first) {
            for (int id = first; id < TASKS; id += SUBMITTERS) {
                try {
                    submit(new Task(id));
                } catch (RuntimeException | Error e) {
                    assertThat(e instanceof RejectedExecutionException || "injected".equals(e.getMessage()))
                            .as("%s", e)
                            .isTrue();
                    // Under callerRuns, a task's own failure reaches the submitter too.
                    refusals.set(id, e instanceof RejectedExecutionException || runs.get(id) == 0 ? 1 : 0);
                }
                Thread.interrupted();
                if (random.nextInt(4) == 0) {
                    LockSupport.parkNanos(random.nextInt(100_000));
                }
            }
        }

        private void submit(Task task) {
            int dice = random.nextInt(10);
            if (dice == 0 && pool instanceof SafeScheduler scheduler) {
                periodic.add(scheduler.scheduleWithFixedDelay(() -> mayThrow(4), 0, 50, MICROSECONDS));
            }
            if (dice < 3 && pool instanceof SafeScheduler scheduler) {
                futures.put(task.id, scheduler.schedule(task, random.nextInt(500), MICROSECONDS));
            } else if (dice < 5) {
                futures.put(task.id, pool.submit(task));
            } else if (dice == 5) {
                futures.put(task.id, service.submit(task, null));
                submittedToService.incrementAndGet();
            } else if (dice == 6) {
                FutureTask<?> own = new FutureTask<>(task, null);
                pool.execute(own);
                futures.put(task.id, own);
            } else {
                pool.execute(task);
            }
        }

        private void disturb() {
            for (int step = random.nextInt(30); step > 0; step--) {
                LockSupport.parkNanos(random.nextInt(100_000));
                switch (random.nextInt(5)) {
                    case 0 -> threads.get(random.nextInt(threads.size())).interrupt();
                    case 1 -> {
                        int max = 1 + random.nextInt(3);
                        pool.resize(random.nextInt(max + 1), max);
                    }
                    case 2 -> pool.purge();
                    default -> {
                        Future<?> future = futures.get(random.nextInt(TASKS));
                        if (future != null) {
                            future.cancel(random.nextBoolean());
                        }
                    }
                }
            }
            switch (random.nextInt(5)) {
                case 0 -> handedBack.addAll(pool.shutdownNow());
                case 1 -> handedBack.addAll(pool.shutdownGracefully(Duration.ofNanos(random.nextInt(300_000))));
                case 2 -> pool.close();
                case 3 -> pool.shutdown();
                default -> periodic.forEach(task -> task.cancel(false)); // Or they could hold every slot.
            }
            if (!pool.isShutdown() && pool instanceof SafeScheduler) {
                pool.setQueueCapacity(TASKS);
            }
        }

        private void audit() {
            // What came back is fit to run, or visibly cancelled. So after this every task has ended.
            for (Runnable task : handedBack) {
                try {
                    task.run();
                } catch (RuntimeException | Error e) {
                    assertThat(e).hasMessage("injected");
                }
                Thread.interrupted();
            }
            for (int id = 0; id < TASKS; id++) {
                Future<?> future = futures.get(id);
                int ends = runs.get(id) + refusals.get(id);
                assertThat(future == null || future.isDone())
                        .as("future %d of %s is done", id, pool)
                        .isTrue();
                assertThat(ends)
                        .as("task %d of %s", id, pool)
                        .isBetween(future != null && future.isCancelled() ? 0 : 1, 1);
            }
            assertThat(periodic).allMatch(Future::isDone);
            for (int i = submittedToService.get(); i > 0; i--) {
                assertThat(service.poll()).isDone();
            }
            assertThat(terminations).hasValue(1);
        }
    }
}
