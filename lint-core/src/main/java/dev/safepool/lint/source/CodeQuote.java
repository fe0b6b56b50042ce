package dev.safepool.lint.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Quotes code in a message. Long code loses what stands in its brackets, innermost first, and keeps its names whole. */
public final class CodeQuote {
    private static final int COMFORTABLE_LENGTH = 80;
    private static final int MAX_LENGTH = 200;
    private static final int MAX_NESTING = 2;
    private static final Pattern LITERAL_OR_CHARACTER = Pattern.compile("(?s)\"(?:\\\\.|[^\"\\\\])*+\"|'\\\\?.'|.");

    private CodeQuote() {}

    /** In backticks. */
    public static String of(String line) {
        String shown = line;
        for (int nesting = MAX_NESTING; nesting >= 0 && shown.length() > COMFORTABLE_LENGTH; nesting--) {
            shown = outline(line, nesting);
        }
        return shown.codePointCount(0, shown.length()) <= MAX_LENGTH
                ? "`" + shown + "`"
                : "`" + shown.substring(0, shown.offsetByCodePoints(0, MAX_LENGTH)) + "...`";
    }

    private static String outline(String line, int deepest) {
        StringBuilder outline = new StringBuilder();
        int depth = 0;
        boolean eliding = false;
        for (Matcher token = LITERAL_OR_CHARACTER.matcher(line); token.find(); ) {
            depth -= ")}".contains(token.group()) ? 1 : 0;
            if (depth <= deepest) {
                outline.append(token.group());
            } else if (!eliding) {
                outline.append("...");
            }
            eliding = depth > deepest;
            depth += "({".contains(token.group()) ? 1 : 0;
        }
        return outline.toString();
    }
}
