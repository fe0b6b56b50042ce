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

    /** The run has passed the sample's own checks by now, after {@code baseline} and {@code fix --unsafe}. */
    @Test
    void theStrictSampleIsFixedItsOwnWayAndItsShadedJarRuns() throws Exception {
        Path sample = RUNS.resolve("strict").toAbsolutePath();
        ProcessBuilder java = new ProcessBuilder(
                Maven.JAVA_HOME.resolve("bin/java").toString(), "-jar", "app/target/app-1.0.jar", "Ada");

        assertThat(sample.resolve("reports/src/main/java/com/example/ledger/reports/Statements.java"))
                .content()
                .contains("SafePool.builder(\"statements\")");
        assertThat(sample.resolve("pom.xml")).content().contains("<version>${safe_pool_version}</version>");
        assertThat(sample.resolve("reports/pom.xml")).content().containsOnlyOnce("<version>");
        assertThat(Outcome.of(java, sample).assertPassed().output()).isEqualToIgnoringNewLines("Statement of Ada");
    }

    @Test
    void theCleanSampleGetsOneVerdictInAParallelBuild() throws IOException {
        assertThat(Files.readString(RUNS.resolve("clean/build.log")))
                .containsOnlyOnce("Passed: no findings in 2 files");
    }
}
