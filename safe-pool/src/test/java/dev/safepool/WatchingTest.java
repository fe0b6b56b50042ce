package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Stalls, backlogs and recent figures. Most tests take the watchdog's place, with a clock of their own. */
class WatchingTest extends PoolTestBase {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final PoolListener listener = new PoolListener() {
        @Override
        public void stalled(PoolStats stats, String report) {
            heard.add(report);
        }

        @Override
        public void backlogged(PoolStats stats, String report) {
            heard.add(report);
        }
    };

    private long now = System.nanoTime();

    private PoolMonitor monitor;

    /** The watchdog may be in the midst of a last look, so the test has a monitor of its own. */
    private <P extends SafePool> P unwatched(P pool) {
        pool.engine.monitor.stop();
        monitor = new PoolMonitor(pool.engine, SECONDS.toNanos(60));
        return pool;
    }

    private void pass(int seconds) {
        for (int i = 0; i < seconds; i++) {
            now += SECONDS.toNanos(1);
            monitor.look(now);
            if (!monitor.courier.isIdle()) {
                eventually(monitor.courier::isIdle);
            }
        }
    }

    @Test
    void watchdogReportsAStallWithEqualStacksGrouped() {
        SafePool pool = build(pool(3, 3, 10).listener(listener).stallAfter(SOON));
        occupy(pool, 2);
        Semaphore never = new Semaphore(0);
        Future<?> other = pool.submit(() -> never.tryAcquire(1, HOURS));
        eventually(() ->
                pool.engine.workers.allThreads().stream().allMatch(PoolTestBase::isAsleep) && never.hasQueuedThreads());
        pool.execute(NOTHING);
        eventually(() -> !heard.isEmpty());
        assertThat(messages()).isEqualTo(heard);
        assertThat(heard.get(0))
                .contains("Pool \"test\" is stalled", "queued 1/10")
                .containsSubsequence("2 workers (test-1, test-2)", "awaitGate", "1 worker (test-3)", "tryAcquire")
                .containsOnlyOnce("PoolTestBase.awaitGate");
        assertThat(other).isNotDone();
    }

    @Test
    void stacksAreEqualWhetherOrNotTheirTasksAreTimed() {
        SafePool pool = build(pool(2, 2, 10));
        Semaphore never = new Semaphore(0);
        Runnable task = never::acquireUninterruptibly;
        pool.engine.execute(task);
        pool.engine.execute(new Envelope(task, task, 1, null, pool.engine.log));
        eventually(() -> never.getQueueLength() == 2
                && pool.engine.workers.allThreads().stream().allMatch(PoolTestBase::isAsleep));
        String stacks = Reports.stacks(pool.engine.workers.allThreads());
        never.release(2);
        assertThat(stacks).contains("2 workers");
    }

    @Test
    void eachStallIsReportedOnce() {
        SafePool pool = unwatched(build(pool(1, 1, 10).listener(listener)));
        Semaphore steps = new Semaphore(0);
        pool.execute(steps::acquireUninterruptibly);
        pass(300); // A long task alone is no stall.
        pool.execute(this::awaitGate);
        pool.execute(NOTHING);
        pass(60);
        assertThat(heard).isEmpty();
        pass(300);
        assertThat(heard).hasSize(1);
        steps.release();
        eventually(() -> pool.getCompletedTaskCount() == 1);
        pass(61);
        assertThat(heard).hasSize(2);
    }

    @Test
    void stallShowsFromItsReportUntilATaskFinishes() {
        SafePool pool = unwatched(build(pool(1, 1, 10)));
        Semaphore steps = new Semaphore(0);
        pool.execute(steps::acquireUninterruptibly);
        pool.execute(this::awaitGate);
        pool.execute(NOTHING);
        pass(60);
        assertThat(monitor.stats()).returns(false, PoolStats::isStalled).returns(0L, PoolStats::stalls);
        assertThat(monitor.stats().lastStall()).isEmpty();
        pass(1);
        assertThat(monitor.stats()).returns(true, PoolStats::isStalled).returns(1L, PoolStats::stalls);
        steps.release();
        eventually(() -> pool.getCompletedTaskCount() == 1);
        assertThat(monitor.stats()).returns(false, PoolStats::isStalled).returns(1L, PoolStats::stalls);
        PoolStats.Stall stall = monitor.stats().lastStall().orElseThrow();
        assertThat(messages()).containsExactly(stall.report());
        assertThat(Duration.between(stall.began(), Instant.now()).toSeconds()).isBetween(59L, 120L);
    }

    @Test
    void stallEndsWhenNoTaskWaitsAndTheNextIsANewOne() {
        SafePool pool = unwatched(busy(pool(1, 1, 10)));
        Future<?> waiting = pool.submit(NOTHING);
        pass(61);
        waiting.cancel(false);
        assertThat(monitor.stats().isStalled()).isFalse();
        pool.execute(NOTHING);
        pass(60);
        assertThat(monitor.stats().isStalled()).isFalse();
        pass(1);
        assertThat(monitor.stats()).returns(true, PoolStats::isStalled).returns(2L, PoolStats::stalls);
    }

    @Test
    void timersStallOnlyOnceTheyAreDue() {
        SafeScheduler scheduler = unwatched(build(scheduler(1, 10).listener(listener)));
        occupy(scheduler, 1);
        Future<?> distant = scheduler.schedule(NOTHING, 1, HOURS);
        pass(100);
        assertThat(heard).isEmpty();
        scheduler.execute(NOTHING);
        pass(100);
        assertThat(heard).hasSize(1);
        assertThat(distant).isNotDone();
    }

    @Test
    void onlyTimersThatAreDueMakeABacklog() {
        SafeScheduler scheduler = unwatched(build(scheduler(1, 10).listener(listener)));
        occupy(scheduler, 1);
        List<? extends Future<?>> distant = IntStream.range(0, 9)
                .mapToObj(i -> scheduler.schedule(NOTHING, 1, HOURS))
                .toList();
        scheduler.execute(new Probe());
        pass(30);
        assertThat(heard).isEmpty();
        distant.stream().skip(1).forEach(timer -> timer.cancel(false));
        IntStream.range(0, 8).forEach(i -> scheduler.execute(new Probe()));
        pass(11);
        assertThat(heard).singleElement().asString().endsWith("9 x " + Probe.class.getName());
    }

    @Test
    void timeInWhichTheProcessStoodStillDoesNotCount() {
        SafePool pool = unwatched(busy(pool(1, 1, 1).listener(listener)));
        pool.execute(NOTHING);
        pass(3);
        now += HOURS.toNanos(1);
        pass(3);
        assertThat(heard).isEmpty();
        pass(60);
        assertThat(heard).hasSize(2);
        assertThat(heard.get(1)).contains("none has finished for 60 s");
    }

    @Test
    void listenerThatBlocksHoldsUpOnlyItsOwnReports() {
        Semaphore mayReturn = new Semaphore(0);
        List<Long> numbers = new CopyOnWriteArrayList<>();
        SafePool deaf = unwatched(busy(pool(1, 1, 10).listener(new PoolListener() {
            @Override
            public void stalled(PoolStats stats, String report) {
                mayReturn.acquireUninterruptibly();
                numbers.add(stats.stalls());
            }
        })));
        try {
            for (int stalls = 1; stalls <= 20; stalls++) {
                Future<?> waiting = deaf.submit(NOTHING);
                IntStream.range(0, 61).forEach(i -> monitor.look(now += SECONDS.toNanos(1)));
                eventually(mayReturn::hasQueuedThreads);
                waiting.cancel(false);
                monitor.look(now);
            }
            assertThat(messages())
                    .filteredOn(text -> text.contains("is stalled"))
                    .hasSize(20);
            assertThat(messages()).anyMatch(text -> text.contains("misses one"));

            busy(pool(1, 1, 10).listener(listener).stallAfter(SOON)).execute(NOTHING);
            eventually(() -> heard.size() == 1);
        } finally {
            mayReturn.release(20);
        }
        eventually(monitor.courier::isIdle);
        assertThat(numbers).hasSize(17).isSorted().startsWith(1L, 5L).endsWith(20L);
    }

    @Test
    void recentFiguresAgeWithoutLooks() {
        History history = new History(0);
        Reading oneDone = new Reading(1, 0, 0, 0, 0, 0, 0, 0);
        history.recordRunTime(5, 1, 5);
        history.advance(oneDone, Activity.NONE, SECONDS.toNanos(1));
        assertThat(history.upTo(oneDone, SECONDS.toNanos(40)).runTime().count()).isOne();
        assertThat(history.upTo(oneDone, SECONDS.toNanos(70)).runTime().count()).isZero();

        history.recordRunTime(7, 1, HOURS.toNanos(5));
        RecentStats recent = history.upTo(oneDone, HOURS.toNanos(5));
        assertThat(recent.window()).isBetween(Duration.ofSeconds(50), Duration.ofSeconds(60));
        assertThat(recent.runTime().max()).hasNanos(7);
        assertThat(recent.completedPerSecond()).isZero();
    }

    @Test
    void blockedSubmittersOfAHandOffAreWaitingTasks() {
        SafePool pool = unwatched(busy(pool(1, 1, 0).listener(listener).whenFull(Overload.block(LONG))));
        blockedIn(() -> pool.submit(NOTHING));
        eventually(() -> pool.engine.blocked.get() == 1);
        pass(100);
        assertThat(heard).singleElement().asString().contains("1 submitter waiting for room");
    }

    @Test
    void backlogNamesTheCommonestTasksOnceForEachEpisode() {
        SafePool pool = unwatched(busy(pool(1, 1, 10).listener(listener)));
        IntStream.range(0, 6).forEach(i -> pool.execute(new Probe()));
        Future<?> submitted = pool.submit(new Probe());
        pool.execute(NOTHING);
        pass(12); // Exactly 80%.
        pool.execute(NOTHING);
        pass(10);
        assertThat(heard).isEmpty();
        pass(15);
        assertThat(messages()).isEqualTo(heard);
        assertThat(heard)
                .singleElement()
                .asString()
                .containsSubsequence(
                        "\"test\" has a backlog",
                        "7 x " + Probe.class.getName(),
                        "2 x a lambda in dev.safepool.PoolTestBase");
        submitted.cancel(false);
        pass(1);
        pool.execute(NOTHING);
        pass(11);
        assertThat(heard).hasSize(2);
    }

    @Test
    void timesAreMeasuredWithNoSetUp() throws Exception {
        SafePool usersQueue = build(SafePool.builder("test").threads(1).queue(new ArrayBlockingQueue<>(10)));
        for (SafePool pool : List.of(build(pool(1, 1, 10)), build(scheduler(1, 10)), usersQueue)) {
            Semaphore mayEnd = new Semaphore(0);
            pool.execute(mayEnd::acquireUninterruptibly);
            eventually(mayEnd::hasQueuedThreads);
            Future<?> queued = pool.submit(NOTHING);
            long start = System.nanoTime();
            eventually(() -> System.nanoTime() - start > MILLISECONDS.toNanos(20));
            mayEnd.release();
            result(queued);
            pool.close();
            RecentStats recent = pool.stats().recent();
            assertThat(recent.runTime().count()).isEqualTo(2);
            assertThat(recent.runTime().max()).isGreaterThan(Duration.ofMillis(20));
            assertThat(recent.queueWait().p99()).isGreaterThan(Duration.ofMillis(18));
        }
    }

    @Test
    void sampleOfABurstStandsForAllItsTasks() {
        SafePool pool = build(pool(1, 1, 100_000));
        IntStream.range(0, 100_000).forEach(i -> pool.execute(NOTHING));
        pool.close();
        assertThat(pool.stats().recent().queueWait().count()).isCloseTo(100_000, withinPercentage(35));
        assertThat(pool.stats().totalQueueWait().count())
                .isEqualTo(pool.stats().recent().queueWait().count());
        assertThat(pool.stats().totalQueueWait().mean().toNanos())
                .isCloseTo(pool.stats().recent().queueWait().mean().toNanos(), withinPercentage(7));
        assertThat(pool.stats().queueWait()).isEmpty();
    }

    @Test
    void percentilesAreWithinABucket() {
        Histogram histogram = new Histogram();
        IntStream.rangeClosed(1, 1_000).forEach(millis -> histogram.record(MILLISECONDS.toNanos(millis), 3));
        RecentStats.Percentiles times = Histogram.summarize(List.of(histogram));
        assertThat(times.count()).isEqualTo(3_000);
        assertThat(times.mean().toMillis()).isCloseTo(500, withinPercentage(2));
        assertThat(times.p50().toMillis()).isCloseTo(500, withinPercentage(7));
        assertThat(times.p90().toMillis()).isCloseTo(900, withinPercentage(7));
        assertThat(times.p99().toMillis()).isCloseTo(990, withinPercentage(7));
        histogram.record(-1, 1);
        histogram.record(Long.MAX_VALUE, 1);
        assertThat(Histogram.summarize(List.of(histogram)).max().toNanos()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void recentFiguresForgetWhatIsOlderThanAMinute() {
        SafePool pool = unwatched(build(pool(1, 1, 100)));
        IntStream.range(0, 100).forEach(i -> pool.execute(NOTHING));
        eventually(() -> pool.getCompletedTaskCount() == 100);
        pass(50);
        RecentStats recent = pool.engine.timings.history.upTo(monitor.read(pool.stats()), now);
        assertThat(recent.completedPerSecond() * recent.window().toMillis() / 1e3)
                .isCloseTo(100, withinPercentage(1));
        assertThat(recent.runTime().count()).isEqualTo(100);
        for (int i = 0; i < 3; i++) {
            pass(23);
            recent = pool.engine.timings.history.upTo(monitor.read(pool.stats()), now);
            assertThat(recent.window()).isBetween(Duration.ofSeconds(50), Duration.ofSeconds(61));
            assertThat(recent.completedPerSecond()).isZero();
            assertThat(recent.runTime().count()).isZero();
        }
    }
}
