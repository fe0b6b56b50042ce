package dev.safepool.lint.fix;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the author of a file lays out code, as the lines near one place show.
 *
 * @param step one level of indentation
 * @param continuation how much deeper a wrapped line stands than its statement
 * @param braceOnOwnLine whether an opening brace starts a line
 * @param clauseOnOwnLine whether {@code catch}, {@code finally} and {@code else} start a line
 * @param width how long a line may be: the narrowest usual limit that the code keeps to
 */
record CodeStyle(
        String lineEnd, String step, String continuation, boolean braceOnOwnLine, boolean clauseOnOwnLine, int width) {
    /** Keeps the cost of one edit the same in a file of any size. */
    private static final int LINES_EACH_WAY = 300;

    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
    private static final Pattern CLAUSE = Pattern.compile("(} ?)?(catch|finally|else)\\b.*");
    private static final Pattern BLOCK_OPENING = Pattern.compile("(?m)^(\t*+)(.+) \\{$");
    private static final Pattern JOINED_CLAUSE = Pattern.compile("(?m)^(\t*)} (?=(catch|finally|else)\\b)");
    private static final Pattern LEVELS = Pattern.compile("(?m)^\t+");

    static CodeStyle at(Node place) {
        SourceText source = place.unit().source;
        int line = place.span().line();
        List<String> lines = new ArrayList<>();
        List<String> code = new ArrayList<>();
        for (int i = Math.max(1, line - LINES_EACH_WAY);
                i <= Math.min(source.lineCount(), line + LINES_EACH_WAY);
                i++) {
            String text = source.line(i);
            String stripped = text.strip();
            if (!stripped.isEmpty() && !stripped.startsWith("*") && !stripped.startsWith("/")) {
                lines.add(text);
                code.add(stripped);
            }
        }

        String step = step(place);
        boolean braceOnOwnLine = code.stream().filter("{"::equals).count()
                > code.stream()
                        .filter(text -> text.length() > 1 && text.endsWith("{"))
                        .count();
        boolean clauseOnOwnLine = commonest(code.stream()
                        .filter(text -> "}cfe".indexOf(text.charAt(0)) >= 0
                                && text.length() > 1
                                && CLAUSE.matcher(text).matches())
                        .map(text -> !text.startsWith("}"))
                        .toList())
                .orElse(braceOnOwnLine);
        int longest = lines.stream().mapToInt(String::length).max().orElse(0);
        return new CodeStyle(
                lineEnd(source, place.span().start()),
                step,
                continuation(lines, step),
                braceOnOwnLine,
                clauseOnOwnLine,
                longest <= 80 ? 80 : longest <= 100 ? 100 : 120);
    }

    static String lineEnd(SourceText source, int near) {
        Matcher found = LINE_END.matcher(source.text());
        return found.find(source.startOfLine(source.lineOf(near))) || found.find(0) ? found.group() : "\n";
    }

    /** A {@linkplain CodeLayout snippet} in this style. Its lines after the first get the indentation. */
    String render(String snippet, String indent) {
        String text = snippet;
        if (clauseOnOwnLine) {
            text = JOINED_CLAUSE.matcher(text).replaceAll("$1}\n$1");
        }
        if (braceOnOwnLine) {
            text = BLOCK_OPENING.matcher(text).replaceAll("$1$2\n$1{");
        }
        return indented(
                LEVELS.matcher(text).replaceAll(tabs -> step.repeat(tabs.group().length())), indent);
    }

    /** Lines that are joined by LF, with this style's line ends. Those after the first get the indentation. */
    String indented(String text, String indent) {
        return text.replaceAll("\n(?!\n)", "\n" + indent).replace("\n", lineEnd);
    }

    /** How much deeper the member around the code stands than its class. */
    private static String step(Node code) {
        Node member = code instanceof TypeDecl type ? someMember(type) : code;
        for (; member.enclosing(TypeDecl.class) != null; member = member.parent()) {
            if (member.parent() instanceof TypeDecl type && !type.isAnonymous()) {
                String deeper = deeper(indentOf(member), indentOf(type));
                if (!deeper.isEmpty()) {
                    return deeper;
                }
            }
        }
        return indentOf(code).startsWith("\t") ? "\t" : "    ";
    }

    /** The last one if the text shows it, which spares parsing the others. */
    private static Node someMember(TypeDecl type) {
        Node last =
                type.unit().nodeAt(Math.max(type.start, type.unit().code.chars().lastIndexOf('}', type.end - 2)));
        if (last != type && type.contains(last) && !type.header().contains(last)) {
            return last;
        }
        return type.children().size() > 1 ? type.children().get(1) : type;
    }

    /** Lines that are aligned with something above them say nothing, so only one step or two can win. */
    private static String continuation(List<String> lines, String step) {
        List<String> seen = new ArrayList<>();
        for (int i = 1; i < lines.size(); i++) {
            String above = lines.get(i - 1).stripTrailing();
            boolean wrapped = lines.get(i).strip().startsWith(".")
                    || above.endsWith("(")
                    || above.endsWith("=")
                    || above.endsWith(",");
            String deeper = wrapped ? deeper(leadingSpace(lines.get(i)), leadingSpace(above)) : "";
            if (deeper.equals(step) || deeper.equals(step.repeat(2))) {
                seen.add(deeper);
            }
        }
        return commonest(seen).orElse(step.repeat(2));
    }

    private static <T extends Comparable<T>> Optional<T> commonest(List<T> votes) {
        return votes.stream().collect(groupingBy(identity(), TreeMap::new, counting())).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    private static String deeper(String inner, String outer) {
        return inner.startsWith(outer) ? inner.substring(outer.length()) : "";
    }

    /** That of the line on which the node starts. */
    static String indentOf(Node node) {
        return indentAt(node.unit().source, node.span().start());
    }

    static String indentAt(SourceText source, int offset) {
        return leadingSpace(source.text(), source.startOfLine(source.lineOf(offset)));
    }

    static String leadingSpace(String line) {
        return leadingSpace(line, 0);
    }

    private static String leadingSpace(String text, int from) {
        int end = from;
        while (text.startsWith(" ", end) || text.startsWith("\t", end)) {
            end++;
        }
        return text.substring(from, end);
    }
}
