package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Grade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text that fixes write. */
class RewriteTest {
    @TempDir
    Path folder;

    @TempDir
    Path classes;

    private String fixed(Grade grade, String text) throws IOException {
        Path file = Files.writeString(folder.resolve("A.java"), text);
        Fixer.fix(folder, grade);
        Javac.assertCompiles(List.of(file), 8, classes);
        return Files.readString(file);
    }

    @Test
    void keepsArgumentsCommentsAndIndentationAndPutsImportsRight() throws IOException {
        assertThat(fixed(Grade.UNSAFE, """
                package shop;

                import java.util.concurrent.ExecutorService;
                import java.util.concurrent.LinkedBlockingQueue;
                import java.util.concurrent.ThreadPoolExecutor;
                import java.util.concurrent.TimeUnit;

                class A {
                  static ExecutorService orderPool(int size) {
                    return new ThreadPoolExecutor(size, size, // one for each shard
                        0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                          /* kept */ return new Thread(task, "orders-" + size);
                        });
                  }
                }
                """)).isEqualTo("""
                package shop;

                import dev.safepool.Overload;
                import dev.safepool.SafePool;
                import java.time.Duration;
                import java.util.concurrent.ExecutorService;

                class A {
                  static ExecutorService orderPool(int size) {
                    return SafePool.builder("orders")
                        // one for each shard
                        .threads(size)
                        // TODO: check that 10,000 waiting tasks are enough; then submitters wait
                        .queueCapacity(10_000)
                        .threadFactory(task -> {
                          /* kept */ return new Thread(task, "orders-" + size);
                        })
                        .whenFull(Overload.block(Duration.ofSeconds(60)))
                        .build();
                  }
                }
                """);
    }

    @Test
    void keepsTabsAndLineEndsAndAvoidsNameClashes() throws IOException {
        String before = """
                class A {
                \tclass SafePool {}
                \tObject mailPool = java.util.concurrent.Executors.newCachedThreadPool();
                }""";
        String after = """
                class A {
                \tclass SafePool {}
                \tObject mailPool = dev.safepool.SafePool.builder("mail")
                \t\t\t// TODO: check that 256 threads are enough; more tasks are rejected
                \t\t\t.threads(0, 256)
                \t\t\t.handOff()
                \t\t\t.build();
                }""";
        assertThat(fixed(Grade.UNSAFE, before.replace("\n", "\r\n"))).isEqualTo(after.replace("\n", "\r\n"));
    }

    @Test
    void keepsAnImportThatJavadocLinksAndSpellsOutAClashingOne() throws IOException {
        assertThat(fixed(Grade.UNSAFE, """
                import java.util.concurrent.Executors;
                import javax.xml.datatype.Duration;

                /** See {@link Executors}. */
                class A {
                    static Object pool = Executors.newSingleThreadExecutor();
                }
                """))
                .contains("import java.util.concurrent.Executors;", "block(java.time.Duration.ofSeconds(60))");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Executors.newFixedThreadPool((n + 1)) | Executors.newFixedThreadPool((n + 1), namedThreads(\"mail\"))",
                "Executors.newCachedThreadPool() | Executors.newCachedThreadPool(namedThreads(\"mail\"))",
                "Executors.newCachedThreadPool(Executors.defaultThreadFactory()) | Executors.newCachedThreadPool(namedThreads(\"mail\"))",
                "Executors.newCachedThreadPool(Thread::new) | Executors.newCachedThreadPool(withThreadNames(\"mail\", Thread::new))",
                "Executors.newCachedThreadPool(r -> new Thread(r)) | Executors.newCachedThreadPool(withThreadNames(\"mail\", r -> new Thread(r)))",
                "new ScheduledThreadPoolExecutor(n, (r, p) -> r.run()) | new ScheduledThreadPoolExecutor(n, namedThreads(\"mail\"), (r, p) -> r.run())"
            })
    void aSafeFixOnlyNamesThreads(String before, String after) throws IOException {
        String text = "import java.util.concurrent.*;\nclass A { Object mailPool(int n, Runnable task) { return "
                + before + "; } }";
        assertThat(fixed(Grade.SAFE, text))
                .containsIgnoringWhitespaces("return " + after + ";")
                .doesNotContain("safepool");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Executors.newScheduledThreadPool(0) | .threads(1).queueCapacity(10_000).allowCoreTimeout().build()",
                "Executors.newScheduledThreadPool(n) | .threads(Math.max(1, n)).queueCapacity(10_000).build()",
                "Executors.newWorkStealingPool(n) | .threads(n).queueCapacity(10_000).allowCoreTimeout().daemon().whenFull",
                "Executors.newFixedThreadPool(n++, NamedThreadFactory.of(\"own\")) | builder(\"own\").threads(n++).queueCapacity(10_000).whenFull",
                "new ThreadPoolExecutor(size(), size(), 5, S, new LinkedBlockingQueue<>()) | .threads(size(), size()).queueCapacity(10_000).keepAlive(5, S)",
                "new ThreadPoolExecutor(n, Integer.MAX_VALUE, 5, S, new SynchronousQueue<>()) | .threads(n, Math.max(n, 256)).handOff().keepAlive(5, S).build()",
                "new ThreadPoolExecutor(2, Integer.MAX_VALUE, 5, S, new ArrayBlockingQueue<>(n)) | .threads(2, 256).queueCapacity(n).keepAlive(5, S).build()",
                "new ThreadPoolExecutor(2, 2, 0, S, backlog) | backlog = new LinkedBlockingQueue<>(10_000);",
                "new ThreadPoolExecutor(2, 4, 5, S, new ArrayBlockingQueue<>(n), new ThreadPoolExecutor.DiscardOldestPolicy()) | .threads(2, 4).queueCapacity(n).keepAlive(5, S).whenFull(Overload.discardOldest(task -> Logger"
            })
    void eachKindOfPoolKeepsItsSettings(String before, String expected) throws IOException {
        String text =
                "import dev.safepool.*;\nimport java.util.concurrent.*;\nclass A {\nstatic final TimeUnit S = TimeUnit.SECONDS;\n"
                        + "private final BlockingQueue<Runnable> backlog = new LinkedBlockingQueue<>();\nint size() { return backlog.size(); }\n"
                        + "Object make(int n) { return " + before + "; } }";
        assertThat(fixed(Grade.UNSAFE, text).replaceAll("\\s*// TODO.*", "").replaceAll("\\n\\s*\\.", "."))
                .contains(expected);
    }

    @ParameterizedTest
    @CsvSource({"rules,UNSAFE", "rules,SAFE", "projects/factories,UNSAFE", "cases,UNSAFE"})
    void everyFixtureCompilesOnceFixed(String fixtures, Grade grade) throws IOException {
        for (Path file : Lint.list(Lint.RESOURCES.resolve(fixtures))) {
            if (!Files.readString(file).contains("org.springframework")) {
                Files.copy(file, folder.resolve(file.getFileName().toString()));
            }
        }
        Fixer.fix(folder, grade);
        Javac.assertCompiles(Lint.list(folder), 17, classes);
    }
}
