package dev.safepool.springruns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SampleServiceIT {
    private static final String BOUND = "spring.task.execution.pool.queue-capacity=40";
    private static final Duration GRACE = Duration.ofSeconds(30);
    private static final int TERMINATED = 128 + 15;

    /** 150 MB. */
    private static final int RECEIPTS = 600;

    @TempDir
    Path folder;

    @Test
    void asWrittenItFailsTheCheck() throws Exception {
        Sample.Verdict verdict = new Sample(folder).check();

        assertThat(verdict.output()).contains("error[UnboundedQueue]", "safe-pool-spring-boot-starter");
        assertThat(verdict.exitCode()).isOne();
    }

    @Test
    void withTheStarterAndOnePropertyItPassesTheCheck() throws Exception {
        Sample sample = new Sample(folder);
        sample.addStarter(BOUND);

        Sample.Verdict verdict = sample.check();

        assertThat(verdict.output()).contains("Passed: no findings");
        assertThat(verdict.exitCode()).isZero();
    }

    @Test
    void asWrittenItRunsOutOfMemory() throws Exception {
        try (RunningService service = new Sample(folder).start()) {
            service.awaitStart();

            assertThat(service.load(RECEIPTS)).hasSizeGreaterThan(40);

            assertThat(service.exitCodeWithin(GRACE)).isNotZero();
            assertThat(service.log()).contains("java.lang.OutOfMemoryError");
        }
    }

    @Test
    void theStarterAsksForItsBound() throws Exception {
        Sample sample = new Sample(folder);
        sample.addStarter();

        try (RunningService service = sample.start()) {
            assertThat(service.exitCodeWithin(Duration.ofSeconds(90))).isOne();
            assertThat(service.log())
                    .contains("APPLICATION FAILED TO START", "Set spring.task.execution.pool.queue-capacity to")
                    .doesNotContain("\tat ");
        }
    }

    @Test
    void withTheStarterAndOnePropertyItSurvivesShowsItsPoolsAndDrains() throws Exception {
        Sample sample = new Sample(folder);
        sample.addStarter(BOUND);

        try (RunningService service = sample.start()) {
            service.awaitStart();
            assertThat(service.poolAttribute("applicationTaskExecutor", "QueueCapacity"))
                    .isEqualTo(40);
            assertThat(service.poolAttribute("taskScheduler", "QueueCapacity")).isEqualTo(10_000);

            List<Integer> accepted = service.load(RECEIPTS);

            assertThat(service.get("/actuator/health")).contains("UP");
            assertThat(service.get("/actuator/metrics/executor.queued"))
                    .contains("applicationTaskExecutor", "taskScheduler");
            assertThat(service.get("/actuator/metrics/safepool.rejected"))
                    .contains("\"value\":" + ((double) RECEIPTS - accepted.size()));
            assertThat(sent(service)).as("work is left for the stop").hasSizeLessThan(accepted.size() - 8);

            service.sendSigterm();

            assertThat(service.exitCodeWithin(GRACE)).isEqualTo(TERMINATED);
            assertThat(sent(service)).containsExactlyInAnyOrderElementsOf(accepted);
            assertThat(service.log()).doesNotContain("OutOfMemoryError").contains("[scheduling-1] [] Bytes sent");
        }
    }

    /** Its mail server takes a second, which is a stall by this setting. */
    @Test
    void aStallShowsInActuatorAndAResizeCuresIt() throws Exception {
        Sample sample = new Sample(folder);
        sample.addStarter(
                BOUND,
                "spring.task.execution.pool.core-size=1",
                "safe-pool.execution.stall-after=200ms",
                "management.endpoints.web.exposure.include=health,threadpools",
                "management.endpoint.health.show-details=always");
        String pool = "/actuator/threadpools/applicationTaskExecutor";

        try (RunningService service = sample.start()) {
            service.awaitStart();
            List<Integer> accepted = service.load(60);
            assertThat(accepted).hasSizeBetween(41, 59);

            await().untilAsserted(() -> assertThat(service.get("/actuator/health/threadPools"))
                    .contains("STALLED", "applicationTaskExecutor", "Mailer.send(Mailer.java"));
            assertThat(service.get(pool)).contains("lastStall", "Mailer.send(Mailer.java");

            assertThat(service.post(pool, "{\"coreSize\":50}")).contains("\"maxSize\":50");

            await().untilAsserted(() -> assertThat(sent(service)).containsExactlyInAnyOrderElementsOf(accepted));
            assertThat(service.get("/actuator/health/threadPools")).contains("UP");
            assertThat(service.log()).containsPattern("INFO .*Pool \"applicationTaskExecutor\".* 50");
        }
    }

    /** The receipts that a pooled thread has logged under their own request's MDC. */
    private static List<Integer> sent(RunningService service) throws IOException {
        return Pattern.compile("\\[task-\\d+] \\[request-(\\d+)] Sent receipt \\1\\b")
                .matcher(service.log())
                .results()
                .map(line -> Integer.valueOf(line.group(1)))
                .toList();
    }
}
