package dev.safepool.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Reads what the invoker plugin's runs of the samples left behind. */
class SamplesIT {
    private static final Path RUNS = Path.of("target/samples");

    @Test
    void theFaultySampleFailsWithEveryFault() throws IOException {
        String log = Files.readString(RUNS.resolve("faulty/build.log"));

        assertThat(Outcome.findingsIn(log))
                .containsExactlyInAnyOrder(
                        "AuditTrail.java UnboundedQueue",
                        "AuditTrail.java UnnamedThreads",
                        "OrderService.java UnboundedQueue",
                        "LabelPrinter.java UnboundedQueue",
                        "Tracking.java UnboundedThreads",
                        "Tracking.java IgnoredFuture");
        assertThat(log).contains("SafePool", "BUILD FAILURE").doesNotContain("maven-compiler-plugin");
        for (String report : new String[] {"report.sarif", "report.html", "report.md"}) {
            assertThat(RUNS.resolve("faulty/target/threadpool-lint/" + report))
                    .content()
                    .contains("OrderService.java", "LabelPrinter.java");
        }
    }

    @Test
    void theCleanSampleGetsOneVerdictInAParallelBuild() throws IOException {
        assertThat(Files.readString(RUNS.resolve("clean/build.log")))
                .containsOnlyOnce("Passed: no findings in 2 files");
    }
}
