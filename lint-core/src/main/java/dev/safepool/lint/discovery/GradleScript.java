package dev.safepool.lint.discovery;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a Gradle script, in Groovy or Kotlin, into statements. A script is a program that only Gradle can run, and the
 * parsers of its languages are many times the size of this tool, so what is literal in it is matched as text.
 */
final class GradleScript {
    /**
     * A statement without its comments, on one line, with double quotes around every string.
     *
     * @param blocks what stands before each brace around it, the outermost first
     */
    record Statement(List<String> blocks, String text) {
        List<String> strings() {
            return STRING.matcher(text).results().map(found -> found.group(1)).toList();
        }

        boolean isIn(String... path) {
            return blocks.equals(List.of(path));
        }
    }

    static final Pattern STRING = Pattern.compile("\"([^\"]*+)\"");

    /** No statement of interest is nested deeper. */
    private static final int MAX_DEPTH = 6;

    private static final Pattern TOKEN = Pattern.compile("""
            (?<comment> //.*+ | /\\*(?s:.*?)(?:\\*/|\\z) )
            | (?<block> \"""(?s:.*?)(?:\"""|\\z) | '''(?s:.*?)(?:'''|\\z) )
            | "(?<double> (?:\\$\\{[^{}\\r\\n]*+}|[^"$\\\\\\r\\n]++|\\\\.|\\$)*+ )"
            | '(?<single> (?:[^'\\\\\\r\\n]++|\\\\.)*+ )'
            | [\\w.]++ | (?s:.)
            """, Pattern.COMMENTS);

    private final List<Statement> statements = new ArrayList<>();
    private final List<String> blocks = new ArrayList<>();
    private final StringBuilder pending = new StringBuilder();
    private String previous = "";
    private int openBrackets;

    private GradleScript() {}

    static List<Statement> parse(String text) {
        GradleScript script = new GradleScript();
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String string = token.group("double") != null ? token.group("double") : token.group("single");
            if (string != null) {
                script.pending.append('"').append(string.replace('"', '\'')).append('"');
            } else if (token.group("block") != null) {
                script.pending.append("\"$?\"");
            } else if (token.group("comment") == null) {
                script.take(token.group());
            }
        }
        script.endStatement();
        return script.statements;
    }

    private void take(String token) {
        switch (token) {
            case "{" -> {
                endStatement();
                blocks.add(previous);
            }
            case "}" -> {
                endStatement();
                previous = blocks.isEmpty() ? "" : blocks.remove(blocks.size() - 1);
            }
            case ";" -> endStatement();
            case "\n", "\r" -> {
                if (openBrackets > 0 || goesOn()) {
                    space();
                } else {
                    endStatement();
                }
            }
            case " ", "\t", "\uFEFF" -> space();
            case "(", "[" -> {
                openBrackets++;
                pending.append(token);
            }
            case ")", "]" -> {
                openBrackets--;
                pending.append(token);
            }
            default -> pending.append(token);
        }
    }

    private boolean goesOn() {
        int last = pending.length() - (endsInSpace() ? 2 : 1);
        return last >= 0 && ",=+\\".indexOf(pending.charAt(last)) >= 0;
    }

    private void space() {
        if (!pending.isEmpty() && !endsInSpace()) {
            pending.append(' ');
        }
    }

    private boolean endsInSpace() {
        return !pending.isEmpty() && pending.charAt(pending.length() - 1) == ' ';
    }

    private void endStatement() {
        if (!pending.isEmpty()) {
            previous = pending.toString().strip();
            if (blocks.size() <= MAX_DEPTH) {
                statements.add(new Statement(List.copyOf(blocks), previous));
            }
        }
        pending.setLength(0);
        openBrackets = 0;
    }
}
