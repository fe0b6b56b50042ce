package dev.safepool.lint.engine;

import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Replacements;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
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
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Runs the rules over a set of files. */
public record Linter(RuleLevels rules, FixBounds limits, int threads, Libraries libraries, Budgets budgets) {
    /** More threads gain little, and each may hold a large file in memory. */
    private static final int MAX_THREADS = 8;
    /** Each thread that runs the rules finds the pools for itself, so more than these mostly repeat each other. */
    private static final int MAX_SHARES = 4;
    /** The heap that each of those threads needs for every file of the project. */
    private static final long BYTES_PER_SHARE_AND_FILE = 6 * 1024;

    public Linter(RuleLevels rules, FixBounds limits, int threads) {
        this(rules, limits, threads, Libraries.standard(), Budgets.USUAL);
    }

    /** The result does not depend on the order of the files or the number of threads. */
    public Analysis analyse(List<SourceFile> sources, Progress progress) {
        return analyse(sources, Resources.NONE, progress);
    }

    /** Also reads the configuration of the modules that use Spring. */
    public Analysis analyse(List<SourceFile> sources, Resources resources, Progress progress) {
        List<ProjectFile> files = sources.stream()
                .sorted(Comparator.comparing(SourceFile::name))
                .map(ProjectFile::new)
                .toList();
        List<Rule> active =
                Rule.all().stream().filter(rule -> rules.isOn(rule.id())).toList();
        try (AnalysisThreads workers = new AnalysisThreads(Math.max(1, Math.min(threads, MAX_THREADS)))) {
            int[][] keys = new int[files.size()][];
            workers.forEach(
                    files.size(),
                    "reading",
                    progress,
                    file -> keys[file] = files.get(file).index());
            Project project = new Project(files, Arrays.asList(keys));
            Arrays.fill(keys, null);
            new Preloader(project, libraries, active).run(workers, progress);
            ConfigFiles configuration = new ConfigFiles(resources);
            List<Examination> shares = examine(project, configuration, active, workers, progress);
            return workers.call(() -> new FindingCollector(project, shares, configuration, rules).run(active));
        }
    }

    /** A syntax error that comes to light on the way makes earlier answers unsafe, so then it starts again. */
    private List<Examination> examine(
            Project project, ConfigFiles configuration, List<Rule> active, AnalysisThreads workers, Progress progress) {
        int files = project.files().size();
        int count = sharesFor(files);
        while (true) {
            long unreadable = countUnreadable(project);
            ConcurrentMap<Unit, Examination> takers = new ConcurrentHashMap<>();
            List<Examination> shares = Stream.generate(
                            () -> new Examination(contextFor(project, configuration), takers))
                    .limit(count)
                    .toList();
            AtomicLong done = new AtomicLong();
            Runnable ruleDone = () -> progress.advanced(
                    "checking", (int) (done.incrementAndGet() * files / count / active.size()), files);
            workers.forEach(
                    count,
                    "checking",
                    Progress.SILENT,
                    share -> shares.get(share).run(active, ruleDone));
            if (countUnreadable(project) == unreadable) {
                return shares;
            }
        }
    }

    private static long countUnreadable(Project project) {
        return project.files().stream().filter(file -> file.problem() != null).count();
    }

    private int sharesFor(int files) {
        long fitting = Runtime.getRuntime().maxMemory() / BYTES_PER_SHARE_AND_FILE / Math.max(1, files);
        return (int) Math.max(1, Math.min(fitting, Math.min(threads, MAX_SHARES)));
    }

    private Rule.Context contextFor(Project project, ConfigFiles configuration) {
        Model model = new Model(project, libraries, budgets);
        Spring spring = new Spring(project, model, configuration, limits);
        model.runIn(spring);
        return new Rule.Context(model, new Replacements(model, limits), spring);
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
