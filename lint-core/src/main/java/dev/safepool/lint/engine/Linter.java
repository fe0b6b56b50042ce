package dev.safepool.lint.engine;

import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Replacements;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.observed.Observations;
import dev.safepool.lint.observed.Recordings;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.rules.Rule;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.source.Resources;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.spring.Spring;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.syntax.SyntaxError;
import dev.safepool.lint.tree.Code;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * Runs the rules over a set of files.
 *
 * @param heap the bytes to plan with. Fewer make it slower, and do not change its result.
 */
public record Linter(RuleLevels rules, FixBounds limits, int threads, Libraries libraries, Budgets budgets, long heap) {
    /** More threads gain little, and each may hold a large file in memory. */
    private static final int MAX_THREADS = 8;
    /** Each thread that runs the rules finds the pools for itself, so more than these mostly repeat each other. */
    private static final int MAX_SHARES = 4;
    /** The heap that each of those threads needs for every file of the project. */
    private static final long BYTES_PER_SHARE_AND_FILE = 6 * 1024;

    /** What stays to the end of a run, for each file: its share of the index, and of the pools and their trees. */
    private static final long BYTES_PER_FILE = 4 * 1024;
    /** A character of a file costs about three bytes in text, trees and memos, and the collector needs room too. */
    private static final long BYTES_PER_CHARACTER_KEPT = 8;

    public Linter(RuleLevels rules, FixBounds limits, int threads) {
        this(
                rules,
                limits,
                threads,
                Libraries.standard(),
                Budgets.USUAL,
                Runtime.getRuntime().maxMemory());
    }

    /** The result does not depend on the order of the files or the number of threads. */
    public Analysis analyse(List<SourceFile> sources, Progress progress) {
        return analyse(sources, Resources.NONE, Recordings.NONE, true, progress);
    }

    /**
     * Also reads the configuration of the modules that use Spring.
     *
     * @param listsPools whether to describe every pool, which means judging the load of the healthy ones too
     */
    public Analysis analyse(
            List<SourceFile> sources,
            Resources resources,
            Recordings recordings,
            boolean listsPools,
            Progress progress) {
        List<SourceFile> files =
                sources.stream().sorted(Comparator.comparing(SourceFile::name)).toList();
        List<Rule> active =
                Rule.all().stream().filter(rule -> rules.isOn(rule.id())).toList();
        try (AnalysisThreads workers = new AnalysisThreads(Math.max(1, Math.min(threads, MAX_THREADS)))) {
            Project project = new Project(
                    files,
                    spareHeap(files.size()) / BYTES_PER_CHARACTER_KEPT,
                    (count, job) -> workers.forEach(count, "reading", progress, job));
            new Preloader(project, libraries, active).run(workers, progress);
            ConfigFiles configuration = new ConfigFiles(resources);
            List<RuleShare> shares = examine(project, configuration, recordings, active, listsPools, workers, progress);
            return workers.call(() -> new FindingCollector(project, shares, configuration, rules).run(active));
        }
    }

    /** A syntax error that comes to light on the way makes earlier answers unsafe, so then it starts again. */
    private List<RuleShare> examine(
            Project project,
            ConfigFiles configuration,
            Recordings recordings,
            List<Rule> active,
            boolean listsPools,
            AnalysisThreads workers,
            Progress progress) {
        int files = project.files().size();
        int count = sharesFor(files);
        while (true) {
            long unreadable = countUnreadable(project);
            ConcurrentMap<SourceText, RuleShare> takers = new ConcurrentHashMap<>();
            List<RuleShare> shares = Stream.generate(
                            () -> new RuleShare(contextFor(project, configuration, recordings), takers))
                    .limit(count)
                    .toList();
            AtomicLong done = new AtomicLong();
            Runnable ruleDone = () -> progress.advanced(
                    "checking", (int) (done.incrementAndGet() * files / count / active.size()), files);
            workers.forEach(
                    count,
                    "checking",
                    Progress.SILENT,
                    share -> shares.get(share).run(active, listsPools, ruleDone));
            if (countUnreadable(project) == unreadable) {
                return shares;
            }
        }
    }

    private static long countUnreadable(Project project) {
        return project.files().stream().filter(file -> file.problem() != null).count();
    }

    private long spareHeap(int files) {
        return Math.max(heap / 4, heap - files * BYTES_PER_FILE);
    }

    private int sharesFor(int files) {
        long fitting = heap / BYTES_PER_SHARE_AND_FILE / Math.max(1, files);
        return (int) Math.max(1, Math.min(fitting, Math.min(threads, MAX_SHARES)));
    }

    private Rule.Context contextFor(Project project, ConfigFiles configuration, Recordings recordings) {
        Model model = new Model(project, libraries, budgets);
        Spring spring = new Spring(project, model, configuration);
        model.runIn(spring);
        Observations observations = new Observations(project, model, recordings);
        return new Rule.Context(model, new Replacements(model, limits, observations), spring, observations);
    }

    /** Why the whole of this text is not valid in its language, if it is not. */
    public static Optional<String> syntaxError(SourceText source) {
        if (!source.file().isJava()) {
            return ConfigFile.parse(source).failure().map(ConfigFile.Failure::cause);
        }
        try (AnalysisThreads workers = new AnalysisThreads(1)) {
            return workers.call(() -> {
                Code code = Code.of(source);
                List<SyntaxError> errors = new ArrayList<>();
                try {
                    FileIndex unused = FileIndex.of(code);
                    Outliner.outline(source, code, errors::add).parseAll();
                } catch (SyntaxError error) {
                    errors.add(error);
                }
                return errors.stream()
                        .findFirst()
                        .map(error -> error.reason() + " at line " + source.lineOf(code.writtenOffset(error.offset())));
            });
        }
    }
}
