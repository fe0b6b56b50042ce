package dev.safepool;

import static java.util.concurrent.TimeUnit.HOURS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What a framework around a pool needs: names for its tasks, a count of what it catches, and a trail of resizes. */
class FrameworkSupportTest extends PoolTestBase {
    private final RuntimeException boom = new IllegalStateException("boom");

    private record Named(Supplier<String> name, Runnable body) implements Runnable, NamedTask {
        @Override
        public void run() {
            body.run();
        }

        @Override
        public String taskName() {
            return name.get();
        }
    }

    private static final class Query implements Callable<Integer>, NamedTask {
        @Override
        public Integer call() {
            return 1;
        }

        @Override
        public String taskName() {
            return "query\nforged";
        }
    }

    @Test
    void kindIsTheTasksNameThenItsWrappersThenItsClass() {
        SafePool wrapped = busy(pool(1, 1, 10).decorate(task -> new Named(() -> "Mailer.send", task)));
        wrapped.execute(NOTHING);
        Future<?> unused = wrapped.submit(NOTHING);
        unused = wrapped.submit(new Query());
        assertThat(Reports.commonestKinds(wrapped.engine.queue.snapshot()))
                .containsSubsequence("2 x Mailer.send", "1 x query\\u000aforged");

        SafePool nameless = busy(pool(1, 1, 10).decorate(task -> new Named(() -> null, task)));
        nameless.execute(new Probe());
        nameless.execute(new Named(
                () -> {
                    throw boom;
                },
                NOTHING));
        assertThat(Reports.commonestKinds(nameless.engine.queue.snapshot()))
                .contains("1 x " + Probe.class.getName(), "1 x " + Named.class.getName());
    }

    @Test
    void periodicTaskDiesUnderItsWrappersName() {
        SafeScheduler jobs = build(scheduler(1, 1).decorate(task -> new Named(() -> "Jobs.sweep", task)));
        Future<?> unused = jobs.scheduleAtFixedRate(throwing(boom), 0, 1, HOURS);
        eventually(() -> !logged.isEmpty());
        assertThat(messages().get(0)).endsWith("will not run again: Jobs.sweep");
    }

    @Test
    void caughtFailureCountsOnceAndSilently() throws Exception {
        List<Throwable> seen = new CopyOnWriteArrayList<>();
        SafePool other = build(pool(1, 1, 10));
        SafePool pool = build(pool(1, 1, 10).onFailure((task, failure) -> seen.add(failure)));
        SafePools.countFailure();
        for (int i = 0; i < 3; i++) {
            pool.execute(() -> {
                SafePools.countFailure();
                SafePools.countFailure();
            });
            pool.execute(NOTHING);
        }
        finish(pool);
        assertThat(pool.stats().failed()).isEqualTo(3);
        assertThat(other.stats().failed()).isZero();
        assertThat(seen).isEmpty();
        assertThat(logged).isEmpty();
    }

    @Test
    void failureThatAlsoReachesThePoolCountsOnceInEitherOrder() throws Exception {
        List<Throwable> seen = new CopyOnWriteArrayList<>();
        SafePool pool = build(pool(1, 1, 10).onFailure((task, failure) -> {
            seen.add(failure);
            SafePools.countFailure();
        }));
        Runnable countsAndThrows = () -> {
            SafePools.countFailure();
            throw boom;
        };
        pool.execute(countsAndThrows);
        Future<?> unused = pool.submit(countsAndThrows);
        pool.execute(SafePools::countFailure);
        pool.execute(throwing(boom));
        finish(pool);
        assertThat(pool.stats().failed()).isEqualTo(4);
        assertThat(seen).hasSize(3);
    }

    @Test
    void onlyRealChangesOfSizeAreLogged() {
        SafePool pool = build(pool(1, 2, 10));
        pool.resize(1, 2);
        pool.setQueueCapacity(10);
        assertThatThrownBy(() -> pool.setCorePoolSize(3)).isInstanceOf(IllegalArgumentException.class);
        pool.resize(2, 4);
        pool.setCorePoolSize(3);
        pool.setMaximumPoolSize(5);
        pool.setQueueCapacity(20);
        assertThat(notices)
                .containsExactly(
                        "Pool \"test\": threads changed from core 1, max 2 to core 2, max 4",
                        "Pool \"test\": threads changed from core 2, max 4 to core 3, max 4",
                        "Pool \"test\": threads changed from core 3, max 4 to core 3, max 5",
                        "Pool \"test\": queue capacity changed from 10 to 20");
    }
}
