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
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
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
        Map<Option, String> settings = settingsFor(List.of(finding), preview.usesSafePool());
        settings.put(Option.RULE, finding.rule().id());
        settings.put(Option.PATHS, pathToFix(finding.span().source().file(), portableFolder()));
        return input.options().syntax().portableLine(Command.FIX, settings);
    }

    @Override
    public List<String> commandsToApplyAll(List<Finding> fixes, boolean asPatch) {
        Options options = input.options();
        Map<Option, String> settings = settingsFor(
                fixes,
                !hasUnsafe(fixes) && fixes.stream().anyMatch(fix -> preview(fix).usesSafePool()));
        options.value(Option.PRESET).ifPresent(preset -> settings.put(Option.PRESET, preset));
        if (asPatch) {
            settings.put(Option.DIFF, "true");
        }
        List<String> paths = options.since().isPresent()
                ? fixes.stream()
                        .map(fix -> pathToFix(fix.span().source().file(), portableFolder()))
                        .toList()
                : options.paths().stream()
                        .map(path -> Codebase.name(portableFolder(), path))
                        .toList();
        if (paths.isEmpty() || paths.contains("")) {
            return List.of(options.syntax().portableLine(Command.FIX, settings));
        }
        List<String> lines = new ArrayList<>();
        for (String path : new TreeSet<>(paths)) {
            settings.put(Option.PATHS, path);
            lines.add(options.syntax().portableLine(Command.FIX, settings));
        }
        return lines;
    }

    /** What {@code fix} needs, to write these fixes as the check has worked them out. */
    private Map<Option, String> settingsFor(List<Finding> fixes, boolean usesSafePool) {
        Options options = input.options();
        Map<Option, String> settings = new LinkedHashMap<>();
        if (hasUnsafe(fixes)) {
            settings.put(Option.UNSAFE, "true");
        } else if (usesSafePool) {
            settings.put(Option.TARGET, "safe-pool");
        }
        SHAPING.forEach(option -> options.value(option).ifPresent(value -> settings.put(option, value)));
        List<Charset> encodings = fixes.stream()
                .map(fix -> fix.span().source().file().encoding())
                .distinct()
                .toList();
        if (encodings.size() == 1 && !encodings.contains(StandardCharsets.UTF_8)) {
            settings.put(Option.ENCODING, encodings.get(0).name());
        }
        List<Path> recordings = options.observed();
        if (recordings.size() == 1
                && recordings.get(0).startsWith(input.codebase().base())) {
            settings.put(Option.OBSERVED, "./" + Codebase.name(portableFolder(), recordings.get(0)));
        }
        return settings;
    }

    private static boolean hasUnsafe(List<Finding> fixes) {
        return fixes.stream().anyMatch(fix -> fix.suggestion().grade() == Grade.UNSAFE);
    }

    /** Where the check ran, unless that is outside the project. */
    private Path portableFolder() {
        Path base = input.codebase().base();
        return input.options().folder().startsWith(base) ? input.options().folder() : base;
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
