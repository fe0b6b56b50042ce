package dev.safepool.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.search.Budgets;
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
    private static final SourceFile FILE =
            new SourceFile(SOURCE, "Pools.java", StandardCharsets.UTF_8, BuildModule.NONE, true);
    private static final Model MODEL = model();
    private static final Analysis CHECKED =
            new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 1).analyse(List.of(FILE), Progress.SILENT);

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
        List<Pool> modelled = MODEL.pools().stream()
                .filter(pool -> isIn(name, pool.holder().span()))
                .toList();

        assertThat(modelled).hasSize(1);
        PoolSettings settings = modelled.get(0).settings();
        assertThat(onThisMachine(settings.core())).as("core size").isEqualTo(real.core());
        assertThat(onThisMachine(settings.max())).as("maximum").isEqualTo(real.max());
        assertThat(onThisMachine(settings.queues().get(0).capacity()))
                .as("capacity")
                .isEqualTo(real.capacity());
        assertThat(modelled.get(0).has(PoolTrait.QUEUE_FOR_EACH_THREAD)).isEqualTo(real.queueForEachThread());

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
                .as(
                        "other doors to the same pools, native transports, the builders of Boot 2.7, and Dropwizard's environment")
                .containsExactlyInAnyOrder(
                        "GlobalThreadPool",
                        "Environment",
                        "Grpc",
                        "NettyServerBuilder",
                        "EpollEventLoopGroup",
                        "KQueueEventLoopGroup",
                        "TaskExecutorBuilder",
                        "TaskSchedulerBuilder");
    }

    /** A capacity below zero is a hand-off, as zero is. */
    private static int onThisMachine(Quantity size) {
        assertThat(size.isKnown()).isTrue();
        return (int) Math.max(0, size.low(Runtime.getRuntime().availableProcessors()));
    }

    private static Model model() {
        Project project = new Project(List.of(FILE), Long.MAX_VALUE, (count, job) -> job.accept(0));
        return new Model(project, Libraries.standard(), Budgets.USUAL);
    }

    private static boolean reports(String method, RuleId rule) {
        return CHECKED.findings().stream().anyMatch(finding -> finding.rule() == rule && isIn(method, finding.span()));
    }

    private static boolean isIn(String method, Span span) {
        String text = contentOf(SOURCE.toFile(), StandardCharsets.UTF_8);
        return text.startsWith("static Object " + method + "(", text.lastIndexOf("static Object ", span.start()));
    }
}
