package dev.safepool.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.Span;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares what the check says of each pool in {@link Pools} with what the real one is and does. */
@Timeout(120)
class LibraryDefaultsTest {
    private static final Path SOURCE = Path.of("src/test/java/dev/safepool/defaults/Pools.java");
    private static final Analysis CHECKED = new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1)
            .analyse(
                    List.of(new SourceFile(SOURCE, "Pools.java", StandardCharsets.UTF_8, BuildModule.NONE, true)),
                    Progress.SILENT);

    static Stream<String> pools() {
        return Arrays.stream(Pools.class.getDeclaredMethods())
                .filter(method -> !method.isSynthetic())
                .map(Method::getName)
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("pools")
    void theCheckDescribesTheRealPool(String name) throws Exception {
        RealPool real = RealPool.of(Pools.class.getDeclaredMethod(name).invoke(null));
        List<PoolSummary> rows =
                CHECKED.pools().stream().filter(pool -> isIn(name, pool.span())).toList();

        assertThat(rows).hasSize(1);
        assertThat(rows.get(0).threads().replace("one for each CPU", "8").replace(" on 8 CPUs", ""))
                .isEqualTo(threads(real));
        assertThat(rows.get(0).queue()).isEqualTo(queue(real));

        // A maximum that nobody has set is not reported as out of reach, though it is.
        boolean staysAtCore = reports(name, RuleId.UNREACHABLE_MAX_THREADS)
                || (real.max() == RealPool.UNLIMITED && !reports(name, RuleId.UNBOUNDED_THREADS));
        int enough = real.max() == RealPool.UNLIMITED && real.capacity() == 0 ? 50 : Flood.TASKS;
        int expected = staysAtCore
                ? real.core()
                : Math.min(real.max(), real.max() == RealPool.UNLIMITED ? enough - real.capacity() : enough);
        Flood flood = Flood.of(real.executor(), enough, expected);

        assertThat(flood.threads()).isEqualTo(expected);
        long room = (long) real.max() + (long) real.capacity() * (real.queueForEachThread() ? real.max() : 1);
        assertThat(flood.refused()).as("refuses a task").isEqualTo(room < enough);
        if (name.matches("(hutool(?!Global)|netty|tomcat|jetty|grpc|reactor).*")) {
            assertThat(reports(name, RuleId.UNNAMED_THREADS))
                    .as(flood.threadName())
                    .isEqualTo(flood.threadName().matches("pool-\\d+-thread-\\d+"));
        }
    }

    @Test
    void everyClassThatAModelMakesPoolsWithIsHeld() {
        List<String> held = CHECKED.pools().stream()
                .map(pool -> pool.kind().split("\\.", -1)[0])
                .toList();

        assertThat(Libraries.standard().pools().stream()
                        .filter(api ->
                                !api.owner().startsWith("java.") && !api.owner().startsWith("dev.safepool."))
                        .map(PoolApi::label)
                        .map(label -> label.split("\\.", -1)[0])
                        .distinct()
                        .filter(owner -> !held.contains(owner)))
                .as("other doors to the same pools, native transports, and the builders of Boot 2.7")
                .containsExactlyInAnyOrder(
                        "GlobalThreadPool",
                        "Grpc",
                        "NettyServerBuilder",
                        "EpollEventLoopGroup",
                        "KQueueEventLoopGroup",
                        "TaskExecutorBuilder",
                        "TaskSchedulerBuilder");
    }

    private static String threads(RealPool real) {
        String max = real.max() == RealPool.UNLIMITED ? "unlimited" : Integer.toString(real.max());
        return real.core() == real.max() ? max : real.core() + " to " + max;
    }

    private static String queue(RealPool real) {
        return switch (real.capacity()) {
            case 0 -> "hand-off";
            case RealPool.UNLIMITED -> "unbounded";
            default -> "capacity " + real.capacity() + (real.queueForEachThread() ? " for each thread" : "");
        };
    }

    private static boolean reports(String method, RuleId rule) {
        return CHECKED.findings().stream().anyMatch(finding -> finding.rule() == rule && isIn(method, finding.span()));
    }

    private static boolean isIn(String method, Span span) {
        String text = contentOf(SOURCE.toFile(), StandardCharsets.UTF_8);
        return text.startsWith("static Object " + method + "(", text.lastIndexOf("static Object ", span.start()));
    }
}
