package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Gives the same seeded calls to a JDK pool and to ours, and compares every answer and the state after it. */
class DifferentialTest extends PoolTestBase {
    /** One of the two pools. Its tasks end only when told to, so that it is at rest between calls. */
    private static final class Side {
        final ThreadPoolExecutor pool;
        final List<Task> tasks = new ArrayList<>();
        final Map<Task, Future<?>> futures = new HashMap<>();
        final List<Thread> threads = new CopyOnWriteArrayList<>();

        /** Accepted by the latest call, and perhaps still between the submitter and a worker. */
        Task arriving;

        Side(ThreadPoolExecutor pool) {
            this.pool = pool;
            pool.setThreadFactory(worker -> {
                Thread thread = new Thread(worker);
                threads.add(thread);
                return thread;
            });
        }

        Task newTask() {
            Task task = new Task(tasks.size());
            tasks.add(task);
            return task;
        }

        Object keep(Function<Task, Future<?>> submission) {
            Task task = newTask();
            futures.put(task, submission.apply(task));
            arriving = task;
            return "accepted";
        }

        void execute() {
            Task task = newTask();
            pool.execute(task);
            arriving = task;
        }

        /** Ours cancels the periodic tasks that it hands back, as they can run nowhere else. */
        List<Runnable> stop() {
            List<Runnable> neverRan = pool.shutdownNow();
            for (Runnable task : neverRan) {
                if (!(pool instanceof SafePool)
                        && task instanceof RunnableScheduledFuture<?> timer
                        && timer.isPeriodic()) {
                    timer.cancel(false);
                }
            }
            return neverRan;
        }

        Optional<Task> pick(int choice) {
            return tasks.isEmpty() ? Optional.empty() : Optional.of(tasks.get(choice % tasks.size()));
        }

        List<Integer> ids(Collection<Runnable> queued) {
            List<Runnable> copy = new ArrayList<>(queued);
            Stream<Integer> ids = copy.stream()
                    .flatMap(entry -> tasks.stream().filter(task -> task.equals(entry) || entry == futures.get(task)))
                    .map(task -> task.id);
            // The JDK's scheduler shows its heap in no particular order.
            return (pool instanceof ScheduledExecutorService ? ids.sorted() : ids).toList();
        }

        boolean isAtRest() {
            if (arriving != null && !arriving.running && !ids(pool.getQueue()).contains(arriving.id)) {
                return false;
            }
            long inTasks = tasks.stream().filter(task -> task.running).count();
            boolean due = pool.getQueue().stream()
                    .anyMatch(task -> !(task instanceof Delayed timer) || timer.getDelay(SECONDS) <= 0);
            return threads.stream()
                            .allMatch(thread -> !thread.isAlive() || (isAsleep(thread) && !thread.isInterrupted()))
                    && tasks.stream().noneMatch(task -> task.running && task.end.getCount() == 0)
                    && pool.getActiveCount() == inTasks
                    && (!due || pool.getPoolSize() == inTasks);
        }

        String state() {
            List<String> fates = tasks.stream()
                    .map(task -> task.runs + (task.running ? "*" : "") + describe(futures.get(task)))
                    .toList();
            return List.of(
                            fates,
                            ids(pool.getQueue()),
                            pool.isShutdown() ? -1 : pool.getPoolSize(), // The JDK's idle workers may linger.
                            pool.getActiveCount(),
                            pool.getLargestPoolSize(),
                            pool.getTaskCount(),
                            pool.getCompletedTaskCount(),
                            pool.getCorePoolSize(),
                            pool.isShutdown(),
                            pool.isTerminating(),
                            pool.isTerminated())
                    .toString();
        }

        private static String describe(Future<?> future) {
            return future == null ? "" : future.isCancelled() ? " cancelled" : future.isDone() ? " done" : " pending";
        }
    }

    private static final class Task implements Runnable {
        final int id;
        final CountDownLatch end = new CountDownLatch(1);
        final AtomicInteger runs = new AtomicInteger();
        volatile boolean running;

        Task(int id) {
            this.id = id;
        }

        @Override
        public void run() {
            runs.incrementAndGet();
            running = true;
            try {
                end.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                running = false;
            }
        }
    }

    private interface Call {
        Object on(Side side) throws Exception;
    }

    private record Step(String name, Call call) {}

    static IntStream seeds() {
        return IntStream.range(0, 30 * EFFORT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void poolAgreesWithTheJdks(int seed) {
        Random random = new Random(seed * 1_000_003L);
        int max = 1 + random.nextInt(4);
        int core = random.nextInt(max + 1);
        int capacity = random.nextInt(4);
        BlockingQueue<Runnable> queue = capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity);
        compare(
                new Side(track(new ThreadPoolExecutor(core, max, 1, HOURS, queue))),
                new Side(build(pool(core, max, capacity).keepAlive(1, HOURS))),
                () -> random.nextInt(5) < 3 ? poolStep(random) : commonStep(random));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void schedulerAgreesWithTheJdks(int seed) {
        Random random = new Random(seed * 1_000_003L);
        int threads = 1 + random.nextInt(3);
        ScheduledThreadPoolExecutor jdk = track(new ScheduledThreadPoolExecutor(threads));
        jdk.setRemoveOnCancelPolicy(true);
        // The JDK's starts a thread for each run of a periodic task as well.
        SafeScheduler ours = build(scheduler(threads, 100));
        List.of(jdk, ours).forEach(scheduler -> scheduler.setKeepAliveTime(1, HOURS));
        Side expected = new Side(jdk);
        Side actual = new Side(ours);
        assertThat(ours.prestartAllCoreThreads()).isEqualTo(jdk.prestartAllCoreThreads());
        compare(expected, actual, () -> random.nextBoolean() ? schedulerStep(random) : commonStep(random));
    }

    private static Step poolStep(Random random) {
        int number = random.nextInt(6) - 1;
        return switch (random.nextInt(10)) {
            // Raising the core size races in the JDK: it starts threads until it sees the queue empty.
            case 0 ->
                action(
                        "setCorePoolSize " + number,
                        side -> side.pool.setCorePoolSize(
                                side.pool.getQueue().isEmpty()
                                        ? number
                                        : Math.min(number, side.pool.getCorePoolSize())));
            // So does lowering the maximum below the pool's size, between its idle workers.
            case 1 ->
                action(
                        "setMaximumPoolSize " + number,
                        side -> side.pool.setMaximumPoolSize(
                                number < 1 ? number : Math.max(number, side.pool.getPoolSize())));
            case 2 -> new Step("prestartCoreThread", side -> side.pool.prestartCoreThread());
            case 3, 4, 5 -> new Step("submit", side -> side.keep(side.pool::submit));
            default -> action("execute", Side::execute);
        };
    }

    private static Step schedulerStep(Random random) {
        long delay = random.nextInt(3) - 1L;
        long period = random.nextInt(4) - 1L;
        Function<Side, ScheduledExecutorService> of = side -> (ScheduledExecutorService) side.pool;
        return switch (random.nextInt(4)) {
            case 0 ->
                new Step(
                        "fixed rate " + delay + " " + period,
                        side -> side.keep(task -> of.apply(side).scheduleAtFixedRate(task, delay, period, HOURS)));
            case 1 ->
                new Step(
                        "fixed delay " + delay + " " + period,
                        side -> side.keep(task -> of.apply(side).scheduleWithFixedDelay(task, delay, period, HOURS)));
            case 2 -> new Step("submit", side -> side.keep(side.pool::submit));
            default ->
                new Step(
                        "schedule " + delay,
                        side -> side.keep(task -> of.apply(side).schedule(task, delay, HOURS)));
        };
    }

    private static Step commonStep(Random random) {
        int choice = random.nextInt(100);
        boolean interrupt = random.nextBoolean();
        int dice = random.nextInt(30);
        if (dice == 0) {
            return action("shutdown", side -> side.pool.shutdown());
        } else if (dice == 1) {
            return new Step("shutdownNow", side -> side.ids(side.stop()));
        } else if (dice < 6) {
            return new Step(
                    "remove " + choice,
                    side -> side.pick(choice)
                            .map(task -> side.pool.remove(
                                    side.futures.get(task) instanceof Runnable future ? future : task)));
        } else if (dice < 13) {
            return new Step("cancel " + choice, side -> {
                Object cancelled = side.pick(choice).map(side.futures::get).map(future -> future.cancel(interrupt));
                if (!(side.pool instanceof SafePool)) {
                    side.pool.purge(); // Ours frees the slot unasked.
                }
                return cancelled;
            });
        }
        return action(
                "end a task",
                side -> side.tasks.stream()
                        .filter(task -> task.running)
                        .findFirst()
                        .ifPresent(task -> task.end.countDown()));
    }

    private static Step action(String name, Consumer<Side> action) {
        return new Step(name, side -> {
            action.accept(side);
            return "done";
        });
    }

    private static void compare(Side jdk, Side ours, Supplier<Step> steps) {
        List<String> history = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Step step = steps.get();
            history.add(step.name());
            jdk.arriving = null;
            ours.arriving = null;
            assertThat(outcome(step.call(), ours)).as("%s", history).isEqualTo(outcome(step.call(), jdk));
            BooleanSupplier agreed =
                    () -> jdk.isAtRest() && ours.isAtRest() && ours.state().equals(jdk.state());
            long end = System.nanoTime() + LONG.toNanos();
            while (!agreed.getAsBoolean() && System.nanoTime() - end < 0) {
                LockSupport.parkNanos(50_000);
            }
            if (System.nanoTime() - end >= 0) {
                throw new AssertionError(history + "\nJDK:  " + jdk.state() + "\nours: " + ours.state());
            }
        }
    }

    private static Object outcome(Call call, Side side) {
        try {
            return call.on(side);
        } catch (PoolFullException e) {
            return RejectedExecutionException.class;
        } catch (Exception e) {
            return e.getClass();
        }
    }

    @Test
    @SuppressWarnings("FutureReturnValueIgnored")
    void badArgumentsGetTheSameExceptions() {
        Callable<Integer> one = () -> 1;
        Callable<Integer> failing = () -> {
            throw new IOException();
        };
        List<Call> calls = List.of(
                action("", side -> side.pool.execute(null)).call(),
                side -> side.pool.submit((Runnable) null),
                side -> side.pool.submit(null, 1),
                side -> side.pool.submit((Callable<?>) null),
                side -> side.pool.invokeAll(null),
                side -> side.pool.invokeAll(List.of()),
                side -> side.pool.invokeAll(Arrays.asList(one, null)),
                side -> side.pool.invokeAll(List.of(one), 1, null),
                side -> side.pool.invokeAny(null),
                side -> side.pool.invokeAny(List.of()),
                side -> side.pool.invokeAny(Arrays.asList(null, one)),
                side -> side.pool.invokeAny(List.of(one), 1, null),
                side -> side.pool.invokeAny(List.of(failing, failing)),
                side -> side.pool.invokeAny(List.of(failing, one), 1, HOURS),
                side -> side.pool.awaitTermination(-1, SECONDS),
                side -> side.pool.awaitTermination(1, null),
                side -> side.pool.remove(null),
                side -> side.pool.getQueue().offer(null),
                side -> side.pool.getKeepAliveTime(null),
                action("", side -> side.pool.setThreadFactory(null)).call(),
                action("", side -> side.pool.setRejectedExecutionHandler(null)).call(),
                action("", side -> side.pool.setCorePoolSize(-1)).call(),
                action("", side -> side.pool.setMaximumPoolSize(0)).call(),
                action("", side -> side.pool.setKeepAliveTime(-1, SECONDS)).call(),
                action("", side -> side.pool.setKeepAliveTime(1, null)).call(),
                action("", side -> side.pool.setKeepAliveTime(0, SECONDS)).call(),
                action("", side -> side.pool.allowCoreThreadTimeOut(true)).call(),
                action("", side -> side.pool.setKeepAliveTime(2, SECONDS)).call(),
                action("", side -> side.pool.allowCoreThreadTimeOut(true)).call(),
                action("", side -> side.pool.setKeepAliveTime(0, SECONDS)).call(),
                side -> side.pool.getKeepAliveTime(MILLISECONDS),
                side -> ((ScheduledExecutorService) side.pool).schedule((Runnable) null, 1, SECONDS),
                side -> ((ScheduledExecutorService) side.pool).schedule(one, 1, null),
                side -> ((ScheduledExecutorService) side.pool).scheduleAtFixedRate(null, 1, 0, SECONDS),
                side -> ((ScheduledExecutorService) side.pool).scheduleWithFixedDelay(NOTHING, 1, 0, null),
                side -> {
                    Thread.currentThread().interrupt();
                    return side.pool.awaitTermination(1, SECONDS);
                },
                action("", side -> side.pool.shutdown()).call(),
                side -> side.pool.submit(one),
                side -> side.pool.invokeAll(List.of(one)),
                side -> side.pool.invokeAny(List.of(one)),
                side -> side.pool.awaitTermination(1, HOURS),
                side -> side.pool.prestartCoreThread());
        Function<ThreadPoolExecutor, List<Object>> outcomes = pool -> {
            Side side = new Side(track(pool));
            return calls.stream().map(call -> outcome(call, side)).toList();
        };
        assertThat(outcomes.apply(pool(2, 2, 20).build()))
                .isEqualTo(outcomes.apply(new ThreadPoolExecutor(2, 2, 1, HOURS, new ArrayBlockingQueue<>(20))));
        assertThat(outcomes.apply(scheduler(2, 20).build()))
                .isEqualTo(outcomes.apply(new ScheduledThreadPoolExecutor(2)));
    }

    @Test
    void everyMethodOfTheRunningJdksPoolIsOverridden() {
        List<Method> inherited = Stream.of(
                        ThreadPoolExecutor.class, AbstractExecutorService.class, ExecutorService.class)
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .toList();
        assertThat(inherited).hasSizeGreaterThan(40).allSatisfy((ThrowingConsumer<Method>)
                method -> assertThat(SafePool.class.getDeclaredMethod(method.getName(), method.getParameterTypes()))
                        .isNotNull());
    }
}
