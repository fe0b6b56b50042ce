package dev.safepool.lint.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.baseline.Coverage;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.history.EarlierTree;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.FailOn;
import dev.safepool.lint.report.Format;
import dev.safepool.lint.report.Presentation;
import dev.safepool.lint.report.Report;
import dev.safepool.lint.report.Tool;
import dev.safepool.lint.report.Workspace;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.writing.BuildTool;
import dev.safepool.lint.writing.OutputFile;
import dev.safepool.lint.writing.Prerequisites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reports the findings that are neither suppressed nor in the baseline. */
public final class CheckCommand {
    private static final Map<String, Format> FORMATS_BY_EXTENSION =
            Map.of("sarif", Format.SARIF, "html", Format.HTML, "md", Format.MARKDOWN, "xml", Format.CHECKSTYLE);

    private final Report report;
    private final Coverage coverage;
    private final AnalysisRun.Input input;
    private final Workspace workspace;

    private CheckCommand(Report report, AnalysisRun run, Optional<BuildTool> tool) {
        this.coverage = run.coverage();
        this.report = report;
        this.input = run.input();
        this.workspace = new CheckedWorkspace(input, new Prerequisites(input.codebase(), tool, Tool.version()));
    }

    /**
     * Analyses the project. The front end then says where the result goes.
     *
     * @param formats those that it may ask for
     * @param tool empty when the jar runs on its own
     */
    public static CheckCommand run(
            Codebase codebase, Options options, List<Format> formats, Optional<BuildTool> tool, Console console) {
        if (options.failOn() == FailOn.OBSERVED && options.observed().isEmpty()) {
            throw new CommandException("%s observed needs recordings: name them with %s"
                    .formatted(
                            options.syntax().name(Option.FAIL_ON),
                            options.syntax().name(Option.OBSERVED)));
        }
        Baseline baseline = options.baseline()
                .map(file -> AnalysisRun.readBaseline(file, codebase))
                .orElseGet(() -> AnalysisRun.readBaselineIfPresent(codebase.baseline(), codebase));
        Optional<EarlierTree> earlier = options.since().map(ref -> new EarlierTree(codebase, ref));
        AnalysisRun run = AnalysisRun.of(codebase, options, formats.contains(Format.HTML), console);
        Baseline.Outcome outcome = earlier.isPresent()
                ? baseline.matchSince(
                        run.findingsOf(earlier.get()),
                        earlier.get().versionOf(baseline, options.baseline().orElse(codebase.baseline())),
                        run.analysis(),
                        run.coverage())
                : baseline.match(run.analysis(), run.coverage());
        return new CheckCommand(new Report(run.analysis(), outcome, options.failOn(), run.account()), run, tool);
    }

    /** The format that the user named, or that the name of the output file suggests. */
    public static Format chosenFormat(Options options) {
        return options.format()
                .or(() -> options.output().map(CheckCommand::formatOf))
                .orElse(Format.CONSOLE);
    }

    private static Format formatOf(Path file) {
        String name = Objects.toString(file.getFileName(), "");
        return FORMATS_BY_EXTENSION.getOrDefault(name.substring(name.lastIndexOf('.') + 1), Format.CONSOLE);
    }

    public Report report() {
        return report;
    }

    /** The files of configuration that the analysis asked for. */
    public List<Path> configurationRead() {
        return coverage.files().stream()
                .filter(file -> !file.isJava())
                .map(SourceFile::path)
                .toList();
    }

    public void print(Format format) {
        input.console().print(render(format, input.console().colour()));
    }

    public void write(Format format, Path file) {
        OutputFile.write(file, render(format, false).getBytes(UTF_8));
    }

    private String render(Format format, boolean colour) {
        StringBuilder text = new StringBuilder();
        try {
            format.write(
                    report,
                    text,
                    new Presentation(workspace, colour, input.options().has(Option.VERBOSE)));
        } catch (IOException failure) {
            throw new CommandException("cannot make the " + format.label() + " report", failure);
        }
        return text.toString();
    }
}
