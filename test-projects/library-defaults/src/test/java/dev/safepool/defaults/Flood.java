package dev.safepool.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * What a pool does with more blocked tasks than any small bound allows.
 *
 * @param threads how many tasks began
 * @param refused whether the pool turned one down
 * @param threadName that of the first task
 */
record Flood(int threads, boolean refused, String threadName) {
    static final int TASKS = 1_200;

    /** Waits until the expected number of tasks has begun, so a pool that starts fewer fails here. */
    static Flood of(Executor pool, int tasks, int expectedThreads) throws InterruptedException {
        CountDownLatch release = new CountDownLatch(1);
        BlockingQueue<String> begun = new LinkedBlockingQueue<>();
        List<String> names = new ArrayList<>();
        Runnable task = () -> {
            begun.add(Thread.currentThread().getName());
            try {
                release.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        boolean refused = false;
        try {
            for (int i = 0; i < tasks; i++) {
                pool.execute(task);
            }
        } catch (RejectedExecutionException full) {
            refused = true;
        }
        try {
            while (names.size() < expectedThreads) {
                String name = begun.poll(20, TimeUnit.SECONDS);
                assertThat(name)
                        .as("thread %d of %d", names.size() + 1, expectedThreads)
                        .isNotNull();
                names.add(name);
            }
            return new Flood(names.size() + begun.size(), refused, names.get(0));
        } finally {
            release.countDown();
        }
    }
}
