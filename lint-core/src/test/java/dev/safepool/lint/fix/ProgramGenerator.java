package dev.safepool.lint.fix;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Writes small programs that mix ways to make, hold, feed and stop a pool, around the bounds of {@link #BOUNDS}. */
final class ProgramGenerator {
    /** So low that most programs would overflow a pool that was bounded without a proof. */
    static final FixBounds BOUNDS = new FixBounds(8, 6, Duration.ofSeconds(1), Target.JDK);

    private static final String SINGLE = "Executors.newSingleThreadExecutor()";
    private static final String CACHED = "Executors.newCachedThreadPool()";
    private static final String CONSTRUCTOR = "new ThreadPoolExecutor(2, %s, 60, TimeUnit.SECONDS, %s)";
    private static final List<String> MAKERS = List.of(
            "Executors.newFixedThreadPool(2)",
            "Executors.newFixedThreadPool(threads)",
            "Executors.newFixedThreadPool(probe.size(2))",
            "Executors.newFixedThreadPool(probe.size(threads - 2))",
            "Executors.newFixedThreadPool(2, Executors.defaultThreadFactory())",
            "Executors.newFixedThreadPool(2, work -> new Thread(work))",
            "Executors.newFixedThreadPool(2, Thread::new)",
            "Executors.newFixedThreadPool(2, work -> new Thread(work, \"own\"))",
            SINGLE,
            SINGLE,
            CACHED,
            CONSTRUCTOR.formatted(2, "new LinkedBlockingQueue<>()"),
            CONSTRUCTOR.formatted(5, "new LinkedBlockingQueue<>()"),
            CONSTRUCTOR.formatted("probe.size(5)", "new LinkedBlockingDeque<Runnable>(Integer.MAX_VALUE)"),
            CONSTRUCTOR.formatted(2, "new LinkedBlockingQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy()"),
            CONSTRUCTOR.formatted(2, "new ArrayBlockingQueue<>(500)"),
            CONSTRUCTOR.formatted("Integer.MAX_VALUE", "new SynchronousQueue<>()"),
            CONSTRUCTOR.formatted(2, "backlog"),
            CONSTRUCTOR.formatted(2, "new LinkedBlockingQueue<>()") + " { @Override protected void terminated() {} }",
            "Executors.newScheduledThreadPool(2)",
            "new ScheduledThreadPoolExecutor(2)");

    private static final List<String> SUBMISSIONS = List.of(
            "pool.execute(probe.task());",
            "pool.execute(probe.task());",
            "pool.submit(probe.task());",
            "pool.submit(probe.callable());",
            "CompletableFuture.runAsync(probe.task(), pool);",
            "{ Runnable work = probe.task(); pool.submit(() -> { work.run(); return Integer.parseInt(\"x\"); }); }",
            "{ Runnable work = probe.task(); pool.submit(() -> work.run()); }",
            "{ Runnable work = probe.task(); pool.submit(work::run); }",
            "{ Callable<Object> work = probe.callable(); pool.submit(() -> (work.call())); }",
            "{ Runnable work = probe.task(); Stage.submit(pool, () -> Stage.runs(work)); }",
            "{ Runnable work = probe.task(); Stage.submit(pool, () -> Stage.gives(work)); }",
            "pool.submit(new Job(probe.task()));",
            "{ Runnable work = probe.task(); pool.submit(new Runnable() { int LOG; @Override public void run() { Stage.runs(work); } }); }",
            "feed(pool, probe);");

    /** What stands around the pool's creation, which is {@code $pool}. */
    private static final List<String> WRAPPINGS = List.of(
            "managed(probe, $pool)",
            "Optional.of($pool).orElse(Program.pool)",
            "Collections.singletonMap(1, $pool).getOrDefault(1, Program.pool)",
            "first(Stream.of(1).map(key -> $pool).collect(Collectors.toMap(any -> 1, any -> any)))",
            "box($pool).orElse(Program.pool)",
            "/* { not: code; } */ $pool // ) ;\n");

    /** Where the code stands, which is {@code $body}: the members for that, and the statement that runs it. */
    private static final List<List<String>> HOMES = List.of(
            List.of(
                    "enum Once { // GET /{id}\n IT; static final java.util.logging.Logger LOG = java.util.logging.Logger.getGlobal(); Once() { Probe probe = current; try { $body } catch (Exception thrown) { sneak(thrown); } } }",
                    "Once.IT.name();"),
            List.of(
                    "static class Outer<T> { /** Has {@link Inner}, so don't. */ class Inner { void go(Probe probe) throws Exception { $body } } }",
                    "new Outer<String>().new Inner().go(probe);"),
            List.of("", "new Object() { // {\n void go() throws Exception { $body } }.go();"),
            List.of("", "switch (LIMIT) { case 2: /* default: */ $body }"));

    /** Each is what comes before the pool, and how it is fed. {@code $n} is a number, and {@code $go} a submission. */
    private static final List<List<String>> FEEDS = List.of(
            List.of("", "$go $go"),
            List.of("", "if (threads > 1) { $go } else { $go $go }"),
            List.of("", "for (int i = 0; i < $n; i++) { $go }"),
            List.of("", "for (int i = 1; i <= $n; i++) { $go } $go"),
            List.of("", "for (int i = 0; i < LIMIT; i++) { for (long j = 0; j < $n / 2; j++) { $go } }"),
            List.of("", "for (int i = 65_520; i < (char) -1; i++) { $go }"),
            List.of("", "for (int i = 0; i < 2 + (byte) 250 * -2; i++) { $go }"),
            List.of(
                    "int made = 0;",
                    "for (int i = Integer.MAX_VALUE - 1; i <= Integer.MAX_VALUE; i++) { $go if (++made > 14) break; }"),
            List.of("int made = 0;", "for (int i = 0; i < 2; i++) { $go if (++made < 14) i--; }"),
            List.of("int made = 0;", "while (made++ < $n) { $go }"),
            List.of("int count = probe.size($n);", "for (int i = 0; i < count; i++) { $go }"),
            List.of("int count = probe.size(1);", "count += $n; for (int i = 0; i < count; i++) { $go }"),
            List.of("", "mutable = $n; for (int i = 0; i < mutable; i++) { $go }"),
            List.of("List<String> items = Collections.nCopies($n, \"a\");", "for (String item : items) { $go }"),
            List.of("String[] items = new String[$n];", "for (int i = 0; i < items.length; i++) { $go }"),
            List.of(
                    "List<String> items = new ArrayList<>(); for (int i = 0; i < $n; i++) items.add(\"a\");",
                    "for (String item : items) { $go }"),
            List.of(
                    "List<String> items = new ArrayList<>();",
                    "items.addAll(Collections.nCopies($n, \"a\")); for (String item : items) { $go }"),
            List.of(
                    "List<String> items = new ArrayList<>(); List<String> alias = items;",
                    "alias.addAll(Collections.nCopies($n, \"a\")); for (String item : items) { $go }"),
            List.of(
                    "List<String> items = new ArrayList<>(); ListIterator<String> end = items.listIterator();",
                    "for (int i = 0; i < $n; i++) end.add(\"a\"); for (String item : items) { $go }"),
            List.of(
                    "List<String> items = threads > 1 ? null : Arrays.asList(\"a\");",
                    "if (threads < 1) for (String item : items) { $go } $go"),
            List.of(
                    "int[] items = threads > 1 ? null : new int[1];",
                    "if (items != null) for (int item : items) { $go }"),
            List.of(
                    "List<Callable<Object>> items = new ArrayList<>(); for (int i = 0; i < $n; i++) items.add(probe.callable());",
                    "probe.open(); pool.invokeAll(items);"));

    /** Each is a member of the class, and a statement. */
    private static final List<List<String>> TWISTS = List.of(
            List.of("static final class Math {}", ""),
            List.of("static final class Math {} enum Duration {}", "String java = \"\";"),
            List.of("static int Math, AtomicLong, Logger, e;", "int task = 0, e = 0;"),
            List.of("static Object namedThreads(String name) { return name; }", ""),
            List.of("static final java.util.logging.Logger LOG = java.util.logging.Logger.getGlobal();", ""));

    private static final List<String> OBSERVATIONS = List.of(
            "probe.open(); probe.noteName(pool.submit(() -> Thread.currentThread().getName()).get());",
            "probe.open(); probe.noteName(pool.submit(() -> \"on \" + Thread.currentThread()).get());",
            "probe.open(); probe.noteName(pool.submit(Thread::currentThread).get());",
            "probe.open(); probe.note(pool.submit(() -> Thread.currentThread().isDaemon()).get());",
            "probe.note(pool instanceof ThreadPoolExecutor);",
            "if (pool instanceof ThreadPoolExecutor) probe.note(((ThreadPoolExecutor) pool).getQueue().remainingCapacity() > 1000);",
            "if (pool instanceof ThreadPoolExecutor) probe.note(((ThreadPoolExecutor) pool).getMaximumPoolSize());");

    private final Random random;

    ProgramGenerator(long seed) {
        // Neighbouring seeds would start Random alike.
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** Whether it has a task that fails, or looks at its pool or its threads' names, all of which an unsafe fix may change. */
    static boolean mayTellAnUnsafeFix(String program) {
        return program.contains("parseInt") || OBSERVATIONS.stream().anyMatch(program::contains);
    }

    String program(String packageName) {
        String made = pick(MAKERS);
        String maker = made.matches("Executors.new[^S].*|.*SingleThread.*") && random.nextInt(3) == 0
                ? pick(WRAPPINGS).replace("$pool", made)
                : made;

        List<String> feed = pick(FEEDS);
        List<String> twist = random.nextInt(3) == 0 ? pick(TWISTS) : List.of("", "");
        String observation = random.nextInt(4) == 0 ? pick(OBSERVATIONS) : "";
        String work = feed.get(1) + "\n        " + observation;
        // An enum's constructor cannot wait for a lambda, which needs the class to be ready.
        List<String> home = random.nextInt(3) > 0
                ? List.of("", "$body")
                : pick(HOMES.subList(work.contains("probe.open()") ? 1 : 0, HOMES.size()));
        String body = switch (random.nextInt(10)) {
            case 0 ->
                "ExecutorService pool = null;\n        for (int round = 0; round < 12; round++) { if (pool == null) pool = "
                        + maker + "; $go }\n        " + stopped(work, maker);
            case 1 -> "pool = " + maker + ";\n        " + stopped(work, maker);
            case 2 ->
                "ExecutorService pool = kept(probe, threads > 1 ? " + maker + " : " + maker + ");\n        "
                        + stopped(work, maker);
            case 3 -> "for (ExecutorService pool = " + maker + "; mutable < 12; mutable++) { $go }";
            default -> "ExecutorService pool = " + maker + ";\n        " + stopped(work, maker);
        };
        return """
                package %s;

                import dev.safepool.lint.fix.Probe;
                import java.util.*;
                import java.util.concurrent.*;
                import java.util.stream.*;

                public class Program {
                    static final int LIMIT = 2;
                    static int mutable;
                    static ExecutorService pool;
                    %s

                                        static Probe current;
                    %s

                    enum Stage {
                        ;
                        static void runs(Runnable work) { if (work == null) throw new IllegalStateException(); work.run(); }
                        static int gives(Runnable work) { runs(work); return 1; }
                        static Future<?> submit(ExecutorService pool, Runnable task) { current.note("runs"); return pool.submit(task); }
                        static <T> Future<T> submit(ExecutorService pool, Callable<T> task) { current.note("gives"); return pool.submit(task); }
                    }

                    static class Job implements Runnable {
                        final Runnable work;
                        Job(Runnable work) { this.work = work; }
                        @Override public void run() { Stage.runs(work); }
                    }

                    @SuppressWarnings("unchecked") static <E extends Exception> void sneak(Exception thrown) throws E { throw (E) thrown; }
                    static <T> Optional<T> box(T value) { return Optional.of(value); }
                    static ExecutorService first(Map<Integer, ExecutorService> pools) { return pools.get(1); }
                    static ExecutorService managed(Probe probe, ExecutorService made) { return made; }
                    static AutoCloseable managed(Probe probe, AutoCloseable resource) { return resource; }
                    static void feed(Executor executor, Probe probe) { executor.execute(probe.task()); }
                    static ExecutorService kept(Probe probe, ExecutorService made) { probe.note("any"); return made; }
                    static ExecutorService kept(Probe probe, ThreadPoolExecutor made) { probe.note("tunable"); return made; }

                    public static void run(Probe probe) throws Exception {
                                                current = probe;
                        %s

                    }
                }
                """.formatted(packageName, twist.get(0), home.get(0), home.get(1))
                .replace(
                        "$body",
                        String.join(
                                "\n        ",
                                "int threads = 2;",
                                twist.get(1),
                                maker.contains("backlog")
                                        ? "BlockingQueue<Runnable> backlog = new LinkedBlockingQueue<>();"
                                        : "",
                                body.contains(work) ? feed.get(0) : "",
                                body))
                .replace("$go", pick(SUBMISSIONS))
                .replace("$n", "" + pick(List.of(0, 1, 3, 6, 7, 8, 9, 11, 14, 30)));
    }

    private String stopped(String work, String maker) {
        String ends = "probe.expectThreadsToEnd();";
        // How many tasks still wait is certain only while none can finish, and each worker starts with its own.
        boolean isQueueCertain = !work.contains("probe.open()") && !maker.contains("Scheduled");
        String collected = maker.contains(SINGLE) ? "Program.pool = null; " + ends : "";
        return switch (random.nextInt(isQueueCertain ? 6 : 5)) {
            case 0 -> work + "\n        " + collected;
            case 1 -> work + "\n        if (threads > 1) { " + collected + " return; }\n        pool.shutdown();";
            case 2 -> work + "\n        pool.shutdown(); " + ends;
            case 5 -> work + "\n        probe.dropped(pool.shutdownNow().size()); " + ends;
            default ->
                "try {\n        " + work + "\n        } finally {\n            pool.shutdown();\n        }\n        "
                        + ends;
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
