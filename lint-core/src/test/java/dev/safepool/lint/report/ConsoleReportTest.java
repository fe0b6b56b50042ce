package dev.safepool.lint.report;

import static dev.safepool.lint.report.Samples.finding;
import static dev.safepool.lint.report.Samples.render;
import static dev.safepool.lint.report.Samples.report;
import static dev.safepool.lint.report.Samples.source;
import static dev.safepool.lint.report.Samples.span;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleReportTest {
    @Test
    void givesErrorsCodeWarningsALineAndNotesACount() {
        assertThat(render(Format.CONSOLE, Samples.shop())).isEqualTo("""
                orders/src/Orders.java:4:31: error[UnboundedQueue]: the queue of workers has no limit
                 4 |     ExecutorService workers = Executors.newFixedThreadPool(4);
                   |                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                   = why: When tasks arrive faster than they finish, the queue grows until the heap runs out.
                   = fix: use a bounded pool
                   |     SafePool.builder("workers")
                   |             .threads(4)
                   |             .build()
                   = grade: unsafe, applied by fix --unsafe: check that callers may wait

                orders/src/Orders.java:6:28: warning[UnnamedThreads]: the threads of mail have no name
                1 note not shown.

                note: 1 stale baseline entry
                  - Gone.java: RawThread in Gone#run (2 times)

                errors  warnings  notes  rule
                     1         -      -  UnboundedQueue
                     -         1      -  UnnamedThreads
                     -         -      1  UnboundedScheduler

                errors  warnings  notes  module
                     1         1      -  orders
                     -         -      1  time

                Next:
                  Review the unsafe fixes:   shop PREVIEW_UNSAFE_FIXES
                  Drop the stale entries:    shop PRUNE_BASELINE
                  See every finding in full: shop SHOW_ALL

                Failed: 1 error, 1 warning, 1 note in 12 files (1 baselined, 1 suppressed, 1 stale baseline entry)
                """);
    }

    @Test
    void verboseShowsAllInFull() {
        assertThat(render(Format.CONSOLE, Samples.shop(), false, true))
                .doesNotContain("SHOW_ALL")
                .startsWith("""
                orders/src/Orders.java:4:31: error[UnboundedQueue]: the queue of workers has no limit
                 4 |     ExecutorService workers = Executors.newFixedThreadPool(4);
                   |                               ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                   = why: When tasks arrive faster than they finish, the queue grows until the heap runs out.
                   = fix: use a bounded pool
                   |     SafePool.builder("workers")
                   |             .threads(4)
                   |             .build()
                   = grade: unsafe, applied by fix --unsafe: check that callers may wait

                orders/src/Orders.java:6:28: warning[UnnamedThreads]: the threads of mail have no name
                 6 |     ExecutorService mail = new ThreadPoolExecutor(
                   |                            ^^^^^^^^^^^^^^^^^^^^^^^
                 7 |             1, 1, 0, SECONDS, queue);
                   > orders/src/Orders.java:5:37: queue created here
                 5 |     BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
                   |                                     ---------------------------
                   = why: Threads with default names cannot be traced to their pool in a log or a thread dump.
                   = fix: name them
                   |     NamedThreadFactory.of("mail")
                   = grade: manual
                   > orders/src/Orders.java:9:32: hazard: a task submits to its own pool
                 9 |     synchronized void send() { mail.execute(this::send); }
                   |                                ------------------------

                time/src/Clock.java:1:1: note[UnboundedScheduler]: it is risky
                 1 | tick(); old(); quiet();
                   | ^^^^^^
                   = why: A scheduler accepts any number of waiting tasks, so a backlog can fill the heap.
                   = fix: bound it
                   = grade: manual: the right change depends on what the code is for

                """);
    }

    @ParameterizedTest
    @CsvSource({"ERROR, 1", "WARNING, 2", "NEVER, 1"})
    void whatFailsTheBuildIsShownWithItsCode(FailOn failOn, int withCode) {
        Report shop = Samples.shop();
        String text = render(Format.CONSOLE, new Report(shop.analysis(), shop.baseline(), failOn, shop.account()));

        assertThat(text.lines().filter(line -> line.contains("= why"))).hasSize(withCode);
        assertThat(text).startsWith("orders/src/Orders.java:4:31: error").contains("1 note not shown.");
    }

    @ParameterizedTest
    @CsvSource({
        "RAW_THREAD, ERROR, RECORD_BASELINE",
        "RAW_THREAD, WARNING, SHOW_ALL",
        "UNREADABLE_SOURCE, ERROR, CHECK_AGAIN"
    })
    void aBaselineIsSuggestedOnlyWhereItWouldHelp(RuleId rule, Severity severity, String step) {
        String text = render(Format.CONSOLE, report(finding(rule, severity, span(source("A.java", "", "x"), "x"))));

        assertThat(text.lines().filter(line -> line.contains(" shop ")))
                .singleElement()
                .asString()
                .endsWith(step);
    }

    @Test
    void theCountsOfManyModulesStillAddUp() {
        Finding[] findings = IntStream.range(0, 25)
                .mapToObj(i -> finding(RuleId.RAW_THREAD, Severity.NOTE, span(source(i + ".java", "m" + i, "x"), "x")))
                .toArray(Finding[]::new);

        assertThat(render(Format.CONSOLE, report(findings))).contains("      5  5 other modules\n");
        assertThat(render(Format.CONSOLE, report(findings), false, true))
                .contains("  m9\n")
                .doesNotContain("other module");
    }

    @Test
    void aCleanRunIsOneLine() {
        assertThat(render(Format.CONSOLE, report())).isEqualTo("Passed: no findings in 1 file\n");
    }

    @Test
    void colourAddsNothingButEscapes() {
        String coloured = render(Format.CONSOLE, Samples.shop(), true, false);

        assertThat(coloured).contains("\033[1;31merror[UnboundedQueue]\033[0m");
        assertThat(coloured.replaceAll("\033\\[[0-9;]*m", "")).isEqualTo(render(Format.CONSOLE, Samples.shop()));
    }

    @Test
    void theUnderlineAllowsForTabsWideCharactersAndAccents() {
        assertThat(listing("\t/*订单😀e\u0301*/ 池()", "池()"))
                .containsExactly(" 1 |     /*订单😀e\u0301*/ 池()", "   | " + " ".repeat(4 + 2 + 4 + 2 + 1 + 3) + "^^^^");
    }

    @Test
    void aTallSpanKeepsItsStartAndEnd() {
        String call = "run(\n" + "  x,\n".repeat(100) + "  y)";

        assertThat(listing(call + ";", call))
                .hasSize(9)
                .startsWith("   1 | run(")
                .endsWith("     :", " 102 |   y);");
    }

    @Test
    void aVeryLongLineIsCutAroundTheSpanBetweenCharacters() {
        assertThat(listing("😀".repeat(50_000) + " pool() " + "😀".repeat(50_000), "pool()"))
                .containsExactly(
                        " 1 | ..." + "😀".repeat(20) + " pool() " + "😀".repeat(19) + "...",
                        "   | " + " ".repeat(3 + 40 + 1) + "^^^^^^");
    }

    @Test
    void anEmptySpanAtTheEndOfAFileGetsOneCaret() {
        SourceText source = source("A.java", "", "class A {");
        Finding finding = finding(RuleId.UNREADABLE_SOURCE, Severity.ERROR, new Span(source, 9, 9));

        assertThat(render(Format.CONSOLE, report(finding))).contains(" 1 | class A {\n   |          ^\n");
    }

    @Test
    void manyRelatedPlacesAreCounted() {
        Span span = span(source("A.java", "", "pool()"), "pool()");
        List<Related> callers = Collections.nCopies(70, new Related(span, "called here"));
        Finding finding = new Finding(
                RuleId.UNBOUNDED_QUEUE, Severity.ERROR, span, "m", callers, Suggestion.manual("a", ""), "A", "pool()");

        assertThat(render(Format.CONSOLE, report(finding))).contains("and 67 more places");
        assertThat(render(Format.CONSOLE, report(finding), false, true)
                        .lines()
                        .filter(line -> line.endsWith("called here")))
                .hasSize(70);
    }

    @Test
    void usersTextCannotActOnTheTerminal() {
        assertThat(Terminal.plain("a\033[2J\r\n\u009b\u202e\ud800\t订单😀"))
                .isEqualTo("a\\u001b[2J\\u000d\\u000a\\u009b\\u202e\\ud800\t订单😀");
    }

    private static List<String> listing(String text, String marked) {
        Finding finding = finding(RuleId.RAW_THREAD, Severity.ERROR, span(source("A.java", "", text), marked));
        return render(Format.CONSOLE, report(finding))
                .lines()
                .skip(1)
                .takeWhile(line -> !line.contains("= why"))
                .toList();
    }
}
