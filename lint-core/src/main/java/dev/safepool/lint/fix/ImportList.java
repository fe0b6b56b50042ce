package dev.safepool.lint.fix;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The imports of one file, as they are written. */
public record ImportList(String packageName, List<Entry> entries) {
    /** Marks a static import, as it does in the settings of Eclipse and Spotless. */
    static final String STATIC = "#";

    private static final Pattern BLANK_LINE = Pattern.compile("(?>\r\n|\r|\n)[ \t]*[\r\n]");

    /** @param name with its star, and with {@link #STATIC} before it if it is static */
    record Entry(String name, int start, int end, boolean startsGroup) {}

    public static ImportList of(SourceText source) {
        return of(Outliner.preamble(source, Code.of(source)));
    }

    static ImportList of(Unit unit) {
        List<Entry> entries = new ArrayList<>();
        for (Import declared : unit.imports) {
            int start = unit.code.writtenOffset(declared.extent().start());
            boolean startsGroup = !entries.isEmpty()
                    && BLANK_LINE
                            .matcher(unit.source.text())
                            .region(entries.get(entries.size() - 1).end(), start)
                            .find();
            entries.add(new Entry(
                    (declared.isStatic() ? STATIC : "") + declared.name() + (declared.onDemand() ? ".*" : ""),
                    start,
                    unit.code.writtenOffset(declared.extent().end()),
                    startsGroup));
        }
        return new ImportList(unit.packageName, List.copyOf(entries));
    }

    boolean covers(String type) {
        String onDemand = type.substring(0, type.lastIndexOf('.')) + ".*";
        return entries.stream().map(Entry::name).anyMatch(name -> name.equals(type) || name.equals(onDemand));
    }
}
