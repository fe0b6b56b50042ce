package dev.safepool.benchmark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the named parts of the benchmark, or all, and prints each target beside what was measured. */
public final class Targets {
    private enum Part {
        BURSTS,
        ROUND_TRIP,
        FULL_QUEUE,
        TIMERS,
        WORK,
        CPU,
        MEMORY
    }

    private static final int[] WORKERS = {2, 8};
    private static final int TRICKLE_TURNS = 25;
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final String RATE = "Thousand tasks a second";
    private static final String TO_JDK = "To best JDK";

    private Targets() {}

    public static void main(String[] args) throws Exception {
        List<Part> parts = new ArrayList<>();
        for (String name : args) {
            try {
                parts.add(Part.valueOf(name.toUpperCase(Locale.ROOT)));
            } catch (IllegalArgumentException e) {
                System.err.println("There is no part " + name + ". Choose from " + Arrays.toString(Part.values()));
                System.exit(2);
            }
        }
        System.out.printf("Java %s, %d %s cores%n", Runtime.version(), CORES, System.getProperty("os.arch"));
        for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
            switch (part) {
                case BURSTS -> bursts();
                case ROUND_TRIP -> compare("submit().get()", "Throughput.roundTrip", 1.2);
                case FULL_QUEUE -> compare("A full queue under block", "FullQueue", 1);
                case TIMERS -> compare("Scheduling and cancelling", "Timers", 1.2);
                case WORK -> work();
                case CPU -> cpu();
                case MEMORY -> memory();
            }
        }
    }

    private static void bursts() throws RunnerException {
        List<Row> rows = compare("Bursts", "Throughput.(oneProducer|fourProducers)", 1.2);
        double meanLog = each(rows, Targets::toBestJdk).map(Math::log).average().orElseThrow();
        atLeast("Bursts, geometric mean", Math.exp(meanLog), 2.2);
    }

    private static List<Row> compare(String work, String benchmarks, double target) throws RunnerException {
        List<Row> rows = jmh(benchmarks);
        Row.print(RATE, rows, TO_JDK, Targets::toBestJdk);
        atLeast(work + ", worst cell", each(rows, Targets::toBestJdk).min().orElseThrow(), target);
        return rows;
    }

    private static void work() throws RunnerException {
        List<Row> rows = jmh("Throughput.working");
        ToDoubleFunction<Row> share = row -> row.ours() / (Math.min(CORES, row.workers) * 1e6 / Throughput.WORK_NANOS);
        Row.print(RATE, rows, "Share of the cores", share);
        atLeast("5 microsecond tasks, worst cell", each(rows, share).min().orElseThrow(), 0.9);
    }

    private static void cpu() throws Exception {
        List<Row> trickle = new ArrayList<>();
        List<Row> idle = new ArrayList<>();
        for (int workers : WORKERS) {
            Row trickleRow = new Row("one task a millisecond", workers);
            Row idleRow = new Row("idle", workers);
            Map<Contender, Costs> pools = new EnumMap<>(Contender.class);
            for (Contender contender : Contender.values()) {
                pools.put(contender, new Costs(contender, workers));
            }
            // The cost of a wake-up drifts with the machine's load, so the pools take short turns.
            for (int turn = 0; turn < TRICKLE_TURNS; turn++) {
                pools.values().forEach(Costs::sampleTrickle);
            }
            for (Map.Entry<Contender, Costs> pool : pools.entrySet()) {
                trickleRow.put(pool.getKey(), pool.getValue().trickleCpu());
                idleRow.put(pool.getKey(), pool.getValue().idleCpu());
                pool.getValue().stop();
            }
            trickle.add(trickleRow);
            idle.add(idleRow);
        }
        ToDoubleFunction<Row> ratio = row -> row.ours() / row.jdk().min().orElseThrow();
        Row.print("Worker CPU, microseconds a task", trickle, TO_JDK, ratio);
        atMost("CPU under a trickle, worst cell", each(trickle, ratio).max().orElseThrow(), 1.5);
        absolute("Worker CPU, microseconds a second", idle, 0);
    }

    private static void memory() throws Exception {
        List<Row> allocated = new ArrayList<>();
        Row held = new Row("empty, capacity 1,000,000", WORKERS[0]);
        for (Contender contender : Contender.values()) {
            held.put(contender, Costs.emptyKilobytes(contender, held.workers));
        }
        for (int workers : WORKERS) {
            Row row = new Row("bursts", workers);
            for (Contender contender : Contender.values()) {
                Costs costs = new Costs(contender, workers);
                row.put(contender, costs.bytesPerTask());
                costs.stop();
            }
            allocated.add(row);
        }
        absolute("Bytes allocated per execute", allocated, 8);
        absolute("Kilobytes held", List.of(held), 1024);
    }

    private static void absolute(String what, List<Row> rows, double limit) {
        Row.print(what, rows, "Limit", row -> limit);
        atMost(what + ", worst cell", each(rows, Row::ours).max().orElseThrow(), limit);
    }

    private static List<Row> jmh(String benchmarks) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(benchmarks)
                .forks(2)
                .warmupIterations(3)
                .warmupTime(TimeValue.milliseconds(500))
                .measurementIterations(3)
                .measurementTime(TimeValue.milliseconds(500))
                .timeUnit(TimeUnit.MILLISECONDS)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        Map<String, Row> rows = new LinkedHashMap<>();
        for (RunResult result : new Runner(options).run()) {
            BenchmarkParams params = result.getParams();
            String method =
                    params.getBenchmark().substring(params.getBenchmark().lastIndexOf('.') + 1);
            String workers = params.getParam("workers");
            rows.computeIfAbsent(method + workers, key -> new Row(method, Integer.parseInt(workers)))
                    .put(
                            Contender.valueOf(params.getParam("contender")),
                            result.getPrimaryResult().getScore());
        }
        return List.copyOf(rows.values());
    }

    private static double toBestJdk(Row row) {
        return row.ours() / row.jdk().max().orElseThrow();
    }

    private static DoubleStream each(List<Row> rows, ToDoubleFunction<Row> figure) {
        return rows.stream().mapToDouble(figure);
    }

    private static void atLeast(String what, double measured, double target) {
        verdict(what, measured, "at least", target, measured >= target);
    }

    private static void atMost(String what, double measured, double target) {
        verdict(what, measured, "at most", target, measured <= target);
    }

    private static void verdict(String what, double measured, String side, double target, boolean met) {
        System.out.printf(
                Locale.ROOT, "%s: %.2f (target: %s %.2f) %s%n", what, measured, side, target, met ? "met" : "MISSED");
    }
}
