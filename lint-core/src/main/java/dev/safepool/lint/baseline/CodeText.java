package dev.safepool.lint.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.finding.BaselineAnchors.AroundPool;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares the code of entries and findings across spellings. It resolves no name, so its answer is the same in a
 * partial run, and holds for an entry whose source is long gone.
 */
final class CodeText {
    private static final int CODE_POINTS_KEPT = 160;
    private static final String CUT = "...#";
    private static final Pattern ENDS_IN_DIGEST = Pattern.compile("\\.{3}#([0-9a-f]{32})$");

    private static final String WORD_PART = "\\p{javaJavaIdentifierPart}";
    private static final String LITERAL = "(\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+')";
    private static final Pattern TYPE_ARGUMENTS = Pattern.compile(LITERAL + "|<[" + WORD_PART + ".,?@\\[\\] ]*+>");
    private static final Pattern LEFT_OPEN = Pattern.compile(LITERAL + "|[\"'<]");
    private static final Pattern NAME =
            Pattern.compile(LITERAL + "|(?<![" + WORD_PART + "])\\p{javaJavaIdentifierStart}[" + WORD_PART + ".]*+");

    private CodeText() {}

    /** As version 1 and fingerprints have it: a line that a reviewer can read, while all of the code still counts. */
    static String shortened(String code) {
        return isLong(code) ? cut(code, digest(code)) : code;
    }

    /** As version 2 has it: the part that is cut off counts in any spelling. */
    static String stored(String code) {
        return isLong(code) ? cut(code, key(code)) : code;
    }

    /** Equal for all spellings of some code, stored or whole: it looks past type arguments and qualifiers. */
    static String key(String code) {
        Matcher end = ENDS_IN_DIGEST.matcher(code);
        return end.find() ? end.group(1) : digest(bare(code));
    }

    /** The names in some code, stored or whole, each with its qualifier and a leading dot. */
    static List<String> names(String code) {
        List<String> names = NAME.matcher(erased(uncut(code)))
                .results()
                .filter(match -> !isLiteral(match))
                .map(match -> "." + match.group())
                .toList();
        // The cut may have fallen within the last one.
        return isCut(code) && !names.isEmpty() ? names.subList(0, names.size() - 1) : names;
    }

    /** For the names of code with equal keys. A qualifier may be left out, but another one means other code. */
    static boolean qualifiersAgree(List<String> some, List<String> others) {
        for (int i = 0; i < Math.min(some.size(), others.size()); i++) {
            if (!some.get(i).endsWith(others.get(i)) && !others.get(i).endsWith(some.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether the stored code is the same but for how a pool in it is made. */
    static boolean fits(String stored, AroundPool around) {
        String bare = bare(uncut(stored));
        return bare.startsWith(bare(around.before())) && (isCut(stored) || bare.endsWith(bare(around.after())));
    }

    static String digest(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-256", e);
        }
    }

    private static String bare(String code) {
        return NAME.matcher(erased(code)).replaceAll(match -> {
            int start = isLiteral(match) ? 0 : match.group().lastIndexOf('.') + 1;
            return Matcher.quoteReplacement(match.group().substring(start));
        });
    }

    /** Each pass removes the innermost type arguments. */
    private static String erased(String code) {
        String less = TYPE_ARGUMENTS.matcher(code).replaceAll("$1");
        return less.equals(code) ? code : erased(less);
    }

    private static boolean isLiteral(MatchResult match) {
        return match.group(1) != null;
    }

    private static boolean isLong(String code) {
        return code.codePointCount(0, code.length()) > CODE_POINTS_KEPT;
    }

    private static String cut(String code, String digest) {
        return code.substring(0, code.offsetByCodePoints(0, CODE_POINTS_KEPT)) + CUT + digest;
    }

    private static boolean isCut(String stored) {
        return ENDS_IN_DIGEST.matcher(stored).find();
    }

    /** What stands before the cut, less a literal or type arguments that it left open, whose words are no names. */
    private static String uncut(String stored) {
        if (!isCut(stored)) {
            return stored;
        }
        String kept = erased(stored.substring(0, stored.lastIndexOf(CUT)));
        return LEFT_OPEN
                .matcher(kept)
                .results()
                .filter(match -> !isLiteral(match))
                .findFirst()
                .map(open -> kept.substring(0, open.start()))
                .orElse(kept);
    }
}
