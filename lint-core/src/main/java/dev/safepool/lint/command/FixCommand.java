package dev.safepool.lint.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Tool;
import dev.safepool.lint.report.Words;
import dev.safepool.lint.writing.BuildTool;
import dev.safepool.lint.writing.FileChange;
import dev.safepool.lint.writing.FixPlan;
import dev.safepool.lint.writing.ManualDependency;
import dev.safepool.lint.writing.OutputFile;
import dev.safepool.lint.writing.Patch;
import dev.safepool.lint.writing.Prerequisites;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Applies suggestions, or prints them as a patch. */
public final class FixCommand {
    private FixCommand() {}

    /**
     * Returns false if a source was unreadable. Findings that are left for a person are no failure.
     *
     * @param tool empty when the jar runs on its own
     * @throws CommandException after all else is done, if a file could not be changed
     */
    public static boolean run(Codebase codebase, Options options, Optional<BuildTool> tool, Console console) {
        // Old findings want fixing too, so only a baseline that the user names narrows the work.
        Baseline baseline = options.baseline()
                .map(file -> AnalysisRun.readBaseline(file, codebase))
                .orElse(Baseline.EMPTY);
        AnalysisRun run = AnalysisRun.of(codebase, options, console);
        boolean preview = options.has(Option.DIFF);
        Prerequisites prerequisites = new Prerequisites(codebase, tool, Tool.version());
        FixPlan plan = new FixPlan(codebase, run.input().sources().files(), prerequisites, !preview);
        FixPasses passes = new FixPasses(run, plan, baseline, options);
        passes.converge();
        if (preview) {
            showPatch(plan.changes(), codebase, options.output(), console);
        } else {
            plan.write();
        }

        boolean failed = run.reportUnreadable(console, options.failOn());
        List<ManualDependency> lackingDependency = plan.rewrites().values().stream()
                .filter(FixPlan.Rewrite::usesSafePool)
                .flatMap(rewrite -> prerequisites.leftToUser(rewrite.result().file()).stream())
                .distinct()
                .toList();
        Consumer<String> summary = preview ? console::remark : console::println;
        new FixSummary(plan, codebase, options)
                .lines(passes.fixed(), passes.remainder(), lackingDependency)
                .forEach(summary);
        if (!plan.refusals().isEmpty()) {
            String first = plan.refusals().firstKey();
            int others = plan.refusals().size() - 1;
            throw new CommandException("could not change %s: %s%s"
                    .formatted(
                            first,
                            plan.refusals().get(first),
                            others == 0 ? "" : " (and " + Words.count(others, "other file") + ")"));
        }
        return !failed;
    }

    private static void showPatch(List<FileChange> changes, Codebase codebase, Optional<Path> output, Console console) {
        ByteArrayOutputStream patch = new ByteArrayOutputStream();
        for (FileChange change : changes) {
            byte[] part = Patch.of(change, codebase);
            if (console.terminal() && output.isEmpty()) {
                new String(part, UTF_8).lines().forEach(console::println);
            } else {
                patch.writeBytes(part);
            }
        }
        if (output.isPresent()) {
            OutputFile.write(output.get(), patch.toByteArray());
            console.remark("Wrote the patch to " + output.get());
        } else {
            console.out().writeBytes(patch.toByteArray());
            console.out().flush();
        }
    }
}
