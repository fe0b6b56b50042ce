package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.Activity.Doing;
import dev.safepool.SimulatedPool.Source;
import dev.safepool.SimulatedPool.Task;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Following the advice does no harm: in virtual time for whole loads, and on real pools for what they report. */
class AdviceTest extends PoolTestBase {
    private static final int SEEDS = 3 * EFFORT;
    private static final int ROUNDS = 6;

    /** @param mostThreads more than these would be waste */
    record Case(String name, Source source, int mostThreads) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Function<Random, Task> waits(double meanMillis) {
        return random -> new Task(0, -meanMillis * Math.log(1 - random.nextDouble()));
    }

    private static Function<Random, Task> computes(double millis) {
        return random -> new Task(millis * (0.5 + random.nextDouble()), 0);
    }

    private static Source steady(double perSecond, Function<Random, Task> task) {
        return (millis, random) -> random.nextDouble() < perSecond * SimulatedPool.STEP_MILLIS / 1_000
                ? List.of(task.apply(random))
                : List.of();
    }

    private static Source bursts(int size, int everySeconds, Function<Random, Task> task) {
        return (millis, random) -> millis % (everySeconds * 1_000) == 2_000
                ? Stream.generate(() -> task.apply(random)).limit(size).toList()
                : List.of();
    }

    private static Source both(Source one, Source other) {
        return (millis, random) -> Stream.concat(one.at(millis, random).stream(), other.at(millis, random).stream())
                .toList();
    }

    private static Source from(int second, Source source) {
        return (millis, random) -> millis < second * 1_000 ? List.of() : source.at(millis, random);
    }

    static Stream<Case> loads() {
        return Stream.of(
                new Case("steady", steady(100, waits(100)), 24),
                new Case("steady and slow", steady(4, waits(3_000)), 40),
                new Case("rare bursts", bursts(40, 30, waits(50)), 2),
                new Case("large bursts", bursts(500, 7, waits(200)), 48),
                new Case("bursts on a steady load", both(steady(20, waits(100)), bursts(200, 20, waits(100))), 12),
                new Case("begun of late", from(45, steady(100, waits(100))), 24),
                new Case("computing", steady(30, computes(50)), SimulatedPool.CORES),
                new Case("computing in bursts", bursts(100, 15, computes(100)), SimulatedPool.CORES),
                new Case("partly computing", steady(50, random -> new Task(20, 180)), 24),
                new Case("beside tasks that never end", both(bursts(1, 600, waits(1e12)), steady(20, waits(50))), 10));
    }

    @ParameterizedTest
    @MethodSource("loads")
    void poolSizedByItTakesTheLoadAndTheAdviceSettles(Case load) {
        for (int seed = 0; seed < SEEDS; seed++) {
            SimulatedPool pool = new SimulatedPool(seed % 2 == 0 ? 2 : 64, 4).run(load.source, 58, seed);
            List<String> sizes = new ArrayList<>();
            SizingAdvice advice = pool.advice();
            for (int round = 0; round < ROUNDS; round++) {
                advice = pool.advice();
                sizes.add(advice.threads() + "/" + advice.queueCapacity());
                pool = new SimulatedPool(advice.threads(), advice.queueCapacity()).run(load.source, 58, seed);
                assertThat(pool.refused()).as("seed %d: %s", seed, advice).isZero();
            }
            assertThat(sizes.subList(3, ROUNDS)).as("seed %d: %s", seed, sizes).containsOnly(sizes.get(3));
            assertThat(advice.threads()).as("seed %d: %s", seed, advice).isLessThanOrEqualTo(load.mostThreads);

            SimulatedPool later = new SimulatedPool(advice.threads(), advice.queueCapacity());
            assertThat(later.run(load.source, 120, ~seed).refused())
                    .as("other tasks of that load, seed %d: %s", seed, advice)
                    .isZero();
        }
    }

    @Test
    void computingBeyondTheCoresNeverGetsMoreThreads() {
        Source tooMuch = steady(100, computes(50));
        for (int threads : new int[] {1, 2, 15}) {
            for (int seconds : new int[] {1, 3, 58}) {
                SizingAdvice advice =
                        new SimulatedPool(threads, 10).run(tooMuch, seconds, 1).advice();
                assertThat(advice.threads()).isLessThanOrEqualTo(Math.max(threads, SimulatedPool.CORES));
                assertThat(new SimulatedPool(advice.threads(), advice.queueCapacity())
                                .run(tooMuch, seconds, 1)
                                .refused())
                        .isZero();
            }
        }
        assertThat(new SimulatedPool(15, 10).run(tooMuch, 58, 1).advice())
                .returns(SimulatedPool.CORES, SizingAdvice::threads)
                .asString()
                .contains("only compute", "any queue will fill");
    }

    @Test
    void handOffGetsThreadsForItsBursts() {
        Source source = bursts(40, 20, waits(3_000));
        SizingAdvice advice = new SimulatedPool(8, 0).run(source, 58, 1).advice();
        SimulatedPool resized = new SimulatedPool(advice.threads(), 0).run(source, 58, 1);
        assertThat(resized.refused()).isZero();
        assertThat(resized.advice().threads()).isEqualTo(advice.threads());
    }

    @Test
    void stallKeepsTheSizesEvenBeforeItIsReported() {
        Source hanging = (millis, random) ->
                steady(50, waits(millis < 20_000 ? 5 : 1e12)).at(millis, random);
        for (int seconds : new int[] {24, 40, 100}) {
            assertThat(new SimulatedPool(16, 100).run(hanging, seconds, 1).advice())
                    .returns(16, SizingAdvice::threads)
                    .returns(100, SizingAdvice::queueCapacity);
        }
    }

    @Test
    void realPoolKeepsItsSizesWhileItsThreadsAreStuck() throws Exception {
        SafePool pool = build(pool(16, 16, 100).stallAfter(SOON));
        assertThat(pool.stats().advice().toString()).contains("threads 16, queue capacity 100", "nothing to size by");
        for (int i = 0; i < 50; i++) {
            result(pool.submit(NOTHING));
        }
        occupy(pool, 16);
        assertThat(pool.stats().advice().threads()).isGreaterThanOrEqualTo(16);
        IntStream.range(0, 94).forEach(i -> pool.execute(NOTHING));
        eventually(() -> pool.stats().isStalled());
        assertThat(pool.stats().advice().toString())
                .contains("threads 16, queue capacity 100", "is stalled", "no size will help");
    }

    @Test
    void realPoolMakesRoomForWhatItRefused() throws Exception {
        SafePool pool = busy(pool(1, 1, 4).whenFull(Overload.discard(task -> {})));
        IntStream.range(1, 40).forEach(i -> pool.execute(NOTHING));
        finish(pool);
        assertThat(pool.stats().advice().queueCapacity()).isGreaterThanOrEqualTo(40);
    }

    @Test
    void schedulerMakesRoomForTimersThatAreNotDue() throws Exception {
        SafeScheduler scheduler = build(scheduler(1, 50).whenFull(Overload.discard(task -> {})));
        result(scheduler.submit(NOTHING));
        eventually(() -> scheduler.getCompletedTaskCount() == 1);
        for (int i = 0; i < 70; i++) {
            Future<?> unused = scheduler.schedule(NOTHING, 1, HOURS);
        }
        assertThat(scheduler.stats().advice().queueCapacity()).isGreaterThanOrEqualTo(70);
    }

    @Test
    void probeTellsSleepingAndReadingFromComputing() throws Exception {
        SafePool sleeping = busy(pool(1, 1, 1));
        WorkerProbe probe = new WorkerProbe(sleeping.engine.workers);
        eventually(() -> probe.probe(0).runnable == 0);
        Activity later = probe.probe(SECONDS.toNanos(5));
        assertThat(later.busy).isOne();
        assertThat(later.tasksOlderThan(SECONDS.toNanos(4))).isOne();

        Pipe pipe = Pipe.open();
        try (Pipe.SourceChannel source = pipe.source();
                Pipe.SinkChannel unused = pipe.sink()) {
            SafePool reading = build(pool(1, 1, 1));
            Future<Integer> read = reading.submit(() -> source.read(ByteBuffer.allocate(1)));
            eventually(() -> new WorkerProbe(reading.engine.workers).probe(0).example == Doing.WAITING);
            assertThat(read).isNotDone();
        }

        SafePool computing = build(pool(1, 1, 1));
        computing.execute(() -> {
            while (gate.getCount() > 0) {}
        });
        eventually(() -> new WorkerProbe(computing.engine.workers).probe(0).example == Doing.COMPUTING);
    }

    @Test
    void nativeCodeIsJudgedByWhoseItIs() {
        assertThat(WorkerProbe.doingAt(nativeFrame("java.util.zip.Deflater", "deflateBytes")))
                .isEqualTo(Doing.COMPUTING);
        assertThat(WorkerProbe.doingAt(nativeFrame("java.net.SocketInputStream", "socketRead0")))
                .isEqualTo(Doing.WAITING);
        assertThat(WorkerProbe.doingAt(nativeFrame("jdk.internal.misc.Unsafe", "park")))
                .isEqualTo(Doing.WAITING);
        assertThat(WorkerProbe.doingAt(nativeFrame("org.sqlite.core.NativeDB", "step")))
                .isEqualTo(Doing.UNKNOWN);
    }

    private static StackTraceElement nativeFrame(String type, String method) {
        return new StackTraceElement(type, method, null, -2);
    }
}
