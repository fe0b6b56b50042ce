package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.PoolSummary;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibraryAdviceTest {
    private static final Path CASES = Lint.RESOURCES.resolve("judged/libraries");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HutoolThreadUtil           | UnboundedThreads      | newExecutor(4)         | setMaxPoolSize(256)
            HutoolThreadUtil           | UnboundedThreads      | ThreadUtil.execute     | a shared pool of your own
            HutoolThreadUtil           | UnnamedThreads        | newSingleExecutor      | new NamedThreadFactory("
            HutoolBuilderAndGlobalPool | UnreachableMaxThreads | newExecutor(4, 16      | useArrayBlockingQueue(10_000)
            HutoolBuilderAndGlobalPool | UnboundedScheduler    | createScheduled        | SafePools.scheduled("timers"
            HutoolBuilderAndGlobalPool | SilentRejection       | ExecutorBuilder.create | the library's policy
            JettyNettyTomcatQueues     | UnboundedQueue        | new QueuedThreadPool   | new BlockingArrayQueue<>(10_000)
            JettyNettyTomcatQueues     | UnboundedQueue        | new DefaultEvent       | maxPendingTasks
            JettyNettyTomcatQueues     | UnboundedQueue        | new org.apache.tomcat  | new TaskQueue(10_000)
            ServerPoolVariants         | SilentRejection       | DiscardPolicy          | the library's policy
            ServerPoolVariants         | LeakedPool            | new QueuedThreadPool   | stop()
            NettyGroups                | UnclosedPool          | new NioEventLoopGroup  | shutdownGracefully() on it where Client
            GrpcDefaultExecutor        | UnboundedThreads      | Grpc.newServerBuilder  | call executor(...)
            ReactorSchedulers          | LeakedPool            | newBoundedElastic      | dispose()
            GuavaSequentialExecutor    | UnboundedQueue        | newSequentialExecutor  | SafePools.single(
            """)
    void isManualAndInTheLibrarysOwnTerms(String file, String rule, String code, String advice) {
        List<Finding> findings = Lint.analyse(CASES.resolve(file + ".java")).findings().stream()
                .filter(finding -> finding.rule().id().equals(rule)
                        && finding.span().text().contains(code))
                .toList();

        assertThat(findings).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.suggestion().advice()).contains(advice);
            assertThat(finding.suggestion().grade()).isEqualTo(Grade.MANUAL);
        });
    }

    @Test
    void aPoolThatItsLibrarySharesIsListedOnce() {
        Analysis analysis = Lint.analyse(CASES.resolve("ReactorSchedulers.java"));

        assertThat(analysis.pools().stream()
                        .filter(pool -> "its library, for the whole JVM".equals(pool.owner()))
                        .map(PoolSummary::kind))
                .containsExactly("Schedulers.boundedElastic", "Schedulers.parallel");
    }
}
