package dev.safepool;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only stopping a pool interrupts what a thread factory runs around a worker. */
class ThreadSetUpTest extends PoolTestBase {
    private final CountDownLatch settingUp = new CountDownLatch(1);
    private final CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    private final ThreadFactory slowToSetUp = worker -> new Thread(() -> {
        settingUp.countDown();
        awaitGate();
        interrupted.complete(Thread.currentThread().isInterrupted());
        worker.run();
    });

    static Stream<Named<Consumer<SafePool>>> wakeUps() {
        return Stream.of(
                Named.of("the watchdog", pool -> pool.engine.workers.idle.wakeIfOverlooked()),
                Named.of("a new keep-alive", pool -> pool.setKeepAliveTime(1, SECONDS)),
                Named.of("a lower core size", pool -> pool.setCorePoolSize(0)),
                Named.of("shutdown", SafePool::shutdown));
    }

    @ParameterizedTest
    @MethodSource("wakeUps")
    void wakingIdleWorkersSparesSetUp(Consumer<SafePool> wakeUp) throws Exception {
        SafeScheduler scheduler = build(scheduler(1, 10).threadFactory(slowToSetUp));
        Future<Integer> task = scheduler.submit(() -> 1);
        await(settingUp);
        wakeUp.accept(scheduler);
        assertThat(scheduler.getActiveCount()).isZero();
        finish(scheduler);
        assertThat(result(interrupted)).isFalse();
        assertThat(result(task)).isOne();
    }

    @Test
    void stoppingInterruptsSetUp() throws Exception {
        SafePool pool = build(pool(1, 1, 10).threadFactory(slowToSetUp));
        pool.prestartCoreThread();
        await(settingUp);
        pool.shutdownNow();
        assertThat(result(interrupted)).isTrue();
    }

    @Test
    void wakeUpsThatRaceWithRetirementSpareTearDown() throws Exception {
        List<Boolean> interruptedAtTheEnd = new CopyOnWriteArrayList<>();
        for (int round = 0; round < 50; round++) {
            CountDownLatch wakeUpsOver = new CountDownLatch(1);
            CountDownLatch tornDown = new CountDownLatch(1);
            SafePool pool = build(pool(1, 1, 1)
                    .threadFactory(worker -> new Thread(() -> {
                        worker.run();
                        try {
                            wakeUpsOver.await();
                            interruptedAtTheEnd.add(Thread.currentThread().isInterrupted());
                        } catch (InterruptedException e) {
                            interruptedAtTheEnd.add(true);
                        }
                        tornDown.countDown();
                    })));
            pool.prestartCoreThread();
            pool.shutdown();
            while (!pool.isTerminated()) {
                pool.engine.workers.idle.wakeAll();
            }
            wakeUpsOver.countDown();
            await(tornDown);
        }
        assertThat(interruptedAtTheEnd).containsOnly(false);
    }
}
