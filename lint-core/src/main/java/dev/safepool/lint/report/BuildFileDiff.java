package dev.safepool.lint.report;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.Chunk;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.report.FixDiff.DiffRow;
import dev.safepool.lint.report.FixDiff.RowKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What a pom or a {@code module-info.java} gains and loses, and nothing around it, which may be a password.
 *
 * <p>It compares whole elements, not lines. All dependencies start and end with the same lines, so a comparison of
 * lines may pair those of a new one with its neighbour's. And a whole pom may stand on one line.
 */
final class BuildFileDiff {
    private static final Pattern PIECE = Pattern.compile("""
            (?sx) <!--.*?-->
            | <dependency\\s*+>.*?</dependency\\s*+>
            | <\\w[^<>/]*+> \\s*+[^<]++ </[^<>]++>  # an element that holds a value
            | <[^<>]*+>
            | [^<\\s] (?:[^<\\r\\n]*[^<\\s])?        # text, up to the end of its line
            """);

    private record Pieces(String text, List<MatchResult> all) {
        Pieces(String text) {
            this(text, PIECE.matcher(text).results().toList());
        }

        List<String> texts() {
            return all.stream().map(MatchResult::group).toList();
        }

        /** As they stand in the file, with their indentation. */
        List<String> linesOf(Chunk<String> chunk) {
            if (chunk.size() == 0) {
                return List.of();
            }
            int start = all.get(chunk.getPosition()).start();
            while (start > 0 && " \t".indexOf(text.charAt(start - 1)) >= 0) {
                start--;
            }
            return text.substring(start, all.get(chunk.last()).end()).lines().toList();
        }
    }

    private BuildFileDiff() {}

    static List<DiffRow> of(FixPreview.OtherFile file) {
        Pieces before = new Pieces(file.text());
        Pieces after = new Pieces(Rewriter.apply(file.text(), file.edits()));
        List<DiffRow> rows = new ArrayList<>();
        for (AbstractDelta<String> delta :
                DiffUtils.diff(before.texts(), after.texts()).getDeltas()) {
            if (!rows.isEmpty()) {
                rows.add(new DiffRow(RowKind.GAP, Excerpt.ELLIPSIS));
            }
            FixDiff.add(rows, RowKind.REMOVED, before.linesOf(delta.getSource()));
            FixDiff.add(rows, RowKind.ADDED, after.linesOf(delta.getTarget()));
        }
        return rows;
    }
}
