package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.MoreExecutors;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Promises 7, 8 and 9 for futures that the pool did not hand out itself. */
class OtherFuturesTest extends PoolTestBase {
    private final IOException boom = new IOException("boom");
    private final List<Throwable> seen = new CopyOnWriteArrayList<>();
    private final Callable<Integer> failing = () -> {
        throw boom;
    };

    private SafePool watched(boolean scheduler) {
        return scheduler
                ? build(scheduler(1, 10).onFailure((task, failure) -> seen.add(failure)))
                : build(pool(1, 1, 10).onFailure((task, failure) -> seen.add(failure)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void heldFailureIsReportedOnceByEveryWayIn(boolean scheduler) throws Exception {
        SafePool pool = watched(scheduler);
        FutureTask<Integer> cancelled = new FutureTask<>(failing);
        cancelled.cancel(false);
        pool.execute(cancelled);
        pool.execute(new FutureTask<>(() -> 1));
        pool.execute(new FutureTask<>(failing));
        List<Future<?>> futures = List.of(
                pool.submit(new FutureTask<>(failing)),
                new ExecutorCompletionService<Integer>(pool).submit(failing),
                MoreExecutors.listeningDecorator(pool).submit(() -> {
                    Thread.currentThread().interrupt();
                    throw boom;
                }));
        finish(pool);
        assertThat(futures).allMatch(Future::isDone);
        assertThat(seen).containsExactly(boom, boom, boom, boom);
        assertThat(pool.stats().failed()).isEqualTo(4);
    }

    @Test
    void failureThatIsHeldAndAlsoThrownIsReportedOnce() throws Exception {
        SafePool pool = watched(false);
        pool.execute((Runnable) ForkJoinTask.adapt(throwing(new IllegalStateException())));
        finish(pool);
        assertThat(seen).hasSize(1);
    }

    @Test
    void periodicTaskReportsItsHeldFailureOnce() {
        SafeScheduler scheduler = (SafeScheduler) watched(true);
        Future<?> periodic = scheduler.scheduleAtFixedRate(new FutureTask<>(failing), 0, 1, MILLISECONDS);
        eventually(() -> scheduler.getCompletedTaskCount() > 3);
        assertThat(periodic).isNotDone();
        assertThat(seen).containsExactly(boom);
    }

    @Test
    void heldFailureIsLoggedAlsoWhenTheCallerRuns() {
        busy(pool(1, 1, 0).whenFull(Overload.callerRuns())).execute(new FutureTask<>(failing));
        assertThat(logged).extracting(LogRecord::getThrown).containsExactly(boom);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void completionServiceCancelFreesTheSlotAndDelivers(boolean scheduler) throws Exception {
        SafePool pool = watched(scheduler);
        occupy(pool, 1);
        CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
        Future<Integer> unwanted = service.submit(() -> 1);
        Future<Integer> wanted = service.submit(NOTHING, 2);
        unwanted.cancel(false);
        assertThat(pool.getQueue()).containsExactly((Runnable) wanted);
        assertThat(service.poll()).isSameAs(unwanted);
        finish(pool);
        assertThat(service.poll()).isSameAs(wanted);
        assertThat(service.poll()).isNull();
    }

    @Test
    void gracefulShutdownCancelsAndDeliversACompletionServicesFutures() {
        SafePool pool = busy(pool(1, 1, 5));
        CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
        Future<Integer> future = service.submit(() -> 1);
        assertThat(pool.shutdownGracefully(Duration.ZERO)).containsExactly((Runnable) future);
        assertThat(service.poll()).isSameAs(future).isCancelled();
    }

    @Test
    void completionServicesFutureThatComesBackStillDelivers() throws Exception {
        SafePool pool = busy(pool(1, 1, 5));
        CompletionService<Integer> service = new ExecutorCompletionService<>(pool);
        Future<Integer> future = service.submit(() -> 1);
        pool.shutdownNow().forEach(Runnable::run);
        assertThat(service.poll()).isSameAs(future);
        assertThat(future.get()).isOne();
    }

    @Test
    void refusedSubmissionLeavesNothingForTheNext() throws Exception {
        SafePool full = busy(pool(1, 1, 0));
        CompletionService<Integer> refusing = new ExecutorCompletionService<>(full);
        assertThatThrownBy(() -> refusing.submit(() -> 1)).isInstanceOf(PoolFullException.class);
        CompletionService<Integer> indirect =
                new ExecutorCompletionService<>(Executors.unconfigurableExecutorService(build(pool(1, 1, 5))));
        assertThat(result(indirect.submit(() -> 2))).isEqualTo(2);
        assertThat(refusing.poll()).isNull();
    }
}
