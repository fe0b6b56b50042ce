package dev.safepool;

import static dev.safepool.PoolTestBase.NOTHING;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A submitter's stack overflows inside the pool. Its JVM only interprets, so that it always does at the same call. */
class StackOverflowTest {
    @Test
    void poolGoesOnWorking(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Application.class, "-Xint", "-Ddev.safepool.jmx=false"))
                .contains("fifo ran", "timers ran");
    }

    @Test
    void poolStaysPromptWhereverTheStackEnds(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Sweep.class, "-Xint", "-Xss256k", "-Ddev.safepool.jmx=false"))
                .contains("all prompt");
    }

    /** Lets a call overflow at each of its steps in turn. No watchdog looks, so a lost wake-up stays lost. */
    static final class Sweep {
        private int framesToUnwind;
        private boolean overflowed;

        private interface Step {
            void run() throws Exception;
        }

        private interface Trial {
            boolean overflows(int spareFrames) throws Exception;
        }

        public static void main(String[] args) throws Exception {
            Sweep sweep = new Sweep();
            sweep.wakingAWorker(SafePool.builder("fifo")
                    .threads(2)
                    .queueCapacity(9)
                    .daemon()
                    .build());
            sweep.wakingAWorker(SafePool.scheduler("timers")
                    .threads(2)
                    .queueCapacity(9)
                    .daemon()
                    .build());
            sweep.handingOff();
            sweep.startingAWorker();
            sweep.waitingForRoom();
            System.out.println("all prompt");
        }

        private void wakingAWorker(SafePool pool) throws Exception {
            pool.engine.monitor.stop();
            pool.prestartAllCoreThreads();
            atEachDepth(spareFrames -> {
                pool.engine.workers.allThreads().forEach(Sweep::awaitSleep);
                boolean failed = overflows(spareFrames, () -> pool.execute(NOTHING));
                PoolTestBase.result(pool.submit(NOTHING));
                return failed;
            });
        }

        private void handingOff() throws Exception {
            SafePool pool = SafePool.builder("hand-off")
                    .threads(1)
                    .handOff()
                    .whenFull(Overload.block(PoolTestBase.LONG))
                    .daemon()
                    .build();
            pool.engine.monitor.stop();
            pool.prestartAllCoreThreads();
            atEachDepth(spareFrames -> {
                pool.engine.workers.allThreads().forEach(Sweep::awaitSleep);
                boolean failed = overflows(spareFrames, () -> pool.execute(NOTHING));
                pool.engine.workers.repair();
                PoolTestBase.result(pool.submit(NOTHING));
                return failed;
            });
        }

        private void startingAWorker() throws Exception {
            atEachDepth(spareFrames -> {
                SafePool pool = SafePool.builder("new")
                        .threads(1)
                        .queueCapacity(9)
                        .daemon()
                        .build();
                pool.engine.monitor.stop();
                boolean failed = overflows(spareFrames, () -> pool.execute(NOTHING));
                pool.engine.workers.repair();
                PoolTestBase.result(pool.submit(NOTHING));
                pool.shutdown();
                return failed;
            });
        }

        private void waitingForRoom() throws Exception {
            BlockingQueue<String> queue = BoundedQueues.fifo(1);
            queue.add("first");
            atEachDepth(spareFrames -> {
                boolean failed = overflows(spareFrames, () -> queue.offer("late", 1, MILLISECONDS));
                FutureTask<Boolean> offer = new FutureTask<>(() -> queue.offer("next", 1, HOURS));
                Thread producer = new Thread(offer);
                producer.setDaemon(true);
                producer.start();
                awaitSleep(producer);
                queue.take();
                PoolTestBase.result(offer);
                return failed;
            });
        }

        private static void atEachDepth(Trial trial) throws Exception {
            boolean unused = trial.overflows(500); // With stack enough to load and link the code.
            int spareFrames = 0;
            while (trial.overflows(spareFrames)) {
                spareFrames++;
            }
            if (spareFrames == 0) {
                throw new AssertionError("nothing overflowed");
            }
        }

        private boolean overflows(int spareFrames, Step step) throws Exception {
            framesToUnwind = spareFrames;
            overflowed = false;
            descend(step);
            return overflowed;
        }

        @SuppressWarnings("InfiniteRecursion")
        private void descend(Step step) throws Exception {
            try {
                descend(step);
            } catch (StackOverflowError bottom) {
                // The way back starts here.
            }
            if (framesToUnwind-- == 0) {
                try {
                    step.run();
                } catch (StackOverflowError e) {
                    overflowed = true;
                }
            }
        }

        private static void awaitSleep(Thread thread) {
            while (!PoolTestBase.isAsleep(thread)) {
                Thread.onSpinWait();
            }
        }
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
