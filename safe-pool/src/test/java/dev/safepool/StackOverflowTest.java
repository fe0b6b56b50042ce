package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A submitter's stack overflows inside the pool. Its JVM only interprets, so that it always does at the same call. */
class StackOverflowTest {
    @Test
    void poolGoesOnWorking(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Application.class, "-Xint", "-Ddev.safepool.jmx=false"))
                .contains("fifo ran", "timers ran");
    }

    static final class Application {
        private Application() {}

        public static void main(String[] args) throws Exception {
            Duration soon = Duration.ofMillis(50);
            overflow(SafePool.builder("fifo")
                    .threads(1)
                    .queueCapacity(100_000)
                    .stallAfter(soon)
                    .build());
            overflow(SafePool.scheduler("timers")
                    .threads(1)
                    .queueCapacity(100_000)
                    .stallAfter(soon)
                    .build());
        }

        private static void overflow(SafePool pool) throws Exception {
            pool.submit(() -> {}).get();
            for (int round = 0; round < 10; round++) {
                Thread submitter = new Thread(null, () -> submitWithoutEnd(pool), "deep", 200_000 + 4_096L * round);
                submitter.setUncaughtExceptionHandler((thread, overflow) -> {});
                submitter.start();
                submitter.join();
            }
            System.out.println(
                    pool.stats().name() + " " + pool.submit(() -> "ran").get());
            pool.close();
        }

        @SuppressWarnings("InfiniteRecursion")
        private static void submitWithoutEnd(SafePool pool) {
            pool.execute(() -> {});
            submitWithoutEnd(pool);
        }
    }
}
