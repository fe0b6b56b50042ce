package dev.safepool.lint.fix;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Merges the suggestions for one file into one set of edits. */
public final class Rewriter {

    /**
     * What one pass over a file does.
     *
     * @param edits sorted, disjoint, and with the imports put right
     * @param applied the findings whose suggestions they hold
     */
    public record Merged(List<Edit> edits, Set<Finding> applied) {}

    private Rewriter() {}

    /** As {@link #merge}, where nothing is known of the project's other files. */
    public static List<Edit> edits(List<Finding> findings) {
        return merge(findings, ImportConventions.UNKNOWN).edits();
    }

    /**
     * Applies the findings of one file. Where two suggestions overlap, the wider one goes first. It may cure both, as
     * bounding a pool names its threads; otherwise the other is for a later pass over the result.
     */
    public static Merged merge(List<Finding> findings, ImportConventions conventions) {
        List<Finding> widestFirst = findings.stream()
                .filter(finding -> !finding.suggestion().edits().isEmpty())
                .sorted(Comparator.comparingInt(Rewriter::width).reversed())
                .toList();
        NavigableMap<Integer, Edit> byStart = new TreeMap<>();
        Set<String> imports = new TreeSet<>();
        Set<Finding> applied = new HashSet<>();
        for (Finding finding : widestFirst) {
            List<Edit> edits = joined(finding.suggestion().edits());
            if (edits.stream().noneMatch(edit -> collides(edit, byStart))) {
                edits.forEach(edit -> byStart.put(edit.start(), edit));
                imports.addAll(finding.suggestion().imports());
                applied.add(finding);
            }
        }
        if (applied.isEmpty()) {
            return new Merged(List.of(), Set.of());
        }
        SourceText source = findings.get(0).span().source();
        List<Edit> changes = List.copyOf(byStart.values());
        if (!source.file().isJava()) {
            return new Merged(changes, Set.copyOf(applied));
        }
        List<Edit> all = new ArrayList<>(new ImportEdits(source, conventions).supporting(changes, imports));
        all.addAll(changes);
        return new Merged(List.copyOf(all), applied);
    }

    public static String apply(String text, List<Edit> edits) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Edit edit : edits) {
            result.append(text, copied, edit.start()).append(edit.replacement());
            copied = edit.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** The edits that turn one text into the other, and touch only the lines that differ. */
    public static List<Edit> difference(String before, String after) {
        int[] starts = lineBounds(before);
        List<Edit> edits = new ArrayList<>();
        for (AbstractDelta<String> delta : DiffUtils.diff(lines(before, starts), lines(after, lineBounds(after)))
                .getDeltas()) {
            int first = delta.getSource().getPosition();
            edits.add(new Edit(
                    starts[first],
                    starts[first + delta.getSource().size()],
                    String.join("", delta.getTarget().getLines())));
        }
        return edits;
    }

    /** The start of each line, and then the end of the text. */
    private static int[] lineBounds(String text) {
        return IntStream.concat(Arrays.stream(SourceText.lineStarts(text)), IntStream.of(text.length()))
                .toArray();
    }

    private static List<String> lines(String text, int[] bounds) {
        return IntStream.range(1, bounds.length)
                .mapToObj(i -> text.substring(bounds[i - 1], bounds[i]))
                .toList();
    }

    private static int width(Finding finding) {
        return finding.suggestion().edits().stream()
                .mapToInt(edit -> edit.end() - edit.start())
                .sum();
    }

    /** Sorted, with those that meet made into one. Insertions at one place keep their order. */
    private static List<Edit> joined(List<Edit> edits) {
        List<Edit> joined = new ArrayList<>();
        edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .forEachOrdered(edit -> {
                    int last = joined.size() - 1;
                    if (last >= 0 && joined.get(last).end() == edit.start()) {
                        Edit earlier = joined.get(last);
                        joined.set(
                                last,
                                new Edit(earlier.start(), edit.end(), earlier.replacement() + edit.replacement()));
                    } else {
                        joined.add(edit);
                    }
                });
        return joined;
    }

    /** Edits that only meet collide too, as their order is unknown. Two suggestions may share the very same edit. */
    private static boolean collides(Edit edit, NavigableMap<Integer, Edit> byStart) {
        Integer nearest = byStart.floorKey(edit.end());
        Edit other = nearest == null ? null : byStart.get(nearest);
        return other != null && other.end() >= edit.start() && !other.equals(edit);
    }
}
