package dev.safepool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.ConnectException;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.logging.LogRecord;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The log holds back repeats and never news, and accounts for what it held back. */
class LoggingTest extends PoolTestBase {
    private final AtomicLong now = new AtomicLong();
    private final PoolLog log = new PoolLog("test", now::get);
    private final RuntimeException boom = new IllegalStateException("boom");

    private static RuntimeException thrownAt(int line) {
        RuntimeException failure = new IllegalStateException("line " + line);
        failure.setStackTrace(new StackTraceElement[] {
            new StackTraceElement("Checks", "require", "Checks.java", 1),
            new StackTraceElement("Dao", "query", "Dao.java", line)
        });
        return failure;
    }

    @Test
    void repeatsAreCountedAndLoggedAgainAfterTenSeconds() {
        IntStream.range(0, 50).forEach(i -> log.failure(Fault.TASK, boom));
        log.flushIfDue();
        now.addAndGet(SECONDS.toNanos(10));
        log.flushIfDue();
        log.failure(Fault.TASK, boom);
        log.flush();
        assertThat(messages())
                .containsExactly(
                        "Pool \"test\": a task failed",
                        "Pool \"test\": repeated warnings were held back: 49 x a task failed, java.lang.IllegalStateException",
                        "Pool \"test\": a task failed");
    }

    @Test
    void anotherCallerOfOneHelperIsNews() {
        IntStream.range(0, 400).forEach(i -> log.failure(Fault.TASK, thrownAt(i % 40)));
        assertThat(logged).hasSize(40);
    }

    @Test
    void anotherCauseInOneWrapperIsNews() {
        for (Exception cause : new Exception[] {new ConnectException(), new IOException(), thrownAt(1), thrownAt(2)}) {
            IntStream.range(0, 3).forEach(i -> log.failure(Fault.TASK, new RuntimeException(cause)));
        }
        assertThat(logged).hasSize(4);
    }

    @Test
    void endlessVarietyIsBoundedAndHidesNoOtherClass() {
        IntStream.range(0, 3_000).forEach(i -> log.failure(Fault.TASK, thrownAt(i)));
        RuntimeException rare = new ArithmeticException();
        log.failure(Fault.TASK, rare);
        assertThat(logged).hasSize(1_001).last().returns(rare, LogRecord::getThrown);
    }

    @Test
    void everyDeathOfAPeriodicTaskIsLogged() {
        SafeScheduler scheduler = build(scheduler(1, 100).onFailure((task, failure) -> {}));
        IntStream.range(0, 30).forEach(i -> {
            Future<?> unused = scheduler.scheduleAtFixedRate(throwing(boom), 0, 1, MILLISECONDS);
        });
        eventually(() -> scheduler.getCompletedTaskCount() == 30);
        assertThat(messages()).hasSize(30).allMatch(text -> text.contains("will not run again: a lambda in"));
    }

    @Test
    void everyFailureIsLoggedOrCountedByTheEnd() {
        SafePool pool = busy(pool(1, 1, 100));
        IntStream.range(0, 100).forEach(i -> {
            Future<?> unused = pool.submit(throwing(boom));
        });
        pool.shutdown();
        gate.countDown();
        pool.close();
        int accounted = messages().stream()
                .mapToInt(text -> text.contains("held back") ? Integer.parseInt(text.replaceAll("\\D", "")) : 1)
                .sum();
        assertThat(accounted).isEqualTo(100);
    }

    @Test
    void exceptionThatCannotBeReadIsStillLogged() {
        RuntimeException hostile = new RuntimeException() {
            @Override
            public StackTraceElement[] getStackTrace() {
                throw new UnsupportedOperationException();
            }

            @Override
            public synchronized Throwable getCause() {
                throw new UnsupportedOperationException();
            }
        };
        log.failure(Fault.TASK, hostile);
        assertThat(logged.get(0).getThrown() == hostile).isTrue();
    }

    @Test
    void whatAHandlerRefusesGoesToStandardErrorAndHarmsNoWorker() throws Exception {
        PrintStream original = System.err;
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        System.setErr(new PrintStream(errors, true, "UTF-8"));
        try {
            onLog = () -> {
                throw new NoClassDefFoundError("handler");
            };
            SafePool pool = build(pool(1, 1, 5));
            Future<?> failing = pool.submit(throwing(boom));
            assertThat(result(pool.submit(() -> Thread.currentThread().getName())))
                    .isEqualTo("test-1");
            assertThat(failing).isDone();
        } finally {
            System.setErr(original);
        }
        assertThat(new String(errors.toByteArray(), UTF_8)).contains("a submitted task failed", "boom");
    }

    @Test
    void failureThatAFullHeapKeptFromTheLogIsLoggedLater() {
        PrintStream original = System.err;
        onLog = () -> {
            throw new OutOfMemoryError();
        };
        System.setErr(new PrintStream(new ByteArrayOutputStream()) {
            @Override
            public void println(String line) {
                throw new OutOfMemoryError();
            }
        });
        try {
            log.failure(Fault.TASK, boom);
        } finally {
            System.setErr(original);
        }
        onLog = NOTHING;
        logged.clear();
        log.flushIfDue();
        assertThat(logged).extracting(LogRecord::getThrown).containsExactly(boom);
    }

    @Test
    void nameCannotForgeALine() {
        new PoolLog("订单 {0}\r\nSEVERE: forged", now::get).failure(Fault.TASK, boom);
        assertThat(logged).singleElement().matches(record -> Objects.isNull(record.getParameters()));
        assertThat(messages().get(0)).contains("订单 {0}", "forged").doesNotContain("\n", "\r");
    }
}
