package dev.safepool.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.Progress;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs {@code fix --unsafe} on a copy of the corpus, and fails unless the result holds up. */
final class Fixes {
    private static final Set<RuleId> UNBOUNDED =
            Set.of(RuleId.UNBOUNDED_QUEUE, RuleId.UNBOUNDED_THREADS, RuleId.UNBOUNDED_SCHEDULER);

    private final Corpus corpus;
    private final Path fixed;

    Fixes(Corpus corpus) {
        this.corpus = corpus;
        this.fixed = corpus.folder().resolve("fixed");
    }

    void run() throws IOException, InterruptedException {
        corpus.copySourcesTo(fixed);
        List<Finding> before = findings();
        List<String> fix = List.of("fix", "--unsafe", fixed.toString());
        corpus.lint(List.of(), fix);
        List<Path> changed = changedFiles();
        List<Finding> after = findings();
        String once = contents(changed);
        corpus.lint(List.of(), fix);

        require(
                "a second run changes nothing",
                changedFiles().equals(changed) && contents(changed).equals(once) ? List.of() : List.of("it did"));
        require(
                "no error or warning that has a fix is left",
                identities(after.stream()
                        .filter(finding -> finding.severity() != Severity.NOTE
                                && finding.suggestion().grade() != Grade.MANUAL)
                        .toList()));
        require("no fix creates a finding", minus(identities(after), identities(before)));
        List<String> oldErrors = compileErrors(
                corpus.sources(),
                changed.stream()
                        .filter(file -> Files.exists(corpus.sources().resolve(file)))
                        .toList());
        require(
                "the " + changed.size() + " changed files compile with no new error",
                minus(compileErrors(fixed, changed), oldErrors));

        Predicate<Finding> counts =
                finding -> finding.rule().recommended().isPresent() && finding.severity() != Severity.NOTE;
        report("errors and warnings of the default rules", 70, counts, before, after);
        report(
                "of them about unbounded pools",
                65,
                counts.and(finding -> UNBOUNDED.contains(finding.rule())),
                before,
                after);
    }

    /** A finding counts as edited only if it is gone afterwards. */
    private static void report(
            String what, int leastPercent, Predicate<Finding> counts, List<Finding> before, List<Finding> after) {
        List<Finding> all = before.stream().filter(counts).toList();
        long gone = all.size() - after.stream().filter(counts).count();
        System.out.printf(
                "Edited %d of %d %s, or %.1f%%: %s%n", gone, all.size(), what, 100.0 * gone / all.size(), grades(all));
        require(
                "that is at least " + leastPercent + "%",
                100 * gone >= (long) leastPercent * all.size() ? List.of() : List.of("it is less"));
    }

    private List<Finding> findings() throws IOException {
        List<SourceFile> files = Corpus.files(fixed).stream()
                .map(file -> new SourceFile(file, fixed.relativize(file).toString(), UTF_8, BuildModule.NONE, true))
                .toList();
        return new Linter(RuleLevels.of(Preset.ALL), FixBounds.DEFAULT, 2)
                .analyse(files, Progress.SILENT)
                .findings();
    }

    private static Map<Grade, Long> grades(List<Finding> findings) {
        return findings.stream()
                .collect(groupingBy(finding -> finding.suggestion().grade(), TreeMap::new, counting()));
    }

    private static List<String> identities(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.rule().id() + " in " + finding.member())
                .toList();
    }

    private List<Path> changedFiles() throws IOException {
        List<Path> changed = new ArrayList<>();
        for (Path file : Corpus.files(fixed)) {
            Path relative = fixed.relativize(file);
            Path original = corpus.sources().resolve(relative);
            if (Files.notExists(original) || Files.mismatch(file, original) >= 0) {
                changed.add(relative);
            }
        }
        return changed;
    }

    private String contents(List<Path> files) throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : files) {
            all.append(Files.readString(fixed.resolve(file)));
        }
        return all.toString();
    }

    /** The libraries' own dependencies are absent, so some errors are there before any fix. */
    private List<String> compileErrors(Path root, List<Path> files) throws IOException {
        String classPath = Corpus.files(corpus.folder().resolve("jars")).stream()
                        .map(jar -> jar + File.pathSeparator)
                        .collect(joining())
                + System.getProperty("java.class.path");
        Path classes = Files.createDirectories(corpus.folder().resolve("classes"));
        List<String> options = List.of(
                "-cp",
                classPath,
                "-d",
                classes.toString(),
                "-proc:none",
                "-implicit:none",
                "-Xmaxerrs",
                "100000",
                "-XDshould-stop.ifError=FLOW");
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            List<Path> paths = files.stream().map(root::resolve).toList();
            boolean unused = compiler.getTask(
                            null, manager, diagnostics, options, null, manager.getJavaFileObjectsFromPaths(paths))
                    .call();
        }
        return diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .map(error -> (error.getSource() == null
                                ? ""
                                : Path.of(error.getSource().getName()).getFileName()) + ": "
                        + error.getMessage(Locale.ROOT))
                .toList();
    }

    private static List<String> minus(List<String> all, List<String> known) {
        List<String> rest = new ArrayList<>(all);
        known.forEach(rest::remove);
        return rest;
    }

    private static void require(String claim, List<String> counterexamples) {
        if (!counterexamples.isEmpty()) {
            throw new IllegalStateException(
                    "It is not true that " + claim + ":\n" + String.join("\n", counterexamples));
        }
        System.out.println("Checked: " + claim);
    }
}
