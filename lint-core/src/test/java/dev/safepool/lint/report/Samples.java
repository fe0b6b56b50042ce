package dev.safepool.lint.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.baseline.Identity;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RecordingAccount;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.Omission;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reports built without the analysis, so that a change to a rule's wording breaks no test of a format. */
final class Samples {
    static final String HOSTILE =
            "</script><script>alert(1)</script> ``` ` | ::error::x ]]> \033[31m %0A,\"' &amp; @team [a](1) *b* {{rule}}";
    static final String HOSTILE_PATH = "::error::订单 dir/<img src=x>`|,%\033]0;t\007\n::warning::A.java";

    static final String ORDERS = """
            package shop;

            class Orders {
                ExecutorService workers = Executors.newFixedThreadPool(4);
                BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
                ExecutorService mail = new ThreadPoolExecutor(
                        1, 1, 0, SECONDS, queue);

                synchronized void send() { mail.execute(this::send); }
            }
            """;

    private Samples() {}

    static SourceText source(String name, String module, String text) {
        return new SourceText(new SourceFile(Path.of("unread"), name, UTF_8, BuildModule.named(module), true), text);
    }

    static Span span(SourceText source, String text) {
        int start = source.text().indexOf(text);
        if (start < 0) {
            throw new IllegalArgumentException("no " + text + " in the sample");
        }
        return new Span(source, start, start + text.length());
    }

    static Finding finding(RuleId rule, Severity severity, Span span) {
        return new Finding(
                rule, severity, span, "it is risky", List.of(), Suggestion.manual("bound it", ""), "A#m", span.text());
    }

    static Finding saying(String message) {
        Span span = span(source("A.java", "", "x"), "x");
        return new Finding(
                RuleId.RAW_THREAD, Severity.ERROR, span, message, List.of(), Suggestion.manual("a", ""), "A", "x");
    }

    static Report report(Finding... findings) {
        return Report.of(new Analysis(List.of(findings), List.of(), List.of(), List.of(), 1), FailOn.ERROR);
    }

    static Report recorded(Finding... findings) {
        return Report.of(
                new Analysis(
                        List.of(findings), List.of(), List.of(), List.of(), 1, new RecordingAccount(1, 1, 0, 0, 0)),
                FailOn.ERROR);
    }

    /** A fixable error, a warning with a hazard, a note, and one each of suppressed, baselined and stale. */
    static Report shop() {
        SourceText orders = source("orders/src/Orders.java", "orders", ORDERS);
        Span fixed = span(orders, "Executors.newFixedThreadPool(4)");
        String replacement = "SafePool.builder(\"workers\")\n        .threads(4)\n        .build()";
        Finding error = new Finding(
                RuleId.UNBOUNDED_QUEUE,
                Severity.ERROR,
                fixed,
                "the queue of workers has no limit",
                List.of(),
                new Suggestion(
                        "use a bounded pool",
                        replacement,
                        Grade.UNSAFE,
                        "check that callers may wait",
                        null,
                        List.of(new Edit(fixed.start(), fixed.end(), replacement)),
                        List.of()),
                "shop.Orders#workers",
                fixed.text());
        Span mail = span(orders, "new ThreadPoolExecutor(\n            1, 1, 0, SECONDS, queue)");
        Finding warning = new Finding(
                RuleId.UNNAMED_THREADS,
                Severity.WARNING,
                mail,
                "the threads of mail have no name",
                List.of(new Related(span(orders, "new LinkedBlockingQueue<>()"), "queue created here")),
                new Suggestion(
                        "name them",
                        "NamedThreadFactory.of(\"mail\")",
                        Grade.MANUAL,
                        "a task submits to its own pool",
                        span(orders, "mail.execute(this::send)"),
                        List.of(),
                        List.of()),
                "shop.Orders#mail",
                "new ThreadPoolExecutor(1,1,0,SECONDS,queue)");
        SourceText clock = source("time/src/Clock.java", "time", "tick(); old(); quiet();\n");
        Finding note = finding(RuleId.UNBOUNDED_SCHEDULER, Severity.NOTE, span(clock, "tick()"));
        Finding baselined = finding(RuleId.LEAKED_POOL, Severity.ERROR, span(clock, "old()"));
        Finding suppressed = finding(RuleId.LEGACY_TIMER, Severity.WARNING, span(clock, "quiet()"));
        List<PoolSummary> pools = List.of(
                new PoolSummary(
                        "sound",
                        span(orders, "send()"),
                        "SafePool",
                        null,
                        "100",
                        "reject",
                        null,
                        "has no use in sight",
                        LoadLevel.UNKNOWN,
                        null,
                        List.of(baselined),
                        null),
                new PoolSummary(
                        "workers",
                        fixed,
                        "Executors.newFixedThreadPool",
                        "4",
                        "unbounded",
                        "abort",
                        "field",
                        "gets 3 tasks",
                        LoadLevel.FIXED,
                        "orders",
                        List.of(note, error),
                        null));
        Baseline.Entry stale =
                new Baseline.Entry(new Identity("Gone.java", "Gone#run", "RawThread", "new Thread()"), "", "", null, 2);
        return new Report(
                new Analysis(List.of(error, warning, note, baselined), List.of(suppressed), List.of(), pools, 12),
                new Baseline.Outcome(List.of(error, warning, note), List.of(baselined), List.of(stale)),
                FailOn.ERROR,
                InputAccount.complete(12));
    }

    /** Has markup and terminal escapes in every text that comes from a user. */
    static Report hostile() {
        SourceText source = source(HOSTILE_PATH, HOSTILE, "/*\n::error::in code\n" + HOSTILE + "*/ pool();\n");
        Span span = span(source, "::error::in code\n" + HOSTILE);
        Finding finding = new Finding(
                RuleId.UNBOUNDED_QUEUE,
                Severity.ERROR,
                span,
                HOSTILE,
                List.of(new Related(span, HOSTILE)),
                new Suggestion(
                        HOSTILE,
                        "::error::in a fix\n" + HOSTILE,
                        Grade.UNSAFE,
                        HOSTILE,
                        span,
                        List.of(new Edit(span.start(), span.end(), "::error::new\n```\n" + HOSTILE + "!")),
                        List.of()),
                HOSTILE,
                HOSTILE);
        PoolSummary pool = new PoolSummary(
                HOSTILE,
                span,
                HOSTILE,
                HOSTILE,
                HOSTILE,
                HOSTILE,
                HOSTILE,
                HOSTILE,
                LoadLevel.OPEN,
                HOSTILE,
                List.of(finding),
                null);
        Baseline.Entry stale = new Baseline.Entry(Identity.of(finding), "", "", null, 1);
        return new Report(
                new Analysis(List.of(finding), List.of(), List.of(), List.of(pool), 1),
                new Baseline.Outcome(List.of(finding), List.of(), List.of(stale)),
                FailOn.ERROR,
                new InputAccount(1, Map.of(Omission.OTHER_LANGUAGE, 1), 1));
    }

    /** Repeats the error and the warning of {@link #shop}, each pair in a file of its own with one pool. */
    static Report large(int size) {
        return large(size, 200);
    }

    static Report large(int size, int perModule) {
        Report shop = shop();
        List<Finding> findings = new ArrayList<>();
        List<PoolSummary> pools = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Finding model = shop.findings().get(i % 2);
            String module = "模块-" + i / perModule;
            SourceText source = source(module + "/src/main/java/Orders" + i / 2 + ".java", module, ORDERS);
            Span span = new Span(source, model.span().start(), model.span().end());
            findings.add(new Finding(
                    model.rule(),
                    model.severity(),
                    span,
                    model.message(),
                    model.related(),
                    model.suggestion(),
                    model.member(),
                    model.code()));
            if (i % 2 == 0) {
                pools.add(new PoolSummary(
                        "pool" + i,
                        span,
                        "ThreadPoolExecutor",
                        "4",
                        "unbounded",
                        null,
                        "field",
                        "gets 1 task",
                        LoadLevel.FIXED,
                        null,
                        List.of(findings.get(i)),
                        null));
            }
        }
        return Report.of(new Analysis(findings, List.of(), List.of(), pools, size), FailOn.ERROR);
    }

    /** Repeats the project's name wherever a user's own words could stand. */
    private record StubWorkspace(String project) implements Workspace {
        @Override
        public Optional<Commit> commit() {
            return Optional.of(new Commit("0123456789abcdef0123456789abcdef01234567", true));
        }

        @Override
        public String command(NextStep step, List<Finding> shown) {
            return project + " " + step;
        }

        @Override
        public FixPreview preview(Finding finding) {
            FixPreview.OtherFile pom =
                    new FixPreview.OtherFile(project + "/pom.xml", "", List.of(new Edit(0, 0, project)));
            return new FixPreview(finding.suggestion().edits(), true, List.of(pom), List.of(project), false);
        }

        @Override
        public String commandToApply(Finding finding, FixPreview preview) {
            return "fix " + finding.span().path();
        }

        @Override
        public List<String> commandsToApplyAll(List<Finding> fixes, boolean asPatch) {
            return List.of(project + (asPatch ? " patch " : " fix ") + fixes.size());
        }
    }

    static String render(Format format, Report report) {
        return render(format, report, false, false);
    }

    static String render(Format format, Report report, boolean colour, boolean verbose) {
        boolean hostile =
                report.findings().stream().anyMatch(finding -> finding.message().equals(HOSTILE));
        StringBuilder out = new StringBuilder();
        try {
            format.write(report, out, new Presentation(new StubWorkspace(hostile ? HOSTILE : "shop"), colour, verbose));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }
}
