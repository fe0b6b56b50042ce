package dev.safepool.lint.tree;

import dev.safepool.lint.source.SourceText;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A file's text as the compiler sees it, with Unicode escapes translated, and the way back to the text as written. */
public final class Code {
    private final Supplier<String> chars;

    /** For each escape, in order: the offset just past it in {@link #chars}, and in the written text. */
    private final int[] translatedEnds;

    private final int[] writtenEnds;

    private Code(Supplier<String> chars, int[] translatedEnds, int[] writtenEnds) {
        this.chars = chars;
        this.translatedEnds = translatedEnds;
        this.writtenEnds = writtenEnds;
    }

    public static Code of(String written) {
        return of(() -> written);
    }

    /** Holds on to no text unless the source has escapes. */
    public static Code of(SourceText source) {
        return of(source::text);
    }

    /** For a text that is no Java, or is known to have no escapes. */
    public static Code verbatim(SourceText source) {
        return new Code(source::text, new int[0], new int[0]);
    }

    private static Code of(Supplier<String> source) {
        String written = source.get();
        int slash = written.indexOf('\\');
        while (slash >= 0 && !written.startsWith("u", slash + 1)) {
            slash = written.indexOf('\\', slash + 1);
        }
        if (slash < 0) {
            return new Code(source, new int[0], new int[0]);
        }
        StringBuilder chars = new StringBuilder(written.length());
        IntStream.Builder translatedEnds = IntStream.builder();
        IntStream.Builder writtenEnds = IntStream.builder();
        int copied = 0;
        for (; slash >= 0; slash = written.indexOf('\\', Math.max(slash + 2, copied))) {
            int end = endOfEscape(written, slash, copied);
            if (end > 0) {
                chars.append(written, copied, slash).append((char) HexFormat.fromHexDigits(written, end - 4, end));
                copied = end;
                translatedEnds.add(chars.length());
                writtenEnds.add(end);
            }
        }
        chars.append(written, copied, written.length());
        String translated = chars.toString();
        return new Code(
                () -> translated,
                translatedEnds.build().toArray(),
                writtenEnds.build().toArray());
    }

    /** Returns 0 unless an escape starts here: a backslash that is not itself escaped, u's, and four hex digits. */
    private static int endOfEscape(String written, int slash, int floor) {
        int digits = slash + 1;
        while (written.startsWith("u", digits)) {
            digits++;
        }
        if (digits == slash + 1 || digits + 4 > written.length()) {
            return 0;
        }
        int run = slash;
        while (run > floor && written.charAt(run - 1) == '\\') {
            run--;
        }
        boolean hex = written.substring(digits, digits + 4).chars().allMatch(HexFormat::isHexDigit);
        return hex && (slash - run) % 2 == 0 ? digits + 4 : 0;
    }

    public boolean hasEscapes() {
        return translatedEnds.length > 0;
    }

    public String chars() {
        return chars.get();
    }

    public int writtenOffset(int offset) {
        int found = Arrays.binarySearch(translatedEnds, offset);
        int escape = found >= 0 ? found : -found - 2;
        return escape < 0 ? offset : writtenEnds[escape] + offset - translatedEnds[escape];
    }
}
