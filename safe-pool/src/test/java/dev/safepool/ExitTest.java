package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pool in a JVM that is exiting. */
class ExitTest {
    @Test
    void closeWaitsOnlyForTheGraceAndFailuresReachStandardError(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Application.class))
                .contains(
                        "IllegalStateException: last flush failed",
                        "Pool \"in hook\": the JVM is exiting",
                        "Pool \"before exit\": the JVM is exiting",
                        "queued future cancelled true");
    }

    static final class Application {
        private Application() {}

        public static void main(String[] args) throws Exception {
            Logger root = Logger.getLogger("");
            root.info("started");
            SafePool closedInHook = endless("in hook");
            Future<?> queued = closedInHook.submit(() -> {});
            Thread earlyCloser = new Thread(endless("before exit")::close);
            earlyCloser.start();
            SafePool flusher = SafePools.single("flusher", 2);
            Future<?> sameKindBeforeExit = flusher.submit(() -> failWith("early flush failed"));
            flusher.submit(sameKindBeforeExit::isDone).get();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                while (root.getHandlers().length > 0) {
                    LockSupport.parkNanos(1_000_000);
                }
                Future<?> unused = flusher.submit(() -> failWith("last flush failed"));
                flusher.close();
                closedInHook.close();
                while (earlyCloser.isAlive()) {
                    LockSupport.parkNanos(1_000_000);
                }
                System.out.println("queued future cancelled " + queued.isCancelled());
            }));
            System.exit(0);
        }

        private static void failWith(String message) {
            RuntimeException failure = new IllegalStateException(message);
            failure.setStackTrace(new StackTraceElement[0]);
            throw failure;
        }

        private static SafePool endless(String name) throws InterruptedException {
            SafePool pool = SafePool.builder(name)
                    .threads(1)
                    .queueCapacity(1)
                    .shutdownGrace(Duration.ofMillis(50))
                    .build();
            CountDownLatch started = new CountDownLatch(1);
            pool.execute(() -> {
                started.countDown();
                new Semaphore(0).acquireUninterruptibly();
            });
            started.await();
            return pool;
        }
    }
}
