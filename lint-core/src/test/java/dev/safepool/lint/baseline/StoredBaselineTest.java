package dev.safepool.lint.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * How the analysis words a finding's member and code is part of the baseline's format. If this test fails, users'
 * baselines would stop matching: never regenerate the stored file.
 */
class StoredBaselineTest {
    private static final String ORDERS = """
            package shop;

            import java.util.concurrent.*;

            class Orders {
                static final ExecutorService SHARED = Executors.newFixedThreadPool(4);

                static {
                    new java.util.Timer("a  b");
                }

                Orders() {
                    new java.util.Timer(true);
                }

                void start(String name) {
                    SHARED.submit(() -> {
                        name.trim();
                        throw new IllegalStateException(name);
                    });
                    new Object() {
                        void twice() {
                            new java.util.Timer();
                            new java.util.Timer();
                        }
                    }.twice();
                }

                static class Inner {
                    java.util.Timer timer = new java.util.Timer();
                }
            }
            """;

    @TempDir
    Path root;

    static Stream<String> layouts() {
        return Stream.of(
                ORDERS,
                "\uFEFF// A licence.\n\n" + ORDERS.replace("    ", "\t").replace("\n", "\r\n"),
                ORDERS.replaceAll("\n *", " "),
                ORDERS.replace("(", " ( /* why */\n").replace(".", "\n."));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void aVersionOneFileMatchesTheAnalysisOfAnyLayout(String text) throws IOException {
        Path stored = root.resolve(Baseline.FILE_NAME);
        try (InputStream in = getClass().getResourceAsStream("version-1-orders.json")) {
            Files.copy(in, stored);
        }
        Path orders = Files.writeString(root.resolve("Orders.java"), text);
        List<SourceFile> files = List.of(new SourceFile(orders, "Orders.java", UTF_8, BuildModule.NONE, true));
        RuleLevels rules = RuleLevels.of(Preset.RECOMMENDED);
        Analysis analysis = new Linter(rules, FixBounds.DEFAULT, 1).analyse(files, Progress.SILENT);

        Baseline.Outcome outcome =
                Baseline.read(stored, root).match(analysis, new Coverage(root, List.of(root), files, rules));

        assertThat(outcome.stale()).isEmpty();
        assertThat(outcome.baselined()).hasSize(8);
    }
}
