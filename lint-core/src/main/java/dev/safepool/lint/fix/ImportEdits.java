package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.Unit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds the imports that a file's edits need, and removes those that they leave unused. */
final class ImportEdits {
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \t]*(//[^\r\n]*)?(\r\n|\r|\n)");

    private final SourceText source;
    private final Unit unit;
    private final List<Edit> changes;
    private final String lineEnd;

    /** At each offset, the text to insert and the end of the text to remove. */
    private final Map<Integer, Edit> edits = new TreeMap<>();

    /** The changes are sorted, and all come after the imports. */
    ImportEdits(SourceText source, List<Edit> changes) {
        this.source = source;
        this.unit = Outliner.preamble(source, Code.of(source));
        this.changes = changes;
        this.lineEnd = CodeStyle.lineEnd(source, 0);
    }

    List<Edit> adding(Set<String> types) {
        List<Import> plain =
                unit.imports.stream().filter(declared -> !declared.isStatic()).toList();
        if (plain.isEmpty() && !types.isEmpty()) {
            addFirstImports(types);
        } else {
            types.forEach(type -> addAmong(plain, type));
        }
        removeOrphans();
        return List.copyOf(edits.values());
    }

    private void addFirstImports(Set<String> types) {
        String block =
                types.stream().map(type -> "import " + type + ";" + lineEnd).collect(Collectors.joining());
        int anchor = unit.imports.isEmpty()
                ? unit.packageEnd
                : unit.imports.get(unit.imports.size() - 1).extent().end();
        int at = anchor == 0 ? 0 : nextLine(unit.code.writtenOffset(anchor));
        add(at, at, anchor == 0 ? block + lineEnd : lineEnd + block);
    }

    /** In alphabetical order among the imports of the same family, or else among all. */
    private void addAmong(List<Import> imports, String type) {
        String family = type.substring(0, type.indexOf('.') + 1);
        List<Import> relatives = imports.stream()
                .filter(declared -> declared.name().startsWith(family))
                .toList();
        Import last = null;
        List<Import> neighbours = relatives.isEmpty() ? imports : relatives;
        for (Import declared : neighbours) {
            last = declared.name().compareTo(type) < 0 ? declared : last;
        }
        int at = last == null ? start(neighbours.get(0)) : nextLine(end(last));
        add(at, at, "import " + type + ";" + lineEnd);
    }

    private void removeOrphans() {
        if (unit.imports.isEmpty()) {
            return;
        }
        int body = unit.imports.get(unit.imports.size() - 1).extent().end();
        String replaced = Code.of(changes.stream()
                        .map(edit -> source.text().substring(edit.start(), edit.end()))
                        .collect(Collectors.joining(" ")))
                .chars();
        String edited = Code.of(Rewriter.apply(source.text(), changes)).chars();
        Tokens before = new Tokens(replaced, 0, replaced.length());
        Tokens after = new Tokens(edited, body, edited.length());
        for (Import declared : unit.imports) {
            String name = declared.simpleName();
            if (!declared.onDemand()
                    && before.hasUnqualified(name)
                    && !after.hasUnqualified(name)
                    && !isLinkedInJavadoc(after, name)) {
                boolean ownsLine = source.columnOf(start(declared)) == 1
                        && source.line(source.lineOf(end(declared)))
                                        .stripTrailing()
                                        .length()
                                == source.columnOf(end(declared)) - 1;
                add(start(declared), ownsLine ? nextLine(end(declared)) : end(declared), "");
            }
        }
    }

    private static boolean isLinkedInJavadoc(Tokens code, String name) {
        Pattern link =
                Pattern.compile("@(link|linkplain|see|throws|value)\\b[^}@]*(?<![\\w.])" + Pattern.quote(name) + "\\b");
        return code.comments().stream()
                .anyMatch(comment -> comment.text().startsWith("/**")
                        && link.matcher(comment.text()).find());
    }

    /** The start of the next line, or the offset itself if more code follows on this one. */
    private int nextLine(int offset) {
        Matcher rest =
                REST_OF_LINE.matcher(source.text()).region(offset, source.text().length());
        return rest.lookingAt() ? rest.end() : offset;
    }

    private int start(Import declared) {
        return unit.code.writtenOffset(declared.extent().start());
    }

    private int end(Import declared) {
        return unit.code.writtenOffset(declared.extent().end());
    }

    private void add(int start, int end, String text) {
        edits.merge(
                start,
                new Edit(start, end, text),
                (first, second) -> new Edit(
                        start, Math.max(first.end(), second.end()), first.replacement() + second.replacement()));
    }
}
