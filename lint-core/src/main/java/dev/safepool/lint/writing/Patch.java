package dev.safepool.lint.writing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.options.CommandException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes as {@code git apply} takes them. Git compares bytes and ends a line at LF alone, so each byte is one
 * character here, whatever the file's encoding.
 */
public final class Patch {
    private static final int CONTEXT_LINES = 3;

    private Patch() {}

    public static byte[] of(FileChange change, Codebase codebase) {
        String name = change.isNew()
                ? realName(change.path().resolveSibling("."), codebase) + "/"
                        + change.path().getFileName()
                : realName(change.path(), codebase);
        // A tab tells patch(1) where a name with spaces ends.
        String end = name.contains(" ") ? "\t" : "";
        String from = spell("a/" + name);
        String to = spell("b/" + name);
        List<String> before = lines(change.before());
        List<String> diff = UnifiedDiffUtils.generateUnifiedDiff(
                change.isNew() ? "/dev/null" : from + end,
                to + end,
                before,
                DiffUtils.diff(before, lines(change.after())),
                CONTEXT_LINES);
        return ("diff --git " + from + " " + to + (change.isNew() ? "\nnew file mode 100644\n" : "\n")
                        + String.join("\n", diff) + "\n")
                .getBytes(ISO_8859_1);
    }

    /** Git does not patch through a link. */
    private static String realName(Path path, Codebase codebase) {
        try {
            Path base = codebase.base().toRealPath();
            Path real = path.toRealPath();
            return real.startsWith(base) ? Codebase.name(base, real) : codebase.name(path);
        } catch (IOException failure) {
            throw new CommandException("cannot find " + path, failure);
        }
    }

    /** In UTF-8, and quoted as in C if a character could be taken for syntax. */
    private static String spell(String name) {
        StringBuilder escaped = new StringBuilder();
        boolean quoted = false;
        for (byte b : name.getBytes(UTF_8)) {
            int c = Byte.toUnsignedInt(b);
            boolean special = c < ' ' || c == 0x7F || c == '"' || c == '\\';
            escaped.append(special ? "\\%03o".formatted(c) : Character.toString(c));
            quoted |= special;
        }
        return quoted ? "\"" + escaped + "\"" : escaped.toString();
    }

    private static List<String> lines(byte[] content) {
        List<String> lines = new ArrayList<>(List.of(new String(content, ISO_8859_1).split("\n", -1)));
        String unterminated = lines.remove(lines.size() - 1);
        if (!unterminated.isEmpty()) {
            lines.add(unterminated + "\n\\ No newline at end of file");
        }
        return lines;
    }
}
