package dev.safepool.lint.command;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.baseline.Coverage;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.OtherLanguages;
import dev.safepool.lint.discovery.ResourceFinder;
import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.history.EarlierTree;
import dev.safepool.lint.observed.Recordings;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.FailOn;
import dev.safepool.lint.report.Report;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One analysis of a project, which is how {@code check}, {@code fix} and {@code baseline} all begin. */
record AnalysisRun(Input input, Map<Path, String> drafts, Analysis analysis, Coverage coverage, InputAccount account) {
    /** What stays the same when the analysis is repeated. */
    record Input(
            Codebase codebase,
            SourceFinder.Sources sources,
            Resources resources,
            Recordings recordings,
            Options options,
            Console console) {}

    static AnalysisRun of(Codebase codebase, Options options, Console console) {
        return of(codebase, options, false, console);
    }

    static AnalysisRun of(Codebase codebase, Options options, boolean listsPools, Console console) {
        codebase.covered().stream()
                .filter(path -> Files.isRegularFile(path)
                        && !SourceFinder.isJava(path)
                        && !SourceFile.isConfiguration(path.toString()))
                .forEach(path -> console.remark("Not a Java file: " + codebase.name(path)));
        SourceFinder.Sources sources = SourceFinder.find(codebase);
        if (sources.unlisted().isEmpty() && sources.files().stream().noneMatch(SourceFile::reported)) {
            if (!codebase.mayBeEmpty()) {
                Report.accountInWords(sources.account()).ifPresent(console::remark);
                throw nothingToCheck(codebase, options, sources.files());
            }
            console.remark("No Java file to check.");
        }
        return analyse(
                new Input(
                        codebase,
                        sources,
                        new ResourceFinder(codebase).resources(),
                        readRecordings(codebase, options, sources.files()),
                        options,
                        console),
                Map.of(),
                options.limits(),
                listsPools);
    }

    /** The same files, with these texts in place of those on disk. */
    AnalysisRun again(Map<Path, String> texts, FixBounds limits) {
        return analyse(input, texts, limits, false);
    }

    /** Accepts what the same run would have found in that tree. */
    Baseline findingsOf(EarlierTree tree) {
        if (analysis.findings().isEmpty() && analysis.factoryCalls().isEmpty()) {
            return Baseline.EMPTY;
        }
        SourceFinder.Sources now = input.sources();
        List<SourceFile> files = tree.versionsOf(
                now.files(),
                path -> SourceFinder.wouldRead(input.codebase(), path)
                        .or(() -> SourceFinder.wouldLeaveOut(input.codebase(), path)
                                ? Optional.empty()
                                : tree.build().inVanishedModule(path)));
        Map<Path, String> texts = new HashMap<>();
        files.stream().filter(file -> file.draft() != null).forEach(file -> texts.put(file.path(), file.draft()));
        SourceFinder.Sources sources = new SourceFinder.Sources(
                files, tree.versionsOf(now.otherLanguages(), path -> Optional.empty()), List.of(), now.account());
        ResourceFinder finder = new ResourceFinder(input.codebase());
        Resources resources = new Resources(
                module -> tree.versionsOf(
                        input.resources().files().apply(module), path -> finder.wouldList(module, path)),
                tree.build()::moduleOf);
        AnalysisRun then = analyse(
                new Input(input.codebase(), sources, resources, Recordings.NONE, input.options(), input.console()),
                texts,
                input.options().limits(),
                false);
        return Baseline.EMPTY.updated(then.analysis(), then.coverage()).withPaths(tree::laterName);
    }

    private static AnalysisRun analyse(Input input, Map<Path, String> drafts, FixBounds limits, boolean listsPools) {
        Codebase codebase = input.codebase();
        SourceFinder.Sources sources = input.sources();
        Options options = input.options();
        List<SourceFile> files = sources.files().stream()
                .map(file -> file.withDraft(drafts.get(file.path())))
                .toList();
        // An unreadable file is counted even where its rule is off.
        Severity severity = options.rules().severity(RuleId.UNREADABLE_SOURCE, Severity.ERROR);
        Linter linter = new Linter(
                options.rules().with(RuleId.UNREADABLE_SOURCE, severity),
                limits,
                Runtime.getRuntime().availableProcessors(),
                options.libraries(),
                Budgets.USUAL,
                Runtime.getRuntime().maxMemory());
        List<SourceFile> configuration = new ArrayList<>();
        Function<BuildModule, List<SourceFile>> listing = module -> {
            List<SourceFile> listed = input.resources().files().apply(module).stream()
                    .map(file -> drafts.containsKey(file.path()) ? file.withDraft(drafts.get(file.path())) : file)
                    .toList();
            configuration.addAll(listed);
            return listed;
        };
        Resources resources = new Resources(listing, input.resources().modules());
        Analysis analysis;
        try (ProgressMeter progress = new ProgressMeter(input.console(), System::nanoTime)) {
            analysis = linter.analyse(files, resources, input.recordings(), listsPools, progress);
        }

        List<Finding> findings = new ArrayList<>(analysis.findings());
        sources.unlisted().forEach(unlisted -> findings.add(unlisted.toFinding(severity)));
        Severity ofOthers = options.rules().severity(RuleId.NOT_READ, Severity.WARNING);
        List<Finding> notRead = sources.otherLanguages().stream()
                .flatMap(file -> OtherLanguages.notRead(file, ofOthers).stream())
                .toList();
        findings.addAll(notRead);
        findings.sort(Comparator.comparing(Finding::span));
        findings.removeIf(finding -> !options.rules().isOn(finding.rule()));
        Set<SourceFile> unreadable = analysis.findings().stream()
                .filter(AnalysisRun::isUnreadable)
                .map(finding -> finding.span().source().file())
                .collect(Collectors.toSet());
        List<SourceFile> read = Stream.of(files, configuration, sources.otherLanguages())
                .flatMap(List::stream)
                .filter(file -> !unreadable.contains(file))
                .toList();
        int unreadableJava =
                (int) unreadable.stream().filter(SourceFile::isJava).count();
        return new AnalysisRun(
                input,
                drafts,
                new Analysis(
                        List.copyOf(findings),
                        analysis.suppressed(),
                        analysis.factoryCalls(),
                        analysis.pools(),
                        analysis.files(),
                        analysis.recorded()),
                new Coverage(codebase.base(), codebase.covered(), read, options.rules()),
                sources.account()
                        .withUnread(
                                unreadableJava,
                                sources.unlisted().size() + unreadable.size() - unreadableJava,
                                notRead.size()));
    }

    private static boolean isUnreadable(Finding finding) {
        return finding.rule() == RuleId.UNREADABLE_SOURCE;
    }

    private static Recordings readRecordings(Codebase codebase, Options options, List<SourceFile> files) {
        if (options.observed().isEmpty() || files.isEmpty()) {
            return Recordings.NONE;
        }
        SourceFile first =
                files.stream().filter(SourceFile::reported).findFirst().orElse(files.get(0));
        Path build = first.module().build();
        SourceFile home = Stream.of(
                        "pom.xml", "build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle")
                .map(build::resolve)
                .filter(file -> file.isAbsolute() && Files.isRegularFile(file))
                .findFirst()
                .map(file -> new SourceFile(file, codebase.name(file), options.encoding(), first.module(), true))
                .orElse(first);
        try {
            return Recordings.read(options.observed(), home);
        } catch (IOException refused) {
            throw new CommandException(CommandException.reason(refused));
        }
    }

    static Baseline readBaseline(Path file, Codebase codebase) {
        try {
            return Baseline.read(file, codebase.base());
        } catch (IOException refused) {
            throw new CommandException(CommandException.reason(refused));
        }
    }

    static Baseline readBaselineIfPresent(Path file, Codebase codebase) {
        return Files.notExists(file) ? Baseline.EMPTY : readBaseline(file, codebase);
    }

    /** Says what was not checked, and tells whether that fails the run. */
    boolean reportUnreadable(Console console, FailOn failOn) {
        List<Finding> unreadable =
                analysis.findings().stream().filter(AnalysisRun::isUnreadable).toList();
        for (Finding finding : unreadable) {
            console.remark("%s: %s[%s]: %s"
                    .formatted(
                            finding.span(),
                            finding.severity().label(),
                            finding.rule().id(),
                            finding.message()));
        }
        Report.accountInWords(account).ifPresent(console::remark);
        return Report.of(new Analysis(unreadable, List.of(), List.of(), List.of(), analysis.files()), failOn)
                .failed();
    }

    private static CommandException nothingToCheck(Codebase codebase, Options options, List<SourceFile> unreported) {
        List<String> places = codebase.covered().stream().map(Path::toString).toList();
        String hint = "";
        if (!options.excludes().isEmpty() && !unreported.isEmpty()) {
            hint = " that " + options.syntax().name(Option.EXCLUDE) + " leaves in";
        } else if (!options.has(Option.INCLUDE_TESTS)
                && codebase.covered().stream().anyMatch(Files::isDirectory)) {
            hint = " (tests count only with " + options.syntax().name(Option.INCLUDE_TESTS) + ")";
        }
        return new CommandException("no Java file in " + String.join(", ", places) + hint);
    }
}
