package dev.safepool.lint.report;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Shows the JDK doing what the rule pages say that it does. Claims that end a JVM are in {@link JvmClaimsTest}. */
@Timeout(30)
class JdkClaimsTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    private final CountDownLatch release = new CountDownLatch(1);
    private final List<ExecutorService> pools = new ArrayList<>();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();
    private final ThreadFactory watched = task -> {
        Thread thread = new Thread(task);
        thread.setUncaughtExceptionHandler((unused, failure) -> uncaught.add(failure));
        workers.add(thread);
        return thread;
    };

    @AfterEach
    void stopEverything() {
        release.countDown();
        pools.forEach(ExecutorService::shutdownNow);
    }

    @Test
    void aCachedPoolStartsAThreadForEveryStalledTask() {
        stall(own(Executors.newCachedThreadPool(watched)), 100);

        assertThat(workers).hasSize(100);
    }

    @Test
    void aSchedulerKeepsToItsCoreSize() {
        stall(own(new ScheduledThreadPoolExecutor(2, watched)), 1_000);

        assertThat(workers).hasSize(2);
    }

    @Test
    void aMaximumBehindAnUnboundedQueueIsNeverReached() {
        ThreadPoolExecutor four = pool(4, 64, new LinkedBlockingQueue<>());
        ThreadPoolExecutor none = pool(0, 64, new LinkedBlockingQueue<>());

        stall(four, 1_000);
        stall(none, 1_000);

        assertThat(four.getLargestPoolSize()).isEqualTo(4);
        assertThat(none.getLargestPoolSize()).isOne();
    }

    @Test
    void contradictoryArgumentsThrow() {
        assertThatIllegalArgumentException().isThrownBy(() -> pool(64, 16, new ArrayBlockingQueue<>(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> pool(0, 0, new ArrayBlockingQueue<>(1)));
        ThreadPoolExecutor zeroKeepAlive = pool(1, 1, new ArrayBlockingQueue<>(1));
        assertThatIllegalArgumentException().isThrownBy(() -> zeroKeepAlive.allowCoreThreadTimeOut(true));
    }

    @Test
    void aPriorityQueueInNaturalOrderCannotQueueASubmittedTask() {
        record Ranked(int rank) implements Runnable, Comparable<Ranked> {
            @Override
            public void run() {}

            @Override
            public int compareTo(Ranked other) {
                return Integer.compare(rank, other.rank);
            }
        }
        ThreadPoolExecutor pool = pool(1, 1, new PriorityBlockingQueue<>());
        stall(pool, 1);

        pool.execute(new Ranked(1));
        assertThatThrownBy(() -> pool.submit(new Ranked(2)).get()).isInstanceOf(ClassCastException.class);
    }

    @Test
    void aSchedulerWithoutCoreThreadsRunsTasksButSpinsWithJava8sKeepAlive() throws Exception {
        ScheduledThreadPoolExecutor scheduler = own(new ScheduledThreadPoolExecutor(0, watched));
        scheduler.setKeepAliveTime(0, NANOSECONDS);
        Future<?> distant = scheduler.schedule(() -> {}, 1, HOURS);
        Thread worker = scheduler.submit(Thread::currentThread).get();

        @SuppressWarnings("deprecation") // Its successor is newer than Java 17.
        long id = worker.getId();
        until(() -> ManagementFactory.getThreadMXBean().getThreadCpuTime(id) > MILLISECONDS.toNanos(100));
        assertThat(distant).isNotDone();
    }

    @Test
    void defaultThreadNamesAreOnlyNumbers() throws Exception {
        Thread worker = own(Executors.newFixedThreadPool(1))
                .submit(Thread::currentThread)
                .get();

        assertThat(worker.getName()).matches("pool-\\d+-thread-1");
    }

    @Test
    void theFutureOfADiscardedTaskNeverCompletes() throws InterruptedException {
        for (RejectedExecutionHandler handler : List.<RejectedExecutionHandler>of(
                new ThreadPoolExecutor.DiscardPolicy(),
                new ThreadPoolExecutor.DiscardOldestPolicy(),
                (task, pool) -> {})) {
            ThreadPoolExecutor pool = pool(1, 1, new ArrayBlockingQueue<>(1));
            pool.setRejectedExecutionHandler(handler);
            CompletableFuture<Void> gate = new CompletableFuture<>();
            pool.execute(gate::join);
            List<Future<?>> futures = List.of(pool.submit(() -> {}), pool.submit(() -> {}));

            gate.complete(null);
            drain(pool);

            assertThat(futures).filteredOn(future -> !future.isDone()).hasSize(1);
        }
    }

    @Test
    void theCollectorDoesNotReclaimAnAbandonedPool() throws Exception {
        WeakReference<ExecutorService> abandoned = usedOnce();

        System.gc();

        assertThat(own(abandoned.get())).isNotNull();
        assertThat(workers).singleElement().matches(Thread::isAlive);
    }

    @Test
    void anIdlePoolDoesNotTerminateWithoutAShutdown() throws Exception {
        ThreadPoolExecutor pool = pool(1, 1, new ArrayBlockingQueue<>(1));
        pool.submit(() -> {}).get();

        assertThat(pool.awaitTermination(50, MILLISECONDS)).isFalse();
    }

    @Test
    void tasksThatWaitForTheirOwnPoolStopIt() throws InterruptedException {
        ThreadPoolExecutor pool = pool(2, 2, new LinkedBlockingQueue<>());
        CyclicBarrier bothRunning = new CyclicBarrier(2);
        List<Future<?>> parents = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            parents.add(pool.submit(() -> {
                bothRunning.await();
                return pool.submit(() -> {}).get();
            }));
        }

        until(() -> pool.getQueue().size() == 2);
        assertThatThrownBy(() -> parents.get(0).get(50, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(pool.getCompletedTaskCount()).isZero();
    }

    @Test
    void aTaskThatAwaitsItsOwnPoolsEndWaitsInVain() throws Exception {
        ExecutorService pool = own(Executors.newFixedThreadPool(2));

        Future<Boolean> terminated = pool.submit(() -> {
            pool.shutdown();
            return pool.awaitTermination(20, MILLISECONDS);
        });

        assertThat(terminated.get()).isFalse();
        drain(pool);
    }

    @Test
    void withoutCoreThreadsOneThreadWorksUntilTheQueueIsFull() {
        ThreadPoolExecutor pool = pool(0, 32, new ArrayBlockingQueue<>(100));

        stall(pool, 100);
        assertThat(pool.getLargestPoolSize()).isOne();
        stall(pool, 2);
        assertThat(pool.getLargestPoolSize()).isGreaterThan(1);
    }

    @Test
    void aShutdownDoesNotWaitSoQueuedTasksMeetWhatIsClosedAfterIt() throws Exception {
        ExecutorService pool = own(Executors.newSingleThreadExecutor());
        Writer out = Writer.nullWriter();
        stall(pool, 1);
        Future<?> queued = pool.submit(() -> out.append("line"));

        pool.shutdown();
        out.close();
        release.countDown();

        assertThatThrownBy(queued::get).hasRootCauseMessage("Stream closed");
    }

    @Test
    void aShutdownInterruptsNoTaskAndALoopCanSwallowTheInterruptOfShutdownNow() throws InterruptedException {
        ExecutorService pool = own(Executors.newSingleThreadExecutor());
        AtomicInteger rounds = new AtomicInteger();
        pool.execute(() -> {
            while (release.getCount() > 0) {
                rounds.incrementAndGet();
                block();
                Thread.interrupted();
            }
        });
        until(() -> rounds.get() == 1);

        pool.shutdown();
        assertThat(pool.awaitTermination(20, MILLISECONDS)).isFalse();
        assertThat(rounds).hasValue(1);
        pool.shutdownNow();
        until(() -> rounds.get() == 2);
        assertThat(pool.isTerminated()).isFalse();
    }

    @Test
    void aFailedTaskGivesNoSignalAndADroppedStageReportsNothing() throws InterruptedException {
        ExecutorService pool = own(Executors.newSingleThreadExecutor(watched));
        CountDownLatch done = new CountDownLatch(1);

        CompletableFuture<Void> stage = CompletableFuture.runAsync(
                () -> {
                    explode();
                    done.countDown();
                },
                pool);
        drain(pool);

        assertThat(done.getCount()).isOne();
        assertThat(stage).isCompletedExceptionally();
        assertThat(uncaught).isEmpty();
    }

    @Test
    void theNextTaskFindsAThreadLocalThatAFailedTaskLeft() throws Exception {
        ExecutorService pool = own(Executors.newSingleThreadExecutor());

        Future<?> failed = pool.submit(() -> {
            TENANT.set("first");
            explode();
            TENANT.remove();
        });

        assertThat(pool.submit(TENANT::get).get()).isEqualTo("first");
        assertThat(failed).isDone();
    }

    @Test
    void submitHidesAFailureThatExecuteReportsExceptOnAScheduler() throws InterruptedException {
        ThreadPoolExecutor pool = pool(1, 1, new ArrayBlockingQueue<>(1));
        ScheduledThreadPoolExecutor scheduler = own(new ScheduledThreadPoolExecutor(1, watched));
        Future<?> hidden = pool.submit(JdkClaimsTest::explode);
        scheduler.execute(JdkClaimsTest::explode);
        drain(pool);
        drain(scheduler);
        assertThat(hidden).isDone();
        assertThat(uncaught).isEmpty();

        pool(1, 1, new ArrayBlockingQueue<>(1)).execute(JdkClaimsTest::explode);
        until(() -> uncaught.size() == 1);
    }

    @Test
    void oneExceptionEndsAPeriodicTaskUnseen() throws Exception {
        ScheduledThreadPoolExecutor scheduler = own(new ScheduledThreadPoolExecutor(1, watched));
        AtomicInteger runs = new AtomicInteger();
        Future<?> periodic = scheduler.scheduleAtFixedRate(
                () -> {
                    runs.incrementAndGet();
                    explode();
                },
                0,
                1,
                NANOSECONDS);

        until(periodic::isDone);
        assertThat(scheduler.submit(runs::get).get()).isOne();
        assertThat(scheduler.getQueue()).isEmpty();
        assertThat(uncaught).isEmpty();
    }

    @Test
    void cancelledTasksStayQueuedUntilThePolicyIsSet() {
        ScheduledThreadPoolExecutor scheduler = own(new ScheduledThreadPoolExecutor(1));

        scheduler.schedule(() -> {}, 1, HOURS).cancel(false);
        assertThat(scheduler.getQueue()).hasSize(1);
        scheduler.setRemoveOnCancelPolicy(true);
        scheduler.schedule(() -> {}, 1, HOURS).cancel(false);
        assertThat(scheduler.getQueue()).hasSize(1);
    }

    @Test
    void eitherOrderOfResizingThrowsInOneDirection() {
        ThreadPoolExecutor pool = pool(4, 4, new ArrayBlockingQueue<>(1));

        assertThatIllegalArgumentException().isThrownBy(() -> pool.setCorePoolSize(8));
        assertThatIllegalArgumentException().isThrownBy(() -> pool.setMaximumPoolSize(2));
    }

    @Test
    void aFullQueueOnlyReturnsFalse() {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1, false, List.of("kept"));

        assertThat(queue.offer("lost")).isFalse();
        assertThat(queue).containsExactly("kept");
    }

    @Test
    void aFewBlockedTasksHoldUpAllOfTheCommonPool() throws InterruptedException {
        CountDownLatch blocked = new CountDownLatch(ForkJoinPool.getCommonPoolParallelism());
        for (int i = 0; i < ForkJoinPool.getCommonPoolParallelism(); i++) {
            ForkJoinPool.commonPool().execute(() -> {
                blocked.countDown();
                block();
            });
        }
        blocked.await();
        CountDownLatch unrelated = new CountDownLatch(1);
        ForkJoinPool.commonPool().execute(unrelated::countDown);

        assertThat(unrelated.await(50, MILLISECONDS)).isFalse();
        release.countDown();
        unrelated.await();
    }

    @Test
    void aTimerTaskDelaysTheOthersAndItsFailureEndsThem() throws Exception {
        Timer timer = new Timer(true);
        CompletableFuture<Thread> running = new CompletableFuture<>();
        CountDownLatch other = new CountDownLatch(1);
        timer.schedule(
                timerTask(() -> {
                    Thread.currentThread().setUncaughtExceptionHandler((unused, failure) -> {});
                    running.complete(Thread.currentThread());
                    block();
                    explode();
                }),
                0);
        Thread thread = running.get();
        timer.schedule(timerTask(other::countDown), 0);

        assertThat(other.await(50, MILLISECONDS)).isFalse();
        release.countDown();
        thread.join();
        assertThat(other.getCount()).isOne();
        assertThatIllegalStateException().isThrownBy(() -> timer.schedule(timerTask(() -> {}), 0));
    }

    private WeakReference<ExecutorService> usedOnce() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1, watched);
        pool.submit(() -> {}).get();
        return new WeakReference<>(pool);
    }

    private ThreadPoolExecutor pool(int core, int max, BlockingQueue<Runnable> queue) {
        return own(new ThreadPoolExecutor(core, max, 0, SECONDS, queue, watched));
    }

    private <T extends ExecutorService> T own(T pool) {
        pools.add(pool);
        return pool;
    }

    private void stall(ExecutorService pool, int tasks) {
        for (int i = 0; i < tasks; i++) {
            pool.execute(this::block);
        }
    }

    private void block() {
        try {
            release.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void drain(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        assertThat(pool.awaitTermination(20, SECONDS)).isTrue();
    }

    private static void explode() {
        throw new IllegalStateException("planted");
    }

    private static void until(BooleanSupplier condition) throws InterruptedException {
        while (!condition.getAsBoolean()) {
            Thread.sleep(1);
        }
    }

    private static TimerTask timerTask(Runnable body) {
        return new TimerTask() {
            @Override
            public void run() {
                body.run();
            }
        };
    }
}
