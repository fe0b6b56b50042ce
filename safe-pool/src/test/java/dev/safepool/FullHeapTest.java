package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a JVM of its own, the heap fills while pools of each kind have work. Once there is room, nothing is missing. */
class FullHeapTest {
    @Test
    void nothingIsLostOrHidden(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Application.class, "-Xmx16m", "-XX:+UseSerialGC", "-XX:-UseTLAB"))
                .contains(
                        "the filler failed with java.lang.OutOfMemoryError",
                        "Pool \"fifo\": a submitted task failed",
                        "every task ran once",
                        "all pools ended");
    }

    static final class Application {
        private static final int TASKS = 5;

        private static volatile Object[] ballast;
        private static volatile boolean mayFill;
        private static volatile boolean full;

        private Application() {}

        public static void main(String[] args) throws Exception {
            pause();
            SafePool fifo = SafePools.single("fifo", 10);
            SafePool priority = SafePool.builder("priority")
                    .threads(1)
                    .queue(BoundedQueues.priority(10, Comparator.comparingInt(task -> 0)))
                    .recordTimes()
                    .build();
            SafePool cached = SafePools.cached("cached", 1);
            SafeScheduler timers = SafePools.scheduled("timers", 1, 10);

            Future<?> filler = fifo.submit(Application::exhaustHeap);
            priority.execute(Application::failOnceFull);
            cached.execute(Application::failOnceFull);
            AtomicInteger beats = new AtomicInteger();
            Future<?> heartbeat = timers.scheduleWithFixedDelay(
                    () -> {
                        awaitFull();
                        beats.incrementAndGet();
                    },
                    0,
                    1,
                    MILLISECONDS);
            AtomicInteger runs = new AtomicInteger();
            List<Future<?>> queued = new ArrayList<>();
            for (int i = 0; i < TASKS; i++) {
                for (SafePool pool : new SafePool[] {fifo, priority, timers}) {
                    queued.add(pool.submit((Runnable) runs::incrementAndGet));
                }
            }

            filler.isDone(); // Links the calls of the loop below while there is room.
            beats.get();
            mayFill = true;
            while (!filler.isDone() || beats.get() == 0) {
                pause();
            }
            for (int i = 0; i < 30; i++) {
                pause(); // Lets the workers meet the full heap, though the test holds without.
            }
            ballast = null;

            for (Future<?> future : queued) {
                future.get();
            }
            for (int before = beats.get(); beats.get() < before + 3 && !heartbeat.isDone(); ) {
                pause();
            }
            try {
                filler.get();
            } catch (ExecutionException e) {
                System.out.println("the filler failed with " + e.getCause());
            }
            while (cached.getActiveCount() > 0) {
                pause();
            }
            cached.submit(() -> {}).get();
            System.out.println(runs.get() == queued.size() && !heartbeat.isDone() ? "every task ran once" : "lost");
            SafePools.all().forEach(SafePool::close);
            System.out.println("all pools ended");
        }

        private static void exhaustHeap() {
            while (!mayFill) {
                pause();
            }
            for (int size = 1 << 15; ; size /= 8) {
                try {
                    while (true) {
                        Object[] link = new Object[size];
                        link[0] = ballast;
                        ballast = link;
                    }
                } catch (OutOfMemoryError noRoomForThisSize) {
                    if (size == 1) {
                        full = true;
                        throw noRoomForThisSize;
                    }
                }
            }
        }

        private static void failOnceFull() {
            awaitFull();
            throw new IllegalStateException("there is no room to make this");
        }

        private static void awaitFull() {
            while (!full) {
                pause();
            }
        }

        private static void pause() {
            LockSupport.parkNanos(10_000_000);
        }
    }
}
