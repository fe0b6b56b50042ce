package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Analysis;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuppressionsTest {
    @TempDir
    Path folder;

    @Test
    void aCommentCoversOneStatement() throws IOException {
        Analysis analysis = Lint.analyse(folder, """
                import java.util.Timer;
                class A {
                    Object a = new Timer(); // threadpool-lint:ignore LegacyTimer a reason
                    Object b = new Timer();
                    // threadpool-lint:ignore LegacyTimer 有理由

                    /** Doc. */
                    @Deprecated
                    Object c =
                            new Timer();
                    Object d = new Timer(
                            "d"); /* threadpool-lint:ignore LegacyTimer a reason */
                    // threadpool-lint:ignore LegacyTimer only the next line
                    void m() {
                        new Timer();
                    }
                    String text = "// threadpool-lint:ignore LegacyTimer in a string" + new Timer();
                }
                """);
        assertThat(Lint.lines(analysis.suppressed()))
                .containsExactly("3 LegacyTimer", "10 LegacyTimer", "11 LegacyTimer");
        assertThat(Lint.lines(analysis.findings()))
                .containsExactly("4 LegacyTimer", "13 UnusedSuppression", "15 LegacyTimer", "17 LegacyTimer");
    }

    /** {@code IGNORE} stands for the comment. Each {@code HIDDEN} timer is covered, and each {@code SHOWN} one is not. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "enum E {\n IGNORE\n X(HIDDEN),\n Y(SHOWN),\n Z(SHOWN);\n E(Object o) {} }",
                "enum E {\n X(SHOWN),\n Y(HIDDEN), IGNORE\n Z(SHOWN);\n E(Object o) {} }",
                "enum E {\n X(\n HIDDEN\n ), IGNORE\n Y(SHOWN);\n E(Object o) {} }",
                "enum E {\n IGNORE\n @Deprecated\n X(HIDDEN,\n HIDDEN),\n @Deprecated\n Y(SHOWN);\n E(Object... o) {} }",
                "enum E {\n X(SHOWN),\n IGNORE\n Y(HIDDEN), Z(HIDDEN),\n W(SHOWN);\n E(Object o) {} }",
                "IGNORE\n Object a =\n HIDDEN,\n b = SHOWN;",
                "Object a = SHOWN,\n b = HIDDEN, IGNORE\n c = SHOWN;",
                "void m() {\n IGNORE\n Object a = HIDDEN,\n b = SHOWN; }",
                "void m() { Object a = SHOWN,\n IGNORE\n b = HIDDEN,\n c = SHOWN; }",
                "Object[] all = {\n SHOWN,\n IGNORE\n HIDDEN,\n SHOWN };",
                "Object[] all = {\n SHOWN,\n HIDDEN, IGNORE\n SHOWN };",
                "Object all = of(\n SHOWN,\n IGNORE\n of(HIDDEN,\n HIDDEN),\n SHOWN);",
                "Object all = of(\n \"a\", HIDDEN, IGNORE\n \"b\", SHOWN);",
                "Object all = of(of(\n SHOWN,\n HIDDEN)); IGNORE\n",
                "IGNORE\n Object all = of(HIDDEN,\n HIDDEN);",
                "void m() {\n IGNORE\n of(HIDDEN,\n HIDDEN);\n of(SHOWN); }",
                "Object all = of( IGNORE\n HIDDEN,\n HIDDEN);",
                "Object all = of(HIDDEN,\n 5); IGNORE\n",
                "Object all = of(HIDDEN, \"a\" IGNORE\n );",
                "Object one = new java.util.Timer(\n String.valueOf(1)); IGNORE\n"
            })
    void aCommentCoversOnlyItsOwnItemOfAList(String members) throws IOException {
        String marked = "class A {\n" + members + "\n static Object of(Object... all) { return null; } }";
        Analysis analysis = Lint.analyse(
                folder,
                marked.replace("IGNORE", "// threadpool-lint:ignore LegacyTimer why")
                        .replaceAll("HIDDEN|SHOWN", "new java.util.Timer(\"$0\")"));

        assertThat(analysis.suppressed())
                .isNotEmpty()
                .noneMatch(finding -> finding.code().contains("SHOWN"));
        assertThat(analysis.findings())
                .hasSize(marked.split("SHOWN", -1).length - 1)
                .allMatch(finding -> finding.code().contains("SHOWN"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0x09, 0xA0, 0x2003, 0x2007, 0x200B, 0x202F, 0x3000, 0xFEFF})
    void anyKindOfSpaceIsASpace(int space) throws IOException {
        String comment = "// threadpool-lint: ignore LegacyTimer , LegacyTimer a reason";
        Analysis analysis = Lint.analyse(
                folder, "class A { Object a = new java.util.Timer(); } " + comment.replace(' ', (char) space));

        assertThat(Lint.lines(analysis.suppressed())).containsExactly("1 LegacyTimer");
        assertThat(analysis.findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ignore LegacyTimer|gives no reason",
                "ignore LegacyTimer --|gives no reason",
                "ignore LegacyTime why|`LegacyTime`",
                "ignore|then a rule",
                "disable LegacyTimer why|does not say `ignore`"
            })
    void aFaultyCommentSuppressesNothing(String directive, String problem) throws IOException {
        Analysis analysis =
                Lint.analyse(folder, "class A { Object a = new java.util.Timer(); } // threadpool-lint:" + directive);
        assertThat(Lint.lines(analysis.findings())).containsExactly("1 LegacyTimer", "1 InvalidSuppression");
        assertThat(analysis.findings().get(1).message()).contains(problem);
    }

    @Test
    void eachRuleOfACommentMustBeUsed() throws IOException {
        Analysis analysis = Lint.analyse(
                folder,
                "class A { Object a = new java.util.Timer(); } // threadpool-lint:ignore RawThread, LegacyTimer why");
        assertThat(analysis.findings())
                .singleElement()
                .satisfies(finding -> assertThat(finding.message()).contains("no RawThread finding"));
    }

    @ParameterizedTest
    @CsvSource({
        "LegacyTimer,LegacyTimer",
        "PMD.AvoidUseTimerRule,LegacyTimer",
        "AlibabaAvoidUseTimer,LegacyTimer",
        "PMD.ThreadPoolCreationRule,UnboundedThreads",
        "AlibabaThreadPoolCreation,UnboundedThreads",
        "PMD.ThreadShouldSetNameRule,UnnamedThreads",
        "AlibabaAvoidManuallyCreateThread,RawThread",
        "FutureReturnValueIgnored,IgnoredFuture"
    })
    void anAnnotationSilencesOnlyItsRule(String name, String rule) throws IOException {
        Analysis analysis = Lint.analyse(folder, """
                @SuppressWarnings({"unchecked", "%s"})
                class A {
                    void m(Runnable job) {
                        new java.util.Timer();
                        new Thread(job).start();
                        java.util.concurrent.Executors.newCachedThreadPool().submit(job);
                    }
                }
                """.formatted(name));
        assertThat(analysis.suppressed())
                .extracting(finding -> finding.rule().id())
                .containsExactly(rule);
        assertThat(analysis.findings()).hasSize(4);
    }
}
