package dev.safepool.lint.command;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.io.IOException;
import java.nio.file.Path;

/** Accepts today's findings, or drops the entries that no longer match one. */
public final class BaselineCommand {
    private BaselineCommand() {}

    /** Returns false if a source was unreadable, which no baseline can accept. */
    public static boolean run(Codebase codebase, Options options, Console console) {
        Path file = options.baseline().orElse(codebase.baseline());
        boolean prune = options.has(Option.PRUNE);
        Baseline old =
                prune ? AnalysisRun.readBaseline(file, codebase) : AnalysisRun.readBaselineIfPresent(file, codebase);
        AnalysisRun run = AnalysisRun.of(codebase, options, console);
        Baseline next =
                prune ? old.pruned(run.analysis(), run.coverage()) : old.updated(run.analysis(), run.coverage());
        try {
            next.write(file, codebase.base());
        } catch (IOException refused) {
            throw new CommandException(CommandException.reason(refused));
        }

        boolean failed = run.reportUnreadable(console, options.failOn());
        long added = next.size() - old.pruned(run.analysis(), run.coverage()).size();
        long dropped = old.size() + added - next.size();
        console.println("%s accepts %s (%s added, %s stale dropped). Commit it, and check reports only what is new."
                .formatted(
                        file.startsWith(codebase.base()) ? codebase.name(file) : file,
                        Plural.of(next.size(), "finding"),
                        added,
                        dropped));
        return !failed;
    }
}
