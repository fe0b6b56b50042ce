package dev.safepool.lint.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Program;
import dev.safepool.lint.tree.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated programs whose tasks are all held back, and compares the backlog with the bound that was proven. */
class ProvenBoundsTest {
    private static final int PROGRAMS = 400;
    private static final List<String> LIMITS =
            List.of("0", "3", "5", "LIMIT", "LIMIT - 1", "2 * 2", "n", "items.length");

    /** {@code #} is the counter, {@code ^} a limit and {@code @} the body. Several go round more often than they seem to. */
    private static final List<String> STATEMENTS = List.of(
            "for (int # = 0; # < ^; #++) { @ }",
            "for (int # = 1; # <= ^; ++#) { @ }",
            "for (int # = 0; # <= ^; # += 1) { @ }",
            "for (int # = -2; ^ > #; # = # + 1) { @ }",
            "for (int # = ^; # > 0; #--) { @ }",
            "for (int # = ^; # >= 0; # -= 1) { @ }",
            "for (long # = 0; !(# >= ^); # += 2) { @ }",
            "{ int # = 0; while (# < ^) { @ #++; } }",
            "{ int # = 0; while (#++ < ^) { @ } }",
            "{ int # = 0; do { @ #++; } while (# < ^); }",
            "{ int # = 0; while (# < ^) { @ if (again.getAndIncrement() % 2 == 0) { continue; } #++; } }",
            "for (int # = 0; # < ^; #++) { @ if (again.getAndIncrement() == 1) { #--; } }",
            "for (int # = 0; # < ^ || again.getAndIncrement() < 2; #++) { @ }",
            "for (int # = 0; pool.submit(job) != null && # < ^; #++) { @ }",
            "for (int # = 0; # < ^; #++, pool.execute(job)) { @ }",
            "for (int # : items) { @ }",
            "for (int # : new int[] {1, 2}) { @ }",
            "for (int # : Arrays.asList(1, 2, 3)) { @ }",
            "if (n > 2) { @ } else { @ }",
            "@ @");

    private final Random random = new Random(1);
    private int counters;

    @Test
    void noRealBacklogExceedsAProvenBound(@TempDir Path folder) throws Exception {
        List<String> methods =
                IntStream.range(0, PROGRAMS).mapToObj(this::method).toList();
        List<Pool> pools = new Program(
                        folder, "class Loaded { static final int LIMIT = 4; " + String.join("\n", methods) + "}")
                .model.pools();
        Javac.assertCompiles(Lint.list(folder), 8, folder);
        List<Pool> proven = pools.stream()
                .filter(pool -> Loads.on(pool).backlog().basis() == Bound.Basis.PROVEN)
                .toList();

        assertThat(proven).hasSizeGreaterThan(PROGRAMS / 5);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            for (Pool pool : proven) {
                Method method = pool.site().enclosing(Method.class);
                for (Map<String, Integer> sizes : List.of(sizes(0, 0), sizes(1, 6), sizes(7, 2))) {
                    assertThat(backlog(loader.loadClass("Loaded"), method.name(), sizes))
                            .as("%s with %s", method.span().text(), sizes)
                            .isLessThanOrEqualTo(valueOf(Loads.on(pool).backlog(), sizes));
                }
            }
        }
    }

    private String method(int number) {
        return """
                static void m%d(Runnable job, ThreadFactory threads, int n, int[] items, java.util.concurrent.atomic.AtomicInteger again) {
                    ExecutorService pool = Executors.newFixedThreadPool(1, threads); %s pool.shutdown();
                }""".formatted(number, statement(1 + number % 2));
    }

    private String statement(int depth) {
        if (depth == 0) {
            return random.nextInt(4) > 0 ? "pool.execute(job);" : "pool.submit(job); pool.execute(job);";
        }
        String text = pick(STATEMENTS).replace("#", "i" + counters++).replace("^", pick(LIMITS));
        while (text.contains("@")) {
            text = text.replaceFirst("@", statement(depth - 1));
        }
        return text;
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Map<String, Integer> sizes(int n, int items) {
        return Map.of("n", n, "items.length", items);
    }

    /** A fix never writes a capacity below one. */
    private static long valueOf(Bound bound, Map<String, Integer> sizes) {
        return bound.measures().stream()
                .mapToLong(measure -> Math.max(1, sizes.get(measure.code())))
                .reduce(bound.count(), (a, b) -> a * b);
    }

    private static long backlog(Class<?> program, String name, Map<String, Integer> sizes) throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        AtomicInteger held = new AtomicInteger();
        List<Thread> workers = new ArrayList<>();
        Runnable job = () -> {
            gate.join();
            held.incrementAndGet();
        };
        ThreadFactory threads = worker -> {
            workers.add(new Thread(worker));
            return workers.get(workers.size() - 1);
        };
        var method = program.getDeclaredMethod(
                name, Runnable.class, ThreadFactory.class, int.class, int[].class, AtomicInteger.class);
        method.setAccessible(true);
        method.invoke(null, job, threads, sizes.get("n"), new int[sizes.get("items.length")], new AtomicInteger());
        gate.complete(null);
        for (Thread worker : workers) {
            worker.join();
        }
        return held.get();
    }
}
