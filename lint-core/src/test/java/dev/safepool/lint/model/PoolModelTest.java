package dev.safepool.lint.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.load.Inventory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolModelTest {
    @TempDir
    Path folder;

    @Test
    void aFactoryGivesOnePoolForEachCallerWithThatCallersSettings() throws IOException {
        Program program = new Program(folder, """
                class A {
                    static ExecutorService make(int n) { return Executors.newFixedThreadPool(n * 2); }
                    ExecutorService small = make(1);
                    ExecutorService large = make(8);
                }
                """);

        assertThat(program.model.pools())
                .extracting(pool -> pool.usage().variable().name() + " "
                        + Inventory.describe(pool.settings().max()))
                .containsExactly("small 2", "large 16");
    }

    @Test
    void aSetterOnAFieldSeesTheArgumentsOfTheCallThatMadeThePool() throws IOException {
        Program program = new Program(folder, """
                class A {
                    final ThreadPoolExecutor pool;
                    A(int n) {
                        pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.DAYS, new SynchronousQueue<>());
                        grow(n + 1);
                    }
                    A(int n, int m) { this(n); }
                    void grow(int n) { pool.setKeepAliveTime(n, TimeUnit.DAYS); }
                }
                class B {
                    final ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, TimeUnit.DAYS, new SynchronousQueue<>());
                    B(int n) { pool.setMaximumPoolSize(n); }
                    static B one = new B(7);
                }
                """);

        assertThat(program.model.pools())
                .extracting(pool -> Inventory.describe(pool.settings().max()))
                .containsExactly("1", "7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            pool.shutdown();                                                         @ true  @ false
            pool.execute(job);                                                       @ false @ false
            stop(same(pool));                                                        @ true  @ false
            same(same(pool)).execute(job); same(same(pool)).shutdown();              @ true  @ false
            CompletableFuture.runAsync(job, pool);                                   @ false @ false
            Unknown.take(pool);                                                      @ false @ true
            for (ExecutorService each : List.of(pool)) each.shutdown();              @ true  @ true
            """)
    void aPoolIsFollowedThroughHelpersAndContainers(String use, boolean shutDown, boolean escapes) throws IOException {
        Program program = new Program(folder, """
                class A {
                    void m(Runnable job) { ExecutorService pool = Executors.newFixedThreadPool(1); %s }
                    ExecutorService same(ExecutorService e) { return itself(e); }
                    ExecutorService itself(ExecutorService e) { return e; }
                    void stop(ExecutorService e) { e.shutdownNow(); }
                }
                """.formatted(use));
        PoolUsage usage = program.model.pools().get(0).usage();

        assertThat(List.of(usage.isShutDown(), usage.escapes())).containsExactly(shutDown, escapes);
    }

    @Test
    void aHelperSubmitsOnceForEachCallerAndOnlyToThatCallersPool() throws IOException {
        Program program = new Program(folder, """
                class A {
                    final Executor first = Executors.newFixedThreadPool(1);
                    final Executor second = Executors.newFixedThreadPool(1);
                    static void on(Executor pool, Runnable job) { pool.execute(job); }
                    void m() { on(first, () -> {}); on(first, () -> {}); on(second, () -> {}); }
                }
                """);

        assertThat(program.model.pools())
                .extracting(pool -> pool.usage().submissions().all().size())
                .containsExactly(2, 1);
    }

    @Test
    void poolsInOneRegistryShareTheirWorkload() throws IOException {
        Program program = new Program(folder, """
                class A {
                    final Map<String, Executor> pools = new HashMap<>();
                    void open() { pools.put("a", Executors.newFixedThreadPool(1)); pools.put("b", Executors.newFixedThreadPool(2)); }
                    void run(String key) { pools.get(key).execute(() -> {}); }
                }
                """);
        List<Pool> pools = program.model.pools();

        assertThat(pools.get(0).usage().workload())
                .isSameAs(pools.get(1).usage().workload());
        assertThat(program.model.poolsOf(program.call("execute")).all()).isEqualTo(pools);
    }
}
