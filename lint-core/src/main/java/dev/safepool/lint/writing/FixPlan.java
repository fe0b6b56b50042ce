package dev.safepool.lint.writing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The file changes that apply findings, pass upon pass. All are worked out before any is written, and a source is left
 * alone if a file that it needs changed cannot be, so that the project still compiles whatever is refused.
 */
public final class FixPlan {
    private static final int OLDEST_JAVA = 8;
    private static final Pattern SAFE_POOL_TYPE = Pattern.compile(Pattern.quote(Prerequisite.GROUP + "."));

    /**
     * A change to a source file.
     *
     * @param needs the other files that must change with it
     */
    public record Rewrite(SourceText result, FileChange change, boolean usesSafePool, List<Path> needs) {}

    /** A change that some rewrites need, with the words for each thing that it adds. */
    public record Addition(FileChange change, List<String> what) {}

    private final Codebase codebase;
    private final Prerequisites prerequisites;
    private final ImportConventionFinder conventions;
    private final boolean toBeWritten;
    private final SortedMap<String, Rewrite> rewrites = new TreeMap<>();
    private final Map<Path, Addition> additions = new LinkedHashMap<>();
    private final SortedMap<String, String> refusals = new TreeMap<>();

    /** @param sources all that were read, as they show the project's style */
    public FixPlan(Codebase codebase, List<SourceFile> sources, Prerequisites prerequisites, boolean toBeWritten) {
        this.codebase = codebase;
        this.prerequisites = prerequisites;
        this.conventions = new ImportConventionFinder(sources);
        this.toBeWritten = toBeWritten;
    }

    /** Takes findings in the {@link #drafts}, and returns what was done to each file, by its name. */
    public Map<String, Rewriter.Merged> add(List<Finding> findings) {
        Map<String, Rewriter.Merged> done = new TreeMap<>();
        findings.stream()
                .collect(groupingBy(finding -> finding.span().path(), TreeMap::new, toList()))
                .forEach((name, inFile) -> {
                    try {
                        done.put(name, planRewrite(inFile));
                    } catch (CommandException refused) {
                        refusals.put(name, refused.getMessage());
                    }
                });
        return done;
    }

    /** The text that each changed source will have. */
    public Map<Path, String> drafts() {
        return rewrites.values().stream()
                .map(Rewrite::result)
                .collect(toMap(result -> result.file().path(), SourceText::text));
    }

    /** By the name of the file. */
    public SortedMap<String, Rewrite> rewrites() {
        return rewrites;
    }

    public Collection<Addition> additions() {
        return additions.values();
    }

    /** The names of the files that did not get their edits, each with the cause. */
    public SortedMap<String, String> refusals() {
        return refusals;
    }

    public List<FileChange> changes() {
        return Stream.concat(
                        additions.values().stream().map(Addition::change),
                        rewrites.values().stream().map(Rewrite::change))
                .toList();
    }

    /** Writes additions first: a run that is cut short leaves an unused dependency, not a missing one. */
    public void write() {
        for (Path file : List.copyOf(additions.keySet())) {
            writeAddition(file);
        }
        for (Map.Entry<String, Rewrite> rewrite : List.copyOf(rewrites.entrySet())) {
            try {
                rewrite.getValue().change().write();
            } catch (CommandException refused) {
                withdraw(rewrite.getKey(), refused.getMessage());
            }
        }
    }

    private void writeAddition(Path file) {
        Addition addition = Objects.requireNonNull(additions.get(file));
        List<String> dependants = rewrites.entrySet().stream()
                .filter(rewrite -> rewrite.getValue().needs().contains(file))
                .map(Map.Entry::getKey)
                .toList();
        if (dependants.isEmpty()) {
            additions.remove(file);
            return;
        }
        try {
            addition.change().write();
            prerequisites.written(file, addition.what());
        } catch (CommandException refused) {
            additions.remove(file);
            dependants.forEach(name -> withdraw(name, unmet(addition.what().get(0), file, refused)));
        }
    }

    private void withdraw(String name, String cause) {
        rewrites.remove(name);
        refusals.put(name, cause);
    }

    private Rewriter.Merged planRewrite(List<Finding> findings) {
        SourceText analysed = findings.get(0).span().source();
        SourceFile file = analysed.file();
        requireJava8(file);
        Rewriter.Merged merged = Rewriter.merge(findings, conventions.around(file));
        Rewrite earlier = rewrites.get(file.name());
        FileChange change = (earlier == null ? FileChange.none(file.path(), file.encoding()) : earlier.change())
                .then(text -> {
                    if (!text.equals(analysed.text())) {
                        throw new CommandException(FileChange.CHANGED_SINCE_READ);
                    }
                    return merged.edits();
                });
        SourceText result = new SourceText(file, Rewriter.apply(analysed.text(), merged.edits()));
        requireParses(result);
        requireWritable(change);
        boolean usesSafePool = (earlier != null && earlier.usesSafePool()) || bringsSafePool(merged, analysed);
        List<Prerequisite> wanted = new ArrayList<>(usesSafePool ? prerequisites.of(file) : List.of());
        merged.applied().stream()
                .sorted(Comparator.comparing(Finding::span))
                .flatMap(finding -> newClassFor(finding).stream())
                .forEach(wanted::add);
        List<Path> needs = new ArrayList<>(planAdditions(wanted));
        needs.addAll(earlier == null ? List.of() : earlier.needs());
        rewrites.put(file.name(), new Rewrite(result, change, usesSafePool, needs));
        return merged;
    }

    private static Optional<Prerequisite> newClassFor(Finding finding) {
        return Optional.ofNullable(finding.suggestion().sharing())
                .filter(sharing -> sharing.edits().equals(finding.suggestion().edits()))
                .map(sharing -> new Prerequisite(
                        sharing.file(),
                        finding.span().source().file().encoding(),
                        "a class that names threads",
                        text -> text.isEmpty() ? List.of(new Edit(0, 0, sharing.text())) : List.of()));
    }

    static void requireJava8(SourceFile file) {
        int release = file.module().release().orElse(OLDEST_JAVA);
        if (file.isJava() && release < OLDEST_JAVA) {
            throw new CommandException("its module is built for Java " + release + ", and fixes need Java 8");
        }
    }

    static void requireParses(SourceText result) {
        Optional<String> error = Linter.syntaxError(result);
        if (error.isPresent()) {
            throw new CommandException("it would not parse after the fix: " + error.get());
        }
    }

    /** Plans all that a source needs, or else none of it. */
    private List<Path> planAdditions(List<Prerequisite> wanted) {
        Map<Path, Addition> planned = new LinkedHashMap<>(additions);
        List<Path> needs = new ArrayList<>();
        for (Prerequisite need : wanted) {
            try {
                Addition earlier = planned.containsKey(need.file())
                        ? planned.get(need.file())
                        : new Addition(FileChange.ofAnyFile(need.file(), need.encoding()), List.of());
                FileChange change = earlier.change().then(need.editor());
                if (change.differsFrom(earlier.change())) {
                    requireWritable(change);
                    List<String> what = Stream.concat(earlier.what().stream(), Stream.of(need.what()))
                            .distinct()
                            .toList();
                    planned.put(need.file(), new Addition(change, what));
                }
                needs.add(need.file());
            } catch (CommandException refused) {
                throw new CommandException(unmet(need.what(), need.file(), refused));
            }
        }
        additions.putAll(planned);
        return needs;
    }

    private void requireWritable(FileChange change) {
        if (toBeWritten) {
            change.requireWritable();
        }
    }

    private String unmet(String what, Path file, CommandException cause) {
        return "it would need " + what + " in " + codebase.name(file) + ", but " + cause.getMessage();
    }

    /** A mention that an edit only carries along, as in a comment of wrapped code, does not count. */
    static boolean bringsSafePool(Rewriter.Merged merged, SourceText before) {
        long gained = 0;
        for (Edit edit : merged.edits()) {
            gained += mentions(edit.replacement()) - mentions(before.text().substring(edit.start(), edit.end()));
        }
        return gained > 0;
    }

    private static long mentions(String text) {
        return SAFE_POOL_TYPE.matcher(text).results().count();
    }
}
