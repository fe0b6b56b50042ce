package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.PoolSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InventoryTest {
    @TempDir
    Path folder;

    @Test
    void listingThePoolsChangesNoFinding() {
        Path fixtures = Lint.RESOURCES.resolve("rules");
        Analysis listed = Lint.analyse(fixtures);
        Analysis unlisted = Lint.withoutPools(fixtures);

        assertThat(listed.pools()).isNotEmpty();
        assertThat(unlisted.pools()).isEmpty();
        assertThat(unlisted.findings()).hasToString(listed.findings().toString());
    }

    @Test
    void aPoolHasTheFindingsInItsFactoryAndAtItsUsesButNotThoseOfItsNeighbours() throws IOException {
        assertThat(pools("""
                        import java.util.concurrent.*;
                        class A {
                            static ThreadFactory named = task -> new Thread(task, "a");
                            static ExecutorService fixed(int n) {
                                return Executors.newFixedThreadPool(n, named);
                            }
                            static ExecutorService with(BlockingQueue<Runnable> queue) {
                                return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue, named);
                            }
                            static final ExecutorService MAIL = fixed(2);
                            static final ExecutorService AUDIT = fixed(3);
                            static final ExecutorService LOOSE = with(new LinkedBlockingQueue<>());
                            static final ExecutorService TIGHT = with(new ArrayBlockingQueue<>(9));
                            void send(String text) {
                                MAIL.submit(() -> { throw new IllegalStateException(text); });
                            }
                        }
                        """))
                .extracting(pool -> pool.name() + " "
                        + pool.findings().stream()
                                .map(finding -> finding.rule().id() + ":"
                                        + finding.span().line())
                                .sorted()
                                .toList())
                // Lines 10 and 11 are what a baseline would report for a new caller of the factory.
                .containsExactly(
                        "MAIL [IgnoredFuture:15, UnboundedQueue:10, UnboundedQueue:5]",
                        "AUDIT [UnboundedQueue:11, UnboundedQueue:5]",
                        "LOOSE [UnboundedQueue:12]",
                        "TIGHT []");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cpus              | cpus                  | 1 per CPU
            4 * cpus          | 4 * cpus              | 4 per CPU
            Math.max(4, cpus) | Math.max(4, cpus)     | 8 (if there are 8 CPUs)
            2                 | 2 * cpus              | core 2, maximum 2 per CPU
            given             | 100                   | up to 100
            2                 | given                 | core 2, maximum unknown
            0                 | Integer.MAX_VALUE     | unlimited
            """)
    void sizesAreInPlainWords(String core, String max, String words) throws IOException {
        assertThat(pools("""
                        import java.util.concurrent.*;
                        public class A {
                            public Executor make(int given) {
                                int cpus = Runtime.getRuntime().availableProcessors();
                                return new ThreadPoolExecutor(%s, %s, 1, TimeUnit.SECONDS, new SynchronousQueue<>());
                            }
                        }
                        """.formatted(core, max)))
                .extracting(PoolSummary::threads)
                .containsExactly(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            task -> new Thread(task, "mail_" + n++)                      | mail
            task -> new Thread(task, String.format("mail-%02d-io", n++)) | mail-*-io
            task -> new Thread(task, "mail-%d".formatted(n++))           | mail
            task -> new Thread(task, owner + "-mail-" + n++)             | *-mail
            new Named()                                                  | named
            this::thread                                                 | made
            task -> new Thread(task, owner + "-" + n++)                  |
            task -> new Thread(task, System.getProperty("key"))          |
            """)
    void threadsAreKnownByTheFixedPartsOfTheirNames(String factory, String name) throws IOException {
        assertThat(pools("""
                        import java.util.concurrent.*;
                        public class A {
                            int n;
                            public String owner;
                            final Executor pool = Executors.newCachedThreadPool(%s);
                            Thread thread(Runnable task) { return new Thread(task, "made-" + n++); }
                            class Named implements ThreadFactory {
                                public Thread newThread(Runnable task) { return new Thread(task, "named-" + n++); }
                            }
                        }
                        """.formatted(factory)))
                .extracting(PoolSummary::threadName)
                .containsExactly(name);
    }

    @Test
    void aPlaceThatGetsOneOfTwoPoolsHasTheThreadNamesOfBoth() throws IOException {
        assertThat(pools("""
                        import java.util.concurrent.*;
                        public class A {
                            final Executor pool = make(Boolean.getBoolean("epoll"));
                            private static Executor make(boolean epoll) {
                                if (epoll) {
                                    return Executors.newCachedThreadPool(task -> new Thread(task, "epoll"));
                                }
                                return Executors.newCachedThreadPool(task -> new Thread(task, "nio"));
                            }
                        }
                        """)).extracting(PoolSummary::threadName).containsExactly("epoll or nio");
    }

    private List<PoolSummary> pools(String source) throws IOException {
        return Lint.analyse(folder, source).pools();
    }
}
