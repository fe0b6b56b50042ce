package dev.safepool.demo;

import dev.safepool.PoolListener;
import dev.safepool.PoolStats;
import dev.safepool.SafePool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Phaser;

/** Each checkout joins a price that needs a thread of the same pool. Once every thread does so, only the log can tell. */
public final class StarvationDemo {
    private static final int THREADS = 4;

    private StarvationDemo() {}

    public static void main(String[] args) throws InterruptedException {
        CountDownLatch reported = new CountDownLatch(1);
        SafePool pool = SafePool.builder("checkout")
                .threads(THREADS)
                .queueCapacity(100)
                .stallAfter(Duration.ofSeconds(1)) // So as not to wait for the default minute.
                .listener(new PoolListener() {
                    @Override
                    public void stalled(PoolStats stats, String report) {
                        reported.countDown(); // Only ends the demonstration.
                    }
                })
                .daemon()
                .build();
        Phaser rushHour = new Phaser(THREADS);
        for (int i = 0; i < THREADS; i++) {
            pool.execute(() -> {
                rushHour.arriveAndAwaitAdvance();
                checkOut(pool);
            });
        }
        reported.await();
    }

    private static void checkOut(Executor pool) {
        int price = CompletableFuture.supplyAsync(() -> 42, pool).join();
        System.out.println("paid " + price);
    }
}
