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
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConsoleReportTest {
    @Test
    void readsLikeACompiler() {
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
                 6 |     ExecutorService mail = new ThreadPoolExecutor(
                   |                            ^^^^^^^^^^^^^^^^^^^^^^^
                 7 |             1, 1, 0, SECONDS, queue);
                   |             ^^^^^^^^^^^^^^^^^^^^^^^^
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
                   = why: A JDK scheduler accepts any number of waiting tasks, so a backlog can fill the heap.
                   = fix: bound it
                   = grade: manual: the right change depends on what the code is for

                note: 1 stale baseline entry; to remove what is fixed, run baseline --prune (in Maven, -Dthreadpool-lint.prune)
                  - Gone.java: RawThread in Gone#run (2 times)

                Failed: 1 error, 1 warning, 1 note in 12 files (1 baselined, 1 suppressed, 1 stale baseline entry)
                """);
    }

    @Test
    void aCleanRunIsOneLine() {
        assertThat(render(Format.CONSOLE, report())).isEqualTo("Passed: no findings in 1 file\n");
    }

    @Test
    void colourAddsNothingButEscapes() throws IOException {
        StringBuilder coloured = new StringBuilder();
        Format.CONSOLE.write(Samples.shop(), coloured, true);

        assertThat(coloured).contains("\033[1;31merror[UnboundedQueue]\033[0m");
        assertThat(coloured.toString().replaceAll("\033\\[[0-9;]*m", ""))
                .isEqualTo(render(Format.CONSOLE, Samples.shop()));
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
                .hasSize(11)
                .startsWith("   1 | run(")
                .endsWith("     :", " 102 |   y);", "     |   ^^");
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

        assertThat(render(Format.CONSOLE, report(finding)))
                .contains("and 62 more places")
                .hasLineCount(23);
    }

    @Test
    void usersTextCannotActOnTheTerminal() {
        assertThat(Terminal.plain("a\033[2J\r\n\u009b\u202e\ud800\t订单😀"))
                .isEqualTo("a\\u001b[2J\\u000d\\u000a\\u009b\\u202e\\ud800\t订单😀");
    }

    private static List<String> listing(String text, String marked) {
        Finding finding = finding(RuleId.RAW_THREAD, Severity.WARNING, span(source("A.java", "", text), marked));
        return render(Format.CONSOLE, report(finding))
                .lines()
                .skip(1)
                .takeWhile(line -> !line.contains("= why"))
                .toList();
    }
}
