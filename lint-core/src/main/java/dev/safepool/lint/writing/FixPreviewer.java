package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.FixPreview;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Works out what {@code fix} would do for one finding, and writes nothing. */
public final class FixPreviewer {
    private final Codebase codebase;
    private final Prerequisites prerequisites;
    private final ImportConventionFinder conventions;
    private final Map<List<Prerequisite>, List<FixPreview.OtherFile>> additions = new HashMap<>();

    /** @param sources all that were read, as they show the project's style */
    public FixPreviewer(Codebase codebase, List<SourceFile> sources, Prerequisites prerequisites) {
        this.codebase = codebase;
        this.prerequisites = prerequisites;
        this.conventions = new ImportConventionFinder(sources);
    }

    public FixPreview of(Finding finding) {
        SourceText source = finding.span().source();
        SourceFile file = source.file();
        Rewriter.Merged merged = Rewriter.merge(List.of(finding), conventions.around(file));
        boolean usesSafePool = FixPlan.bringsSafePool(merged, source);
        try {
            FixPlan.requireJava8(file);
            if (!usesSafePool) {
                return new FixPreview(merged.edits(), false, List.of(), List.of(), false);
            }
            return new FixPreview(
                    merged.edits(),
                    true,
                    additions.computeIfAbsent(prerequisites.of(file), this::meet),
                    prerequisites.leftToUser(file).stream()
                            .map(FixPreviewer::addByHand)
                            .toList(),
                    false);
        } catch (CommandException refused) {
            String cause = refused.getMessage().replace(codebase.base() + File.separator, "");
            return new FixPreview(
                    merged.edits(),
                    usesSafePool,
                    List.of(),
                    List.of("`fix` would leave this file alone: " + cause + "."),
                    true);
        }
    }

    private List<FixPreview.OtherFile> meet(List<Prerequisite> needs) {
        Map<Path, FileChange> changes = new HashMap<>();
        List<FixPreview.OtherFile> shown = new ArrayList<>();
        for (Prerequisite need : needs) {
            FileChange earlier = changes.computeIfAbsent(need.file(), path -> FileChange.none(path, need.encoding()));
            changes.put(need.file(), earlier.then(text -> {
                List<Edit> edits = need.editor().apply(text);
                if (!edits.isEmpty()) {
                    shown.add(new FixPreview.OtherFile(codebase.name(need.file()), text, edits));
                }
                return edits;
            }));
        }
        return shown;
    }

    private static String addByHand(ManualDependency dependency) {
        String place = dependency.place();
        return "Add the dependency `" + dependency.line() + "` to "
                + (place.isEmpty() ? "your build" : "`" + place + "`") + " yourself.";
    }
}
