package dev.safepool.springruns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The user's loop on the sample service: record, check, fix, and run the same load again. */
@Timeout(300)
class ObservedServiceIT {
    private static final int RECEIPTS = 1_300;
    private static final String CONFIRMED =
            "error\\[UnboundedQueue].*confirmed by a recording: up to 1,\\d{3} tasks waiting";

    @TempDir
    Path folder;

    @Test
    void bootsDefaultPoolIsConfirmedAndItsSuggestedBoundTakesTheLoad() throws Exception {
        Sample sample = new Sample(folder);
        record(sample);

        String report = sample.lint("check", ".", "--observed", "observed").output();

        assertThat(report)
                .containsPattern(CONFIRMED)
                .contains("# Measured: up to 1,")
                .containsPattern("queue-capacity=2\\d00");
        Files.write(
                folder.resolve("src/main/resources/application.properties"),
                Pattern.compile("spring\\.task\\.execution\\.pool\\.[\\w-]+=\\d+")
                        .matcher(report)
                        .results()
                        .map(line -> line.group())
                        .toList(),
                StandardOpenOption.APPEND);
        assertTakesTheLoad(sample);
    }

    @Test
    void aSettingIsSizedWhereItStands() throws Exception {
        Sample sample = new Sample(folder);
        Path settings = Files.write(
                folder.resolve("src/main/resources/application.properties"),
                List.of("spring.task.execution.pool.max-size=8"),
                StandardOpenOption.APPEND);
        record(sample);

        sample.lint("fix", ".", "--unsafe", "--observed", "observed");

        assertThat(Files.readString(settings))
                .containsPattern("# Measured: up to 1,.*\\n.*max-size=8\\n.*queue-capacity=2\\d00");
        assertTakesTheLoad(sample);
    }

    @Test
    void aBeanIsConfirmedAndFixed() throws Exception {
        Sample sample = new Sample(folder);
        Path bean = Files.writeString(folder.resolve("src/main/java/com/example/receipts/Pools.java"), """
                package com.example.receipts;

                import org.springframework.context.annotation.*;
                import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

                @Configuration
                public class Pools {
                    @Bean
                    ThreadPoolTaskExecutor taskExecutor() {
                        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
                        executor.setCorePoolSize(8);
                        return executor;
                    }
                }
                """);
        record(sample);
        assertThat(sample.lint("check", ".", "--observed", "observed").output())
                .containsPattern("Pools.java.*" + CONFIRMED);

        sample.lint("fix", ".", "--unsafe", "--observed", "observed");

        assertThat(Files.readString(bean))
                .containsPattern("// Measured: up to 1,.*\\s+executor.setQueueCapacity\\(2_?\\d00\\)");
        assertTakesTheLoad(sample);
    }

    private void record(Sample sample) throws Exception {
        Path agent =
                Path.of("../../lint-agent/target/threadpool-lint-agent.jar").toAbsolutePath();
        try (RunningService service = sample.start("-javaagent:" + agent + "=output=" + folder.resolve("observed"))) {
            service.awaitStart();
            assertThat(service.load(RECEIPTS, new byte[16])).hasSize(RECEIPTS);
            long sent = sent(service);
            await("the backlog to fall").atMost(Duration.ofMinutes(1)).until(() -> sent(service) > sent + 24);
            service.sendSigterm();
            assertThat(service.exitCodeWithin(Duration.ofMinutes(1))).isEqualTo(128 + 15);
        }
    }

    private static long sent(RunningService service) throws IOException {
        return service.log()
                .lines()
                .filter(line -> line.contains("Sent receipt"))
                .count();
    }

    private static void assertTakesTheLoad(Sample sample) throws Exception {
        assertThat(sample.check().output()).doesNotContain("[UnboundedQueue]");
        try (RunningService service = sample.start()) {
            service.awaitStart();
            assertThat(service.load(RECEIPTS, new byte[16])).hasSize(RECEIPTS);
        }
    }
}
