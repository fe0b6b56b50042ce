package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The edits that guard tasks, stop pools and configure them in place. Each result must compile. */
class UnsafeEditsTest {
    private static final String IMPORTS =
            "import java.util.*; import java.util.concurrent.*; import java.util.logging.*;"
                    + " import org.springframework.context.annotation.Bean; import org.springframework.scheduling.concurrent.*;\n";
    private static final String BOUNDED =
            "new ThreadPoolExecutor(1, 1, 0, S, new ArrayBlockingQueue<>(9), w -> new Thread(w, \"own\"))";

    /** As much of Spring as the edits touch. */
    private static final Map<String, String> SPRING = Map.of(
            "Bean",
            "package org.springframework.context.annotation; public @interface Bean {"
                    + " String[] value() default {}; String[] name() default {}; String destroyMethod() default \"\"; }",
            "ThreadPoolTaskExecutor",
            "package org.springframework.scheduling.concurrent; public class ThreadPoolTaskExecutor {"
                    + " public void setCorePoolSize(int n) {} public void setMaxPoolSize(int n) {}"
                    + " public void setQueueCapacity(int n) {} public void setThreadNamePrefix(String name) {} }");

    @TempDir
    Path folder;

    @TempDir
    Path library;

    private static String source(String members) {
        return IMPORTS
                + "class A {\n    static final TimeUnit S = TimeUnit.SECONDS;\n    void work() { Integer.parseInt(toString()); }\n    "
                + members.replace("BOUNDED", BOUNDED) + "\n}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            static final Logger LOG = null; void m(ScheduledExecutorService s) { s.scheduleAtFixedRate(() -> work(), 1, 1, S); } | try { work(); } catch (RuntimeException e) { LOG.log(Level.SEVERE,
            interface Log { void error(String m, Throwable t); } Log log; void m(ScheduledExecutorService s) { s.scheduleAtFixedRate(this::work, 1, 1, S); } | () -> { try { this.work(); } catch (RuntimeException e) { log.error(
            Logger log; static void m(ScheduledExecutorService s, A a) { s.scheduleAtFixedRate(new Runnable() { public void run() { a.work(); } }, 1, 1, S); } | Logger.getLogger(A.class.getName()).log(
            void m(ExecutorService p) { p.submit(() -> { work(); return 1; }); } | return 1; } catch (Exception e) {
            void m(ExecutorService p, int n) { p.submit(() -> 1 + Integer.parseInt("" + n)); } | p.submit(() -> { try { return 1 +
            void m(ExecutorService p, Callable<String> job) { p.submit(job); } | p.submit(() -> { try { return job.call(); }
            void m(Runnable r) { ExecutorService p = BOUNDED; p.execute(r); work(); } | try { p.execute(r); } finally { p.shutdown(); } work();
            Object m() throws Exception { ExecutorService p = BOUNDED; Future<A> f = p.submit(() -> this); return f.get(); } | return f.get(); } finally { p.shutdown(); }
            void m(Runnable r) { BOUNDED.execute(r); BOUNDED.execute(r); } | executor2.execute(r); executor2.shutdown();
            private final ExecutorService p = BOUNDED; public void close() { work(); } | work(); p.shutdown(); }
            private final ExecutorService p = BOUNDED; ExecutorService q; int users; public void close() { if (--users == 0) { if (q != null) { q.shutdown(); } work(); } } | q.shutdown(); } p.shutdown(); work();
            private ExecutorService p; public void start() { p = BOUNDED; } public boolean stop() { return true; } | if (p != null) { p.shutdown(); } return true;
            static Object p = new ThreadPoolExecutor(2, 8, 1, S, new LinkedBlockingQueue<>()); | .threads(2) // TODO
            static Object p = new ThreadPoolExecutor(2, 8, 1, S, new LinkedBlockingQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy()); | new ThreadPoolExecutor(2, 2, 1, S, new LinkedBlockingQueue<>(),
            static class P extends ThreadPoolExecutor { P() { super(1, 1, 0, S, new LinkedBlockingQueue<>(), r -> new Thread(r, "p")); } } static Object p = new P(); | new LinkedBlockingQueue<>(10_000), r -> new Thread(r, "p"), Overload.block(
            static class P extends ThreadPoolExecutor { P(int n, BlockingQueue<Runnable> q) { super(0, n, 1, S, q); } } static Object p = new P(Integer.MAX_VALUE, new SynchronousQueue<>()); | new P(256, new SynchronousQueue<>())
            public static final ScheduledThreadPoolExecutor T = new ScheduledThreadPoolExecutor(1); void m() { T.schedule(() -> {}, 1, S).cancel(false); } | static { T.setRemoveOnCancelPolicy(true); }
            private static final ScheduledThreadPoolExecutor T = new ScheduledThreadPoolExecutor(1); static { T.setRemoveOnCancelPolicy(true); } | SafeScheduler T = SafePool.scheduler(
            private static final ScheduledThreadPoolExecutor T = new ScheduledThreadPoolExecutor(1); static { T.setRemoveOnCancelPolicy(true); } int next; | .build(); int next;
            @Bean Object mail() { ThreadPoolTaskExecutor e = new ThreadPoolTaskExecutor(); e.setQueueCapacity(Integer.MAX_VALUE); return e; } | e.setQueueCapacity(10_000);
            static ScheduledExecutorService t = Executors.newScheduledThreadPool(1); void m() { t.schedule(() -> m(), 1, S).cancel(t instanceof ScheduledThreadPoolExecutor); } | static { ((ScheduledThreadPoolExecutor) t).setRemoveOnCancelPolicy(true); }
            private final Timer t = new Timer(true); void m() { t.schedule(new TimerTask() { public void run() { work(); } }, 5, 9); } void close() { t.cancel(); } | }, 5, 9, TimeUnit.MILLISECONDS); } void close() { t.shutdown(); }
            @Bean ExecutorService mail() { return Executors.newFixedThreadPool(2); } | @Bean(destroyMethod = "shutdown") ExecutorService mail() { return SafePool
            @Bean("m") Executor mail() { ExecutorService p = Executors.newFixedThreadPool(2); return p; } | @Bean(value = "m", destroyMethod = "shutdown")
            @Bean(name = {"a", "b"}) ExecutorService mail() { return Executors.newCachedThreadPool(); } | @Bean(name = {"a", "b"}, destroyMethod = "shutdown")
            @Bean(destroyMethod = "") ExecutorService mail() { return Executors.newFixedThreadPool(2); } | @Bean(destroyMethod = "") ExecutorService mail() { return SafePool
            @Bean Object mail() { ThreadPoolTaskExecutor e = new ThreadPoolTaskExecutor(); e.setCorePoolSize(4); return e; } | e.setCorePoolSize(4); e.setMaxPoolSize(4); // TODO
            @Bean Object mail() { ThreadPoolTaskExecutor e = new ThreadPoolTaskExecutor(); e.setCorePoolSize(4); e.setMaxPoolSize(9); return e; } | e.setQueueCapacity(10_000);
            """)
    void isApplied(String members, String expected) throws IOException {
        Path file = Files.writeString(folder.resolve("A.java"), source(members));

        Fixer.fix(folder, Grade.UNSAFE);

        assertThat(Files.readString(file)).containsIgnoringWhitespaces(expected);
        List<Path> sources = new ArrayList<>(List.of(file));
        for (Map.Entry<String, String> type : SPRING.entrySet()) {
            sources.add(Files.writeString(library.resolve(type.getKey() + ".java"), type.getValue()));
        }
        Javac.assertCompiles(sources, 8, library);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            UnguardedPeriodicTask | meant to end        | void m(ScheduledExecutorService s) { s.scheduleAtFixedRate(() -> { throw new CancellationException(); }, 1, 1, S); }
            LeakedPool            | meant to go on      | void m() { ScheduledExecutorService s = Executors.newScheduledThreadPool(1); s.scheduleAtFixedRate(() -> {}, 1, 1, S); }
            LeakedPool            | after this call     | void m(CompletableFuture<A> f) { ExecutorService p = BOUNDED; f.thenRunAsync(() -> {}, p); }
            LeakedPool            | after this call     | void m(Runnable r) { ExecutorService p = BOUNDED; p.execute(() -> p.execute(r)); }
            UnclosedPool          | starts it again     | private final ExecutorService p = BOUNDED; public void start() {} public void stop() {} public void restart() { stop(); start(); }
            UnclosedPool          | may still use       | private ExecutorService p = BOUNDED; public void use(ExecutorService given) { p = given; } public void close() {}
            LegacyTimer           | may cancel          | static Timer t = new Timer(); void m() { t.schedule(new TimerTask() { public void run() { cancel(); } }, 5, 9); }
            UnboundedQueue        | with close()        | @Bean(destroyMethod = "(inferred)") ExecutorService mail() { return Executors.newFixedThreadPool(2); }
            UnboundedQueue        | can't name          | enum Duration {} static Object java, p = Executors.newFixedThreadPool(2);
            """)
    void isLeftToAPerson(String rule, String reason, String members) throws IOException {
        Suggestion suggestion = Lint.analyse(folder, source(members)).findings().stream()
                .filter(finding -> finding.rule().id().equals(rule))
                .findFirst()
                .orElseThrow()
                .suggestion();

        assertThat(suggestion.grade()).isEqualTo(Grade.MANUAL);
        assertThat(suggestion.reason()).contains(reason);
    }

    @Test
    void aClassWithNoLoggerUsesTheLibraryOfItsNeighbours() throws IOException {
        Files.writeString(
                folder.resolve("B.java"),
                "import shaded.org.slf4j.LoggerFactory; class B { Object log = LoggerFactory.getLogger(B.class); }");
        Files.writeString(folder.resolve("A.java"), source("void m(ExecutorService p) { p.submit(() -> work()); }"));
        List<SourceFile> module = Lint.list(folder).stream()
                .map(file ->
                        new SourceFile(file, file.toString(), StandardCharsets.UTF_8, BuildModule.named("shop"), true))
                .toList();

        Suggestion suggestion = new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1)
                .analyse(module, Progress.SILENT)
                .findings()
                .get(0)
                .suggestion();

        assertThat(suggestion.imports()).containsExactly("shaded.org.slf4j.LoggerFactory");
        assertThat(suggestion.code())
                .containsIgnoringWhitespaces("LoggerFactory.getLogger(A.class).error(\"Background task failed\", e);");
    }
}
