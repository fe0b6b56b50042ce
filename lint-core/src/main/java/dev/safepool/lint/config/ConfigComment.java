package dev.safepool.lint.config;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.tree.Extent;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comment in a configuration file that is addressed to the lint.
 *
 * @param text without the comment's own marks
 * @param scope the line that it ends, or else the next line that says anything; of XML, the whole tag on that line
 */
public record ConfigComment(Extent extent, String text, Extent scope) {
    private static final String DIRECTIVE = "\\h*+(" + Pattern.quote(FileIndex.DIRECTIVE);
    private static final Pattern IN_XML = Pattern.compile("<!--\\s*+" + DIRECTIVE + ".*?)-->", Pattern.DOTALL);
    private static final Pattern IN_YAML = Pattern.compile("(?<!\\S)#" + DIRECTIVE + ".*)");

    /** After a value, the mark would be a part of the value. */
    private static final Pattern IN_PROPERTIES = Pattern.compile("(?m)^\\h*+[#!]" + DIRECTIVE + ".*)");

    private static final Pattern XML_GAP = Pattern.compile("(?:\\s++|<!--.*?-->)*+", Pattern.DOTALL);
    private static final Pattern GAP = Pattern.compile("(?:\\s++|[#!].*+)*+");

    public static List<ConfigComment> in(ConfigFile file) {
        return (file.isXml() ? IN_XML : file.isProperties() ? IN_PROPERTIES : IN_YAML)
                .matcher(file.text())
                .results()
                .map(found -> new ConfigComment(
                        new Extent(found.start(), found.end()),
                        found.group(1),
                        scope(file, found.start(), found.end())))
                .toList();
    }

    private static Extent scope(ConfigFile file, int start, int end) {
        SourceText source = file.source();
        String text = file.text();
        int lineStart = source.startOfLine(source.lineOf(start));
        if (!text.substring(lineStart, start).isBlank()) {
            int tag = file.isXml() ? text.lastIndexOf('<', start - 1) : -1;
            return new Extent(tag < 0 ? lineStart : Math.min(tag, lineStart), start);
        }
        Matcher gap = (file.isXml() ? XML_GAP : GAP).matcher(text).region(end, text.length());
        int next = gap.lookingAt() ? gap.end() : end;
        int line = source.lineOf(next);
        int lineEnd = source.startOfLine(line) + source.line(line).length();
        return new Extent(next, file.isXml() ? Math.max(lineEnd, text.indexOf('>', next)) : lineEnd);
    }
}
