package dev.safepool.lint.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The lines that a finding's fix removes and adds, imports included. */
final class FixDiff {
    private static final int MAX_LINES = 60;

    enum RowKind {
        KEPT,
        REMOVED,
        ADDED,
        /** Stands for the lines between two changes. */
        GAP
    }

    record DiffRow(RowKind kind, String text) {}

    private FixDiff() {}

    /** For formats that are short of room, and know nothing of the project's other files. */
    static List<DiffRow> shortened(Finding finding) {
        List<DiffRow> lines = new ArrayList<>();
        of(finding, () -> Rewriter.edits(List.of(finding)))
                .forEach(line -> lines.add(new DiffRow(line.kind(), Excerpt.shown(line.text()))));
        if (lines.size() > MAX_LINES) {
            String rest = Words.count(lines.size() - MAX_LINES, "more line");
            lines.subList(MAX_LINES, lines.size()).clear();
            lines.add(new DiffRow(RowKind.GAP, Excerpt.ELLIPSIS + " " + rest));
        }
        return lines;
    }

    /** For a finding without edits, or in a file that may hold passwords, this is the suggested code, as added lines. */
    static List<DiffRow> of(Finding finding, Supplier<List<Edit>> edits) {
        List<DiffRow> lines = new ArrayList<>();
        if (finding.suggestion().edits().isEmpty()
                || !finding.span().source().file().isJava()) {
            add(lines, RowKind.ADDED, finding.suggestion().code().lines().toList());
        } else {
            SourceText source = finding.span().source();
            for (List<Edit> hunk : hunks(source, edits.get())) {
                if (!lines.isEmpty()) {
                    lines.add(new DiffRow(RowKind.GAP, Excerpt.ELLIPSIS));
                }
                compare(source, hunk, lines);
            }
        }
        return lines;
    }

    /** Groups the edits that touch the same or neighbouring lines, so that the rest of the file is never compared. */
    private static List<List<Edit>> hunks(SourceText source, List<Edit> edits) {
        List<List<Edit>> hunks = new ArrayList<>();
        int lastLine = 0;
        for (Edit edit : edits) {
            if (hunks.isEmpty() || source.lineOf(edit.start()) > lastLine + 1) {
                hunks.add(new ArrayList<>());
            }
            hunks.get(hunks.size() - 1).add(edit);
            lastLine = source.lineOf(edit.end());
        }
        return hunks;
    }

    private static void compare(SourceText source, List<Edit> hunk, List<DiffRow> lines) {
        int start = source.startOfLine(source.lineOf(hunk.get(0).start()));
        int lastLine = source.lineOf(hunk.get(hunk.size() - 1).end());
        int end = lastLine < source.lineCount()
                ? source.startOfLine(lastLine + 1)
                : source.text().length();
        String before = source.text().substring(start, end);
        List<Edit> shifted = hunk.stream()
                .map(edit -> new Edit(edit.start() - start, edit.end() - start, edit.replacement()))
                .toList();
        List<AbstractDelta<String>> deltas = DiffUtils.diff(
                        before.lines().toList(),
                        Rewriter.apply(before, shifted).lines().toList(),
                        true)
                .getDeltas();
        for (int i = 0; i < deltas.size(); i++) {
            AbstractDelta<String> delta = deltas.get(i);
            if (delta.getType() != DeltaType.EQUAL) {
                add(lines, RowKind.REMOVED, delta.getSource().getLines());
                add(lines, RowKind.ADDED, delta.getTarget().getLines());
            } else if (i > 0 && i < deltas.size() - 1) {
                add(lines, RowKind.KEPT, delta.getSource().getLines());
            }
        }
    }

    static void add(List<DiffRow> lines, RowKind kind, List<String> texts) {
        texts.forEach(text -> lines.add(new DiffRow(kind, Excerpt.inFull(text))));
    }
}
