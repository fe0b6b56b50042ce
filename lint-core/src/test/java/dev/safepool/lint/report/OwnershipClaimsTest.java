package dev.safepool.lint.report;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Shows the JDK doing what the pages of SharedPoolShutdown and UncancelledPeriodicTask say that it does. */
@Timeout(30)
class OwnershipClaimsTest {
    private record Client(ExecutorService shared) {
        void send() {
            shared.execute(() -> {});
        }

        void close() {
            shared.shutdown();
        }
    }

    @Test
    void closingOneClientHasTheTasksOfAnotherRejected() {
        ExecutorService shared = Executors.newFixedThreadPool(1);
        Client other = new Client(shared);
        other.send();

        new Client(shared).close();

        assertThatThrownBy(other::send).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void aPeriodicTaskRunsOnAfterItsObjectHasEndedUntilItIsCancelled() throws InterruptedException {
        ScheduledThreadPoolExecutor shared = new ScheduledThreadPoolExecutor(1);
        AtomicBoolean closed = new AtomicBoolean();
        CountDownLatch runsAfterClose = new CountDownLatch(3);
        try {
            ScheduledFuture<?> sweep = shared.scheduleWithFixedDelay(
                    () -> {
                        if (closed.get()) {
                            runsAfterClose.countDown();
                        }
                    },
                    0,
                    1,
                    MILLISECONDS);

            closed.set(true);
            runsAfterClose.await();

            assertThat(sweep.cancel(false)).as("it was still scheduled").isTrue();
        } finally {
            shared.shutdownNow();
        }
    }
}
