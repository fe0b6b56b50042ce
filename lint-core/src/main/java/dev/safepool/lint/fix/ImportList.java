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
    record Entry(String name, Kind kind, int start, int end, boolean startsGroup) {}

    /** What the usual styles tell apart. A project's packages share two segments or, as Apache's do, three. */
    enum Kind {
        STATIC,
        JAVA,
        JAVAX,
        OTHER,
        SAME_OWNER,
        SAME_PROJECT;

        static Kind of(String name, String importingPackage) {
            if (name.startsWith(ImportList.STATIC)) {
                return STATIC;
            } else if (name.startsWith("java.")) {
                return JAVA;
            } else if (name.startsWith("javax.")) {
                return JAVAX;
            }
            int shared = sharedSegments(name, importingPackage + ".");
            return shared < 2 ? OTHER : shared == 2 ? SAME_OWNER : SAME_PROJECT;
        }
    }

    public static ImportList of(SourceText source) {
        return of(Outliner.preamble(source, Code.of(source)));
    }

    static ImportList of(Unit unit) {
        List<Entry> entries = new ArrayList<>();
        for (Import declared : unit.imports) {
            if (declared.extent().end() == 0) {
                continue; // A compact source file has java.base without asking.
            }
            int start = unit.code.writtenOffset(declared.extent().start());
            boolean startsGroup = !entries.isEmpty()
                    && BLANK_LINE
                            .matcher(unit.source.text())
                            .region(entries.get(entries.size() - 1).end(), start)
                            .find();
            String name = (declared.isStatic() ? STATIC : "") + declared.name() + (declared.onDemand() ? ".*" : "");
            entries.add(new Entry(
                    name,
                    Kind.of(name, unit.packageName),
                    start,
                    unit.code.writtenOffset(declared.extent().end()),
                    startsGroup));
        }
        return new ImportList(unit.packageName, List.copyOf(entries));
    }

    static int sharedSegments(String name, String other) {
        int segments = 0;
        for (int i = 0; i < Math.min(name.length(), other.length()) && name.charAt(i) == other.charAt(i); i++) {
            segments += name.charAt(i) == '.' ? 1 : 0;
        }
        return segments;
    }

    boolean covers(String type) {
        String onDemand = type.substring(0, type.lastIndexOf('.')) + ".*";
        return entries.stream().map(Entry::name).anyMatch(name -> name.equals(type) || name.equals(onDemand));
    }
}
