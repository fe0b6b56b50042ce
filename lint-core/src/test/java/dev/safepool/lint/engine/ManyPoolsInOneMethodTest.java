package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.RuleId;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyPoolsInOneMethodTest {
    private static final int POOLS = 400;

    @Test
    void eachIsReportedAndNoShutdownIsTakenForAnEarlyClose(@TempDir Path folder) throws IOException {
        String life = "pool = Executors.newFixedThreadPool(2); pool.execute(job); pool.shutdown();\n";
        String source = "import java.util.concurrent.*;\nclass A { void run(Runnable job) { ExecutorService pool;\n"
                + life.repeat(POOLS) + "} }";

        assertThat(Lint.analyse(folder, source).findings())
                .noneMatch(finding -> finding.rule() == RuleId.SHUTDOWN_ORDER)
                .filteredOn(finding -> finding.rule() == RuleId.UNBOUNDED_QUEUE)
                .hasSize(POOLS);
    }
}
