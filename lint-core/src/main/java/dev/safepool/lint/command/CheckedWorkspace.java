package dev.safepool.lint.command;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.ProjectName;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.history.HeadCommit;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.InvocationSyntax;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.FixPreview;
import dev.safepool.lint.report.Workspace;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.writing.FixPreviewer;
import dev.safepool.lint.writing.Prerequisites;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers a report's questions about the place where its check ran. */
final class CheckedWorkspace implements Workspace {
    /** These shape a fix, and name no file. */
    private static final List<Option> SHAPING =
            List.of(Option.INCLUDE_TESTS, Option.TARGET, Option.QUEUE_CAPACITY, Option.MAX_THREADS, Option.MAX_WAIT);

    private final AnalysisRun.Input input;
    private final Prerequisites prerequisites;
    private @Nullable FixPreviewer previewer;

    CheckedWorkspace(AnalysisRun.Input input, Prerequisites prerequisites) {
        this.input = input;
        this.prerequisites = prerequisites;
    }

    @Override
    public String project() {
        return ProjectName.of(input.codebase());
    }

    @Override
    public Optional<Commit> commit() {
        return HeadCommit.of(input.codebase().base());
    }

    @Override
    public String command(NextStep step, List<Finding> shown) {
        InvocationSyntax syntax = input.options().syntax();
        return switch (step) {
            case CHECK_AGAIN -> syntax.line(Command.CHECK, List.of());
            case SHOW_ALL -> syntax.line(Command.CHECK, List.of(Option.VERBOSE));
            case APPLY_SAFE_FIXES -> syntax.line(Command.FIX, List.of(), scopeOfFixes(shown, Grade.SAFE));
            case PREVIEW_UNSAFE_FIXES ->
                syntax.line(Command.FIX, List.of(Option.UNSAFE, Option.DIFF), scopeOfFixes(shown, Grade.UNSAFE));
            case RECORD_BASELINE -> syntax.line(Command.BASELINE, List.of());
            case PRUNE_BASELINE -> syntax.line(Command.BASELINE, List.of(Option.PRUNE));
        };
    }

    /** A check of a branch's changes must not suggest rewriting the whole project. Empty for any other check. */
    private List<String> scopeOfFixes(List<Finding> shown, Grade grade) {
        return shown.stream()
                .filter(finding -> input.options().since().isPresent()
                        && finding.severity() != Severity.NOTE
                        && finding.suggestion().grade() == grade)
                .map(finding -> pathToFix(
                        finding.span().source().file(), input.options().folder()))
                .distinct()
                .sorted()
                .toList();
    }

    @Override
    public FixPreview preview(Finding finding) {
        if (previewer == null) {
            previewer = new FixPreviewer(input.codebase(), input.sources().files(), prerequisites);
        }
        return previewer.of(finding);
    }

    @Override
    public String commandToApply(Finding finding, FixPreview preview) {
        Options options = input.options();
        SourceFile file = finding.span().source().file();
        Map<Option, String> settings = new LinkedHashMap<>();
        if (finding.suggestion().grade() == Grade.UNSAFE) {
            settings.put(Option.UNSAFE, "true");
        } else if (preview.usesSafePool()) {
            settings.put(Option.TARGET, "safe-pool");
        }
        SHAPING.forEach(option -> options.value(option).ifPresent(value -> settings.put(option, value)));
        if (!file.encoding().equals(StandardCharsets.UTF_8)) {
            settings.put(Option.ENCODING, file.encoding().name());
        }
        settings.put(Option.RULE, finding.rule().id());
        Path base = input.codebase().base();
        settings.put(Option.PATHS, pathToFix(file, options.folder().startsWith(base) ? options.folder() : base));
        return options.syntax().portableLine(Command.FIX, settings);
    }

    /** A file of configuration is judged only together with the code of its module. */
    private String pathToFix(SourceFile file, Path from) {
        Path module = file.module().equals(BuildModule.NONE)
                ? input.codebase().base()
                : file.module().folder();
        String name = Codebase.name(from, file.isJava() ? file.path() : module);
        return name.isEmpty() ? "." : name;
    }
}
