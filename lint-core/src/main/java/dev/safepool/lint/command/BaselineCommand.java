package dev.safepool.lint.command;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Accepts today's findings, or drops the entries that no longer match one. */
public final class BaselineCommand {
    private BaselineCommand() {}

    /** Returns false if a source was unreadable, which no baseline can accept. */
    public static boolean run(Codebase codebase, Options options, Console console) {
        Path file = options.baseline().orElse(codebase.baseline());
        boolean prune = options.has(Option.PRUNE);
        if (prune || !Files.notExists(file)) {
            Baseline unused = AnalysisRun.readBaseline(file, codebase); // Refuses a bad file before the long analysis.
        }
        AnalysisRun run = AnalysisRun.of(codebase, options, console);
        Baseline.Rewrite rewrite;
        try {
            rewrite = Baseline.rewrite(
                    file,
                    codebase.base(),
                    old -> prune
                            ? old.pruned(run.analysis(), run.coverage())
                            : old.updated(run.analysis(), run.coverage()));
        } catch (IOException refused) {
            throw new CommandException(CommandException.reason(refused));
        }

        boolean failed = run.reportUnreadable(console, options.failOn());
        Baseline.Outcome before = rewrite.before().match(run.analysis(), run.coverage());
        long added = prune
                ? 0
                : before.fresh().stream()
                        .filter(finding -> finding.rule() != RuleId.UNREADABLE_SOURCE)
                        .count();
        long dropped = before.stale().stream().mapToLong(Baseline.Entry::count).sum();
        console.println("%s accepts %s (%s added, %s stale dropped). Commit it, and check reports only what is new."
                .formatted(
                        file.startsWith(codebase.base()) ? codebase.name(file) : file,
                        Words.count(rewrite.after().size(), "finding"),
                        added,
                        dropped));
        return !failed;
    }
}
