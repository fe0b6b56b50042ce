package dev.safepool.lint.writing;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.engine.Linter;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The file changes that apply some findings. All are worked out before any is written, and a source is left alone if a
 * file that it needs changed cannot be, so that the project still compiles whatever is refused.
 */
public final class FixPlan {
    /** A change to a source file, with the text that it results in. */
    public record SourceRewrite(List<Finding> findings, List<Edit> edits, SourceText result, FileChange change) {
        public SourceFile file() {
            return result.file();
        }

        public boolean needsSafePool() {
            return findings.stream().map(Finding::suggestion).anyMatch(FixPlan::mentionsSafePool);
        }
    }

    /** A change that some rewrites need in order to compile. */
    public record Addition(Prerequisite kind, FileChange change, List<SourceRewrite> neededBy) {}

    private final Codebase codebase;
    private final boolean toBeWritten;
    private final List<SourceRewrite> rewrites = new ArrayList<>();
    private final List<Addition> additions = new ArrayList<>();
    private final SortedMap<String, String> refusals = new TreeMap<>();

    public FixPlan(List<Finding> findings, Optional<Prerequisite> buildFiles, Codebase codebase, boolean toBeWritten) {
        this.codebase = codebase;
        this.toBeWritten = toBeWritten;
        findings.stream()
                .collect(groupingBy(finding -> finding.span().path(), TreeMap::new, toList()))
                .values()
                .forEach(this::planRewrite);
        planAdditions(new ModuleInfoEditor(
                source -> buildFiles.map(build -> build.rootsAround(source)).orElse(List.of())));
        buildFiles.ifPresent(this::planAdditions);
        dropNeedlessAdditions();
    }

    public List<SourceRewrite> rewrites() {
        return rewrites;
    }

    public List<Addition> additions() {
        return additions;
    }

    /** The names of the files that stay as they were, each with the cause. */
    public SortedMap<String, String> refusals() {
        return refusals;
    }

    public List<FileChange> changes() {
        return Stream.concat(
                        additions.stream().map(Addition::change),
                        rewrites.stream().map(SourceRewrite::change))
                .toList();
    }

    /** Writes additions first: a run that is cut short leaves an unused dependency, not a missing one. */
    public void write() {
        for (Addition addition : List.copyOf(additions)) {
            try {
                addition.change().write();
                addition.kind().written(addition.change().path());
            } catch (CommandException refused) {
                additions.remove(addition);
                refuse(
                        addition.neededBy(),
                        addition.kind().addition(),
                        addition.change().path(),
                        refused);
            }
        }
        for (SourceRewrite rewrite : List.copyOf(rewrites)) {
            try {
                rewrite.change().write();
            } catch (CommandException refused) {
                rewrites.remove(rewrite);
                refusals.put(rewrite.file().name(), refused.getMessage());
            }
        }
    }

    private void planRewrite(List<Finding> findings) {
        SourceText analysed = findings.get(0).span().source();
        SourceFile file = analysed.file();
        List<Edit> edits = Rewriter.edits(findings);
        try {
            FileChange change = FileChange.prepare(file.path(), file.encoding(), text -> {
                if (!text.equals(analysed.text())) {
                    throw new CommandException(FileChange.CHANGED_SINCE_READ);
                }
                return edits;
            });
            SourceText result = new SourceText(file, Rewriter.apply(analysed.text(), edits));
            requireParses(result);
            rewrites.add(new SourceRewrite(findings, edits, result, checked(change)));
        } catch (CommandException refused) {
            refusals.put(file.name(), refused.getMessage());
        }
    }

    static void requireParses(SourceText result) {
        Optional<String> error = Linter.syntaxError(result);
        if (error.isPresent()) {
            throw new CommandException("it would not parse after the fix: " + error.get());
        }
    }

    private void planAdditions(Prerequisite prerequisite) {
        Map<Path, List<SourceRewrite>> dependants = new LinkedHashMap<>();
        for (SourceRewrite rewrite : rewrites) {
            if (rewrite.needsSafePool()) {
                prerequisite
                        .filesFor(rewrite.file().path())
                        .forEach(file -> dependants
                                .computeIfAbsent(file, unused -> new ArrayList<>())
                                .add(rewrite));
            }
        }
        dependants.forEach((file, neededBy) -> {
            try {
                prerequisite
                        .change(file, neededBy.stream().map(SourceRewrite::file).toList())
                        .ifPresent(change -> additions.add(new Addition(prerequisite, checked(change), neededBy)));
            } catch (CommandException refused) {
                refuse(neededBy, prerequisite.addition(), file, refused);
            }
        });
    }

    private void dropNeedlessAdditions() {
        additions.removeIf(addition -> addition.neededBy().stream().noneMatch(rewrites::contains));
    }

    private FileChange checked(FileChange change) {
        if (toBeWritten) {
            change.requireWritable();
        }
        return change;
    }

    private void refuse(List<SourceRewrite> dependants, String addition, Path file, CommandException cause) {
        rewrites.removeAll(dependants);
        String reason = "it would need " + addition + " in " + codebase.name(file) + ", but " + cause.getMessage();
        dependants.forEach(rewrite -> refusals.put(rewrite.file().name(), reason));
    }

    private static boolean mentionsSafePool(Suggestion suggestion) {
        return Stream.concat(
                        suggestion.imports().stream(),
                        suggestion.edits().stream().map(Edit::replacement))
                .anyMatch(text -> text.contains(Prerequisite.GROUP));
    }
}
