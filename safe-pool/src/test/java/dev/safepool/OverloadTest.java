package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Contract 4, overload is loud, and contract 5: no waiter hangs on a dropped task. */
class OverloadTest extends PoolTestBase {
    private final List<Runnable> dropped = new CopyOnWriteArrayList<>();

    private SafePool full(RejectedExecutionHandler policy) {
        SafePool pool = busy(pool(1, 1, 1).whenFull(policy));
        pool.execute(NOTHING);
        return pool;
    }

    static Stream<RejectedExecutionHandler> ours() {
        return Stream.of(
                Overload.reject(),
                Overload.callerRuns(),
                Overload.block(LONG),
                Overload.discard(task -> {}),
                Overload.discardOldest(task -> {}));
    }

    static Stream<RejectedExecutionHandler> discarding() {
        return Stream.of(Overload.discard(task -> {}), new ThreadPoolExecutor.DiscardPolicy());
    }

    static Stream<RejectedExecutionHandler> evicting() {
        return Stream.of(Overload.discardOldest(task -> {}), new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    static Stream<RejectedExecutionHandler> silentAfterShutdown() {
        return Stream.of(
                new ThreadPoolExecutor.CallerRunsPolicy(),
                new ThreadPoolExecutor.DiscardPolicy(),
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    static Stream<BlockingQueue<Runnable>> queues() {
        return Stream.of(
                BoundedQueues.fifo(1),
                BoundedQueues.lifo(1),
                BoundedQueues.handOff(),
                new ArrayBlockingQueue<>(1),
                new SynchronousQueue<>());
    }

    @Test
    void rejectNamesThePoolAndItsStateAndLogsOnce() {
        SafePool pool = full(Overload.reject());
        for (int i = 0; i < 100; i++) {
            assertThatThrownBy(() -> pool.execute(NOTHING))
                    .isInstanceOf(PoolFullException.class)
                    .hasMessageContainingAll("\"test\" is full", "running", "threads 1/1", "queued 1/1");
        }
        assertThat(logged).hasSizeBetween(1, 5);
        assertThat(logged.get(0).getMessage()).contains("\"test\" is full");
        assertThat(pool.stats().rejected()).isEqualTo(100);
    }

    @Test
    void callerRunsRunsInTheSubmitter() throws Exception {
        assertThat(result(full(Overload.callerRuns()).submit(Thread::currentThread)))
                .isSameAs(Thread.currentThread());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void blockWaitsForRoom(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = fullAndBlocking(queue);
        Blocked<String> submitter = blockedIn(() -> result(pool.submit(() -> "ran")));
        gate.countDown();
        assertThat(result(submitter.outcome())).isEqualTo("ran");
        assertThat(pool.stats().rejected()).isZero();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void shutdownWakesABlockedSubmitter(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = fullAndBlocking(queue);
        Probe task = new Probe();
        Blocked<?> submitter = blockedIn(() -> pool.submit(task));
        pool.shutdown();
        assertThatThrownBy(() -> result(submitter.outcome()))
                .cause()
                .isExactlyInstanceOf(RejectedExecutionException.class);
        finish(pool);
        assertThat(task.hasRun()).isFalse();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void higherMaximumWakesABlockedSubmitter(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = fullAndBlocking(queue);
        Blocked<String> submitter = blockedIn(() -> result(pool.submit(() -> "ran")));
        pool.resize(1, 2);
        assertThat(result(submitter.outcome())).isEqualTo("ran");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void workerThatDecidesNotToRetireStrandsNoBlockedSubmitter(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = fullAndBlocking(queue);
        Blocked<String> submitter = blockedIn(() -> result(pool.submit(() -> "ran")));
        Workers workers = pool.engine.workers;
        assertThat(workers.remove(workers.all().iterator().next(), () -> false)).isFalse();
        gate.countDown();
        assertThat(result(submitter.outcome())).isEqualTo("ran");
    }

    private SafePool fullAndBlocking(BlockingQueue<Runnable> queue) {
        SafePool pool =
                busy(SafePool.builder("test").threads(1).queue(queue).whenFull(Overload.block(LONG.multipliedBy(10))));
        if (queue.remainingCapacity() > 0) {
            pool.execute(NOTHING);
        }
        return pool;
    }

    @Test
    void blockGivesUpAfterItsTime() {
        SafePool pool = full(Overload.block(Duration.ofMillis(30)));
        long start = System.nanoTime();
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(PoolFullException.class)
                .hasMessageContaining("after 30 ms");
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(MILLISECONDS.toNanos(30));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("queues")
    void timedInvocationsKeepTheirTimeOutUnderBlock(BlockingQueue<Runnable> queue) throws Exception {
        SafePool pool = fullAndBlocking(queue);
        List<Callable<Integer>> tasks = List.of(() -> 1, () -> 2);
        RejectedExecutionHandler block = pool.getRejectedExecutionHandler();
        for (RejectedExecutionHandler handler :
                List.of(block, (task, executor) -> block.rejectedExecution(task, pool))) {
            pool.setRejectedExecutionHandler(handler);
            assertThat(pool.invokeAll(tasks, 10, MILLISECONDS)).hasSize(2).allMatch(Future::isCancelled);
            assertThatThrownBy(() -> pool.invokeAny(tasks, 10, MILLISECONDS)).isInstanceOf(TimeoutException.class);
            assertThatThrownBy(() -> pool.invokeAny(tasks.subList(0, 1), 10, MILLISECONDS))
                    .isInstanceOf(TimeoutException.class);
        }
    }

    @Test
    void blockThatEndsSoonerThanATimedInvocationStillRefuses() {
        SafePool pool = full(Overload.block(Duration.ofMillis(10)));
        assertThatThrownBy(() -> pool.invokeAll(List.of(() -> 1), 1, HOURS)).isInstanceOf(PoolFullException.class);
    }

    @Test
    void interruptEndsABlockAndStaysSet() throws Exception {
        SafePool pool = full(Overload.block(LONG));
        Blocked<Boolean> submitter = blockedIn(() -> {
            assertThatThrownBy(() -> pool.execute(NOTHING))
                    .isInstanceOf(RejectedExecutionException.class)
                    .hasCauseInstanceOf(InterruptedException.class);
            return Thread.interrupted();
        });
        submitter.thread().interrupt();
        assertThat(result(submitter.outcome())).isTrue();
    }

    @ParameterizedTest
    @MethodSource("ours")
    void afterShutdownAllOfOursThrow(RejectedExecutionHandler policy) {
        SafePool safe = build(pool(1, 1, 1).whenFull(policy));
        for (ThreadPoolExecutor pool : List.of(safe, jdkPool(policy))) {
            pool.shutdown();
            assertThatThrownBy(() -> pool.execute(NOTHING))
                    .isExactlyInstanceOf(RejectedExecutionException.class)
                    .hasMessageContaining("shut down");
        }
    }

    @Test
    void onDropSeesWhatWasDropped() {
        SafePool newest = full(Overload.discard(dropped::add));
        SafePool oldest = full(Overload.discardOldest(dropped::add));
        Probe task = new Probe();
        newest.execute(task);
        oldest.execute(task);
        assertThat(dropped).containsExactly(task, NOTHING);
        assertThat(oldest.getQueue()).containsExactly(task);
        assertThat(newest.stats()).returns(1L, PoolStats::dropped).returns(0L, PoolStats::rejected);
    }

    @Test
    void discardOldestGoesByAgeAndNotByOrderOfLeaving() {
        SafePool pool = busy(SafePool.builder("test")
                .threads(1)
                .queue(BoundedQueues.lifo(2))
                .whenFull(Overload.discardOldest(dropped::add)));
        List<Probe> tasks = List.of(new Probe(), new Probe(), new Probe());
        tasks.forEach(pool::execute);
        assertThat(dropped).containsExactly(tasks.get(0));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("discarding")
    void droppedNewcomerIsCancelled(RejectedExecutionHandler policy) throws Exception {
        SafePool pool = full(policy);
        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThat(pool.invokeAll(List.of(() -> 1))).allMatch(Future::isCancelled);
        assertThatThrownBy(() -> pool.invokeAny(List.of(() -> 1, () -> 2))).isInstanceOf(ExecutionException.class);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("evicting")
    void evictedFutureIsCancelledAndItsWaiterWakes(RejectedExecutionHandler policy) throws Exception {
        SafePool pool = busy(pool(1, 1, 1).whenFull(policy));
        Future<?> victim = pool.submit(NOTHING);
        Blocked<?> waiter = blockedIn(victim::get);
        Future<String> newcomer = pool.submit(() -> "ran");
        assertThatThrownBy(() -> result(waiter.outcome())).hasCauseInstanceOf(CancellationException.class);
        gate.countDown();
        assertThat(result(newcomer)).isEqualTo("ran");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("evicting")
    void evictingFromAHandOffDropsTheNewcomer(RejectedExecutionHandler policy) {
        assertThat(busy(pool(1, 1, 0).whenFull(policy)).submit(NOTHING)).isCancelled();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("silentAfterShutdown")
    void jdkHandlerStrandsNobodyAfterShutdown(RejectedExecutionHandler policy) {
        SafePool pool = build(pool(1, 1, 1).whenFull(policy));
        pool.shutdown();
        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThatThrownBy(() -> CompletableFuture.runAsync(NOTHING, pool))
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(pool.getRejectedExecutionHandler()).isSameAs(policy);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("discarding")
    void otherFutureIsNeverDropped(RejectedExecutionHandler policy) {
        SafeScheduler scheduler = build(scheduler(1, 1).whenFull(policy));
        assertThat((Future<?>) scheduler.schedule(NOTHING, 1, HOURS)).isNotDone();
        for (SafePool pool : List.of(full(policy), scheduler)) {
            assertThatThrownBy(() -> CompletableFuture.runAsync(NOTHING, pool)).isInstanceOf(PoolFullException.class);
            assertThatThrownBy(() -> new ExecutorCompletionService<Integer>(pool).submit(() -> 1))
                    .isInstanceOf(PoolFullException.class);
            assertThatThrownBy(() -> pool.execute(new FutureTask<>(() -> 1))).isInstanceOf(PoolFullException.class);
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("evicting")
    void otherFutureIsNeverEvicted(RejectedExecutionHandler policy) throws Exception {
        SafePool pool = busy(pool(1, 1, 1).whenFull(policy).decorate(task -> task));
        Future<String> queued = CompletableFuture.supplyAsync(() -> "ran", pool);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(PoolFullException.class);
        gate.countDown();
        assertThat(result(queued)).isEqualTo("ran");
    }

    @Test
    void otherHandlerOwnsItsTask() throws Exception {
        SafePool pool = full((task, executor) -> dropped.add(task));
        Future<String> future = pool.submit(() -> "ran");
        assertThat(future).isNotDone();
        dropped.get(0).run();
        assertThat(result(future)).isEqualTo("ran");
    }

    @Test
    void handlerMayDelegateToAPolicy() {
        Overload discard = Overload.discard(dropped::add);
        SafePool pool = full((task, executor) -> discard.rejectedExecution(task, executor));
        assertThat(pool.submit(NOTHING)).isCancelled();
        assertThat(dropped).hasSize(1);
    }

    @Test
    void policiesServeAJdkPool() throws Exception {
        ThreadPoolExecutor pool = jdkPool(Overload.reject());
        occupy(pool, 1);
        pool.execute(NOTHING);
        assertThatThrownBy(() -> pool.execute(NOTHING)).isInstanceOf(PoolFullException.class);

        pool.setRejectedExecutionHandler(Overload.callerRuns());
        assertThat(result(pool.submit(Thread::currentThread))).isSameAs(Thread.currentThread());

        pool.setRejectedExecutionHandler(Overload.discard(dropped::add));
        assertThatThrownBy(() -> pool.submit(NOTHING)).isInstanceOf(PoolFullException.class);

        pool.setRejectedExecutionHandler(Overload.discardOldest(dropped::add));
        pool.execute(new Probe());
        assertThat(dropped).containsExactly(NOTHING);

        pool.setRejectedExecutionHandler(Overload.block(LONG));
        Blocked<String> submitter = blockedIn(() -> result(pool.submit(() -> "ran")));
        gate.countDown();
        assertThat(result(submitter.outcome())).isEqualTo("ran");
    }

    private ThreadPoolExecutor jdkPool(RejectedExecutionHandler policy) {
        return track(new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1), policy));
    }
}
