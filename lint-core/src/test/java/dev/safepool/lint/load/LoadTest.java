package dev.safepool.lint.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.model.Program;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            A() { pool.execute(job); pool.execute(job); pool.execute(job); }                          ~ FIXED ~ gets 3 tasks in all
            public void start() { for (int i = 0; i < 50; i++) pool.execute(job); }                   ~ FIXED ~ gets 50 tasks in all
            public void start() { for (int i = 0; i < size; i++) pool.execute(job); }                 ~ FIXED ~ gets 1 task for each of its threads
            public void m() { if (!started) { started = true; pool.execute(job); } }                  ~ FIXED ~ gets 1 task in all
            A() { next(); } private void next() { pool.execute(() -> next()); }                       ~ FIXED ~ gets 1 task at a time
            A() { next(); } private void next() { pool.execute(() -> { next(); next(); }); }          ~ UNKNOWN ~ is fed by `A.next`, which nothing in sight limits
            public void start() { for (int i = 0; i < 5000; i++) pool.execute(job); }                 ~ FIXED ~ gets 5000 tasks in all
            public void m() { pool.execute(job); }                                                    ~ UNKNOWN ~ is fed by `A.m`, which nothing in sight limits
            public void m() throws Exception { pool.submit(job).get(); }                              ~ FIXED ~ gets 1 task for each caller that waits
            public void m() throws Exception { pool.submit(job).get(1, u); }                          ~ UNKNOWN ~ is fed by `A.m`, which nothing in sight limits
            Semaphore room; public void m() { room.acquire(); pool.execute(() -> room.release()); }   ~ FIXED ~ gets 1 task for each permit of `room`
            Semaphore room; public void m() { room.acquire(); pool.execute(job); room.release(); }    ~ UNKNOWN ~ is fed by `A.m`, which nothing in sight limits
            enum Kind { X, Y } A() { for (Kind kind : Kind.values()) pool.execute(job); }             ~ FIXED ~ gets 2 tasks in all
            A() { pool.execute(job); Unseen.take(pool); }                                             ~ UNKNOWN ~ goes to code that can't be seen
            A() {}                                                                                    ~ UNKNOWN ~ has no use in sight
            A(List<Runnable> all) { all.forEach(pool::execute); }                                     ~ OPEN ~ is fed by a loop over data in `A`
            public void start() { for (String s : Unseen.lines()) pool.execute(job); }                ~ OPEN ~ is fed by a loop over data in `A.start`
            public void start() { while (Unseen.more()) pool.execute(job); }                          ~ OPEN ~ is fed by an open-ended loop in `A.start`
            @KafkaListener void on(String s) { m(); } void m() { pool.execute(job); }                 ~ OPEN ~ is fed by `A.on`, for each message
            @EventListener void on(ApplicationReadyEvent e) { pool.execute(job); }                    ~ FIXED ~ gets 1 task in all
            A(ScheduledExecutorService t) { t.scheduleAtFixedRate(() -> pool.execute(job), 1, 1, u); } ~ OPEN ~ is fed by a periodic task in `A`, on a timer
            """)
    void theLoadOfAFieldsPool(String members, LoadLevel level, String words) throws IOException {
        Load load = loadOf("""
                class A {
                    final int size = Integer.getInteger("size");
                    final ExecutorService pool = Executors.newFixedThreadPool(size);
                    boolean started;
                    Runnable job;
                    %s
                }
                """.formatted(members));

        assertThat(load.level() + " " + load.words()).isEqualTo(level + " " + words);
    }

    @Test
    void aLocalPoolIsJudgedAloneHoweverOftenItIsMade() throws IOException {
        Load load = loadOf("""
                class A { @GetMapping void get(List<Runnable> jobs) { for (Runnable job : jobs) {
                    ExecutorService pool = Executors.newFixedThreadPool(2); pool.execute(job); pool.execute(job); pool.shutdown();
                } } }
                """);

        assertThat(load.words()).isEqualTo("gets 2 tasks");
    }

    @Test
    void aLazyOrStaticPoolCountsEveryCall() throws IOException {
        assertThat(loadOf("""
                class A { Executor pool; public void m(Runnable job) { if (pool == null) { pool = Executors.newFixedThreadPool(2); } pool.execute(job); } }
                """).level()).isEqualTo(LoadLevel.UNKNOWN);
        assertThat(loadOf("""
                class A { static final Executor POOL = Executors.newFixedThreadPool(2); public A(Runnable job) { POOL.execute(job); } }
                """).level()).isEqualTo(LoadLevel.UNKNOWN);
    }

    @Test
    void theEntryPointIsFoundBehindAServicesInterface() throws IOException {
        Load load = loadOf(
                "class Impl implements Orders { Executor pool = Executors.newFixedThreadPool(2); @Override public void place() { pool.execute(() -> {}); } }",
                "interface Orders { void place(); }",
                "class OrderController { Orders orders; @PostMapping void place() { orders.place(); } }");

        assertThat(load.words()).isEqualTo("is fed by `OrderController.place`, for each request");
        assertThat(load.evidence().keySet()).extracting(Program::text).containsExactly("orders.place()");
    }

    private Load loadOf(String... sources) throws IOException {
        return Loads.on(new Program(folder, sources).model.pools().get(0));
    }
}
