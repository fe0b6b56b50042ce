package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Suggestion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which replacements are safe, which need review, and which are left alone. */
class GradeTest {
    @TempDir
    Path folder;

    private Suggestion suggestion(String members) throws IOException {
        String imports =
                "import java.nio.channels.*; import java.util.*; import java.util.concurrent.*; import java.util.concurrent.locks.*;\n";
        return Lint.analyse(
                        folder,
                        imports + "class A { "
                                + members.replace("POOL", "final ExecutorService p = Executors.newFixedThreadPool(2);")
                                        .replace("HERE", "\n")
                                + " }")
                .findings()
                .stream()
                .filter(finding -> finding.rule().id().matches("Unbounded(Queue|Threads|Scheduler)"))
                .map(Finding::suggestion)
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            under a lock      | POOL synchronized void m() { HERE p.execute(this::n); } synchronized void n() {}
            under a lock      | POOL final Object l = new Object(); void m() { synchronized (l) { HERE n(); } } void n() { p.execute(() -> { synchronized (l) {} }); } void o() {}
            under a lock      | POOL final ReadWriteLock l = new ReentrantReadWriteLock(); void m() { l.writeLock().lock(); HERE p.execute(() -> { l.readLock().lock(); }); }
            under a lock      | final Map<A, Executor> m = new HashMap<>(); A() { m.put(this, Executors.newFixedThreadPool(2)); } synchronized void n() { HERE m.get(this).execute(this::o); } synchronized void o() {}
            its own tasks     | POOL void m() { p.execute(() -> n()); } void n() { HERE p.execute(() -> {}); }
            its own tasks     | final Executor own = Executors.newFixedThreadPool(2); final Executor p = new lib.TracingExecutor(own); void m() { p.execute(() -> HERE p.execute(null)); }
            I/O callback      | POOL class H implements CompletionHandler<A, A> { public void completed(A a, A b) { HERE p.execute(null); } }
            above its core    | ThreadPoolExecutor p = new ThreadPoolExecutor(1, 4, 1, null, new LinkedBlockingQueue<>()); void m(int n) { HERE p.setCorePoolSize(n); }
            changed later     | POOL void m() { HERE ((ThreadPoolExecutor) p).setMaximumPoolSize(9); }
            not seen to throw | Object p = new ThreadPoolExecutor(1, 1, 1, null, new LinkedBlockingQueue<>(), HERE new ThreadPoolExecutor.CallerRunsPolicy());
            this catch        | POOL void m(Runnable r) { try { p.execute(r); } catch (RejectedExecutionException HERE e) {} }
            pool subclass     | Object p = HERE new ScheduledThreadPoolExecutor(1) { protected void terminated() {} };
            pool subclass     | Object p = new ThreadPoolExecutor(1, 1, 1, null, new LinkedBlockingQueue<>()) { void m() { HERE getQueue().add(null); } };
            network library   | Object g = HERE new io.netty.channel.nio.NioEventLoopGroup(300, Executors.newCachedThreadPool());
            keeps the thread  | POOL ThreadLocal<A> user = new ThreadLocal<>(); void m() { p.execute(() -> { HERE user.set(this); m2(); }); }
            another overload  | void w(Executor e) {} void w(ThreadPoolExecutor e) {} void m(boolean b) { var p = b ? Executors.newFixedThreadPool(2) : null; HERE w(p); }
            garbage collector | void m(Runnable r, int n) { var p = Executors.newSingleThreadExecutor(); p.execute(r); if (n > 0) HERE return; p.shutdown(); }
            needs a           | Object q = new ScheduledThreadPoolExecutor(1); ScheduledThreadPoolExecutor HERE p = (ScheduledThreadPoolExecutor) q;
            needs a           | Object p = Executors.newScheduledThreadPool(1); boolean b = HERE p instanceof ScheduledThreadPoolExecutor;
            needs a           | Object p = Executors.newWorkStealingPool(); Object q = HERE (ForkJoinPool) p;
            queue's class     | POOL Object q = HERE (LinkedBlockingQueue<Runnable>) ((ThreadPoolExecutor) p).getQueue();
            queue's class     | Object p = new ThreadPoolExecutor(1, 1, 1, null, HERE new PriorityBlockingQueue<>());
            uses the queue    | final BlockingDeque<Runnable> q = new LinkedBlockingDeque<>(); Object p = new ThreadPoolExecutor(1, 1, 1, null, q); void m() { HERE q.addFirst(null); }
            names of threads  | POOL boolean m() { return HERE Thread.currentThread().getName().startsWith("pool-"); }
            names of threads  | POOL Object m() { String name = Thread.currentThread().getName(); return HERE name.split("-")[3]; }
            needs a           | Object p = Executors.newScheduledThreadPool(1); Object q = HERE ScheduledThreadPoolExecutor.class.cast(p);
            under a lock      | POOL void locked(Runnable r) { synchronized (this) { HERE r.run(); } } void m() { locked(() -> p.execute(() -> locked(null))); }
            completes this    | POOL void m() { HERE CompletableFuture.runAsync(null, p).thenRunAsync(null, p); }
            this catch        | POOL void m() { try { p.execute(null); } catch (Exception HERE e) { if (e instanceof RejectedExecutionException) {} } }
            I/O callback      | POOL void m(Selector s) throws Exception { while (s.select() > 0) { HERE p.execute(null); } }
            queue's class     | POOL int m() { return Integer.MAX_VALUE - HERE ((ThreadPoolExecutor) p).getQueue().remainingCapacity(); }
            another overload  | void w(Executor e) {} void w(ThreadPoolExecutor e) {} void m() { HERE w(Executors.newFixedThreadPool(2)); }
            assigned again    | Object m(ExecutorService q) { var HERE p = Executors.newFixedThreadPool(2); if (q != null) { p = q; } return p; }
            type argument     | Object m(List<A> l) { return l.stream().map(HERE a -> Executors.newFixedThreadPool(2)).toList(); }
            garbage collector | void m(Runnable r) { HERE Executors.newSingleThreadExecutor().execute(r); }
            """)
    void aHazardIsNamedWithItsLine(String reason, String members) throws IOException {
        Suggestion suggestion = suggestion(members);
        assertThat(suggestion.grade()).isEqualTo(Grade.MANUAL);
        assertThat(suggestion.edits()).isEmpty();
        assertThat(suggestion.code()).doesNotContain("Overload.block");
        assertThat(suggestion.reason()).contains(reason);
        assertThat(Objects.requireNonNull(suggestion.hazard()).line()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10_000                    | POOL p.execute(r); p.execute(r); p.shutdown();
            10_000                    | POOL p.execute(r);
            10_000                    | POOL for (int i = 0; i < 100; i++) for (int j = 0; j < 100; j++) p.execute(r);
            10_000                    | while (r != null) { POOL CompletableFuture.runAsync(r, p); p.shutdown(); }
            10_000                    | POOL synchronized (this) { p.execute(() -> { synchronized (this) {} }); }
            Math.max(1, n)            | POOL for (int i = 0; i < n; i++) p.execute(r);
            Math.max(1, own.size())   | OWN own.add(null); POOL for (Object item : own) p.execute(r);
            Math.max(1, own.size())   | OWN POOL p.invokeAll(own);
            Math.max(1, own.size())   | OWN POOL for (int i = 0; i < own.size(); i++) { p.submit(own.get(i)); fill(); }
            Math.max(1, few.size())   | List<A> few = Arrays.asList(this, this); POOL fill(few); for (A a : few) p.execute(r);
            Math.max(1, array.length) | int size = array.length; POOL for (int i = 0; i < array.length; i++) p.execute(r);
            """)
    void aPoolThatCannotFillIsSafe(String capacity, String statements) throws IOException {
        Suggestion suggestion = inMethod(statements);

        assertThat(suggestion.grade()).isEqualTo(Grade.SAFE);
        assertThat(suggestion.code()).contains(".queueCapacity(" + capacity + ")");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POOL for (int i = 0; i <= 10_000; i++) p.execute(r);",
                "POOL for (int i = 0; i < 5; i++) { p.execute(r); i--; }",
                "POOL for (byte i = 0; i < 200; i++) p.execute(r);",
                "POOL for (int i = 0; i < (char) -1; i++) p.execute(r);",
                "POOL for (int i = Integer.MAX_VALUE - 1; i <= Integer.MAX_VALUE; i++) p.execute(r);",
                "POOL for (int i = Integer.MAX_VALUE - 1; i < Integer.MAX_VALUE + 1L; i++) p.execute(r);",
                "POOL for (int i = -5; i < n; i++) p.execute(r);",
                "POOL while (r != null) p.execute(r);",
                "POOL for (Object item : items) p.execute(r);",
                "POOL for (int item : array) p.execute(r);",
                "POOL items.forEach(item -> p.execute(r));",
                "POOL Objects.hash(p);",
                "POOL ExecutorService same = p; same.execute(r);",
                "Set<TimeUnit> units = EnumSet.of(TimeUnit.DAYS); POOL fill(units); for (Object unit : units) p.execute(r);",
                "OWN POOL own.add(null); for (Object item : own) p.execute(r);",
                "OWN fill(own); POOL for (Object item : own) p.execute(r);",
                "OWN Runnable grow = () -> own.add(null); POOL grow.run(); for (Object item : own) p.execute(r);",
                "OWN List<Callable<A>> view = own.subList(0, 0); POOL view.add(null); for (Object item : own) p.execute(r);",
                "OWN POOL for (Object item : own) { p.execute(r); p.execute(r); }",
                "OWN POOL for (Object a : own) for (Object b : own) p.execute(r);",
                "ExecutorService p = null; while (r != null) { if (p == null) p = Executors.newFixedThreadPool(2); p.execute(r); }",
                "for (ExecutorService p = Executors.newFixedThreadPool(2); r != null; ) p.execute(r);",
                "BlockingQueue<Runnable> q = new LinkedBlockingQueue<>(); while (r != null) { ExecutorService p = new ThreadPoolExecutor(1, 1, 0, null, q); p.execute(r); }",
                "ExecutorService p = Executors.newSingleThreadExecutor(); p.execute(r); fill(); p.shutdown();"
            })
    void anyOtherNeedsReview(String statements) throws IOException {
        assertThat(inMethod(statements).grade()).isEqualTo(Grade.UNSAFE);
    }

    private Suggestion inMethod(String statements) throws IOException {
        return suggestion("void m(Runnable r, List<Callable<A>> items, int[] array, int n) { "
                + statements.replace("OWN", "List<Callable<A>> own = new ArrayList<>(items);") + " }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SAFE   | void m() { Thread.currentThread().interrupt(); }
            SAFE   | Thread owner; boolean m() { owner = Thread.currentThread(); return owner.isAlive() && owner != null; }
            SAFE   | String m(java.io.File file) { return file.getName(); }
            SAFE   | public static void main(String[] args) { System.out.println(Thread.currentThread().getName()); }
            UNSAFE | void m() { System.out.println(Thread.currentThread().getName()); }
            UNSAFE | String m() { return "on " + Thread.currentThread(); }
            UNSAFE | Thread last; void m() { last = Thread.currentThread(); } String n() { return "" + last; }
            UNSAFE | void m(java.util.List<Object> all) { all.add(Thread.currentThread()); }
            UNSAFE | Object m() { java.util.function.Supplier<Object> get = Thread::currentThread; return get; }
            UNSAFE | Object m() { return Thread.getAllStackTraces(); }
            UNSAFE | void m() { Thread.setDefaultUncaughtExceptionHandler((t, e) -> System.out.println(t)); }
            UNSAFE | Object m(java.lang.management.ThreadInfo info) { return info.getThreadName(); }
            UNSAFE | void m() { Thread.currentThread(( }
            MANUAL | static final String OLD = "pool-"; boolean m() { return Thread.currentThread().getName().startsWith(OLD); }
            """)
    void namingIsSafeOnlyIfNoFileReadsAName(Grade grade, String otherClass) throws IOException {
        Files.writeString(folder.resolve("B.java"), "class B { " + otherClass + " }");

        assertThat(Lint.analyse(
                                folder,
                                "class A { static Object p = java.util.concurrent.Executors.newCachedThreadPool(); }")
                        .findings())
                .filteredOn(finding -> finding.rule() == RuleId.UNNAMED_THREADS)
                .extracting(finding -> finding.suggestion().grade())
                .containsExactly(grade);
    }
}
