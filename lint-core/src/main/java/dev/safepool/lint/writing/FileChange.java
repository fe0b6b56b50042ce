package dev.safepool.lint.writing;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.CommandException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * New content for a file, in which every byte outside the edits is the old one. A refusal is a {@link CommandException}
 * that gives the cause, and leaves the file as it was.
 */
public final class FileChange {
    static final String CHANGED_SINCE_READ = "it changed after it was read; run fix again";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final byte[] NO_FILE = {};

    private final Path path;
    private final Charset encoding;
    private final byte[] before;
    private final byte[] after;

    private FileChange(Path path, Charset encoding, byte[] before, byte[] after) {
        this.path = path;
        this.encoding = encoding;
        this.before = before;
        this.after = after;
    }

    /** Reads the file and writes nothing. */
    static FileChange none(Path path, Charset encoding) {
        byte[] bytes = read(path);
        return new FileChange(path, encoding, bytes, bytes);
    }

    /** As {@link #none}, for a file that the change may have to create. */
    static FileChange ofAnyFile(Path path, Charset encoding) {
        return Files.exists(path) ? none(path, encoding) : new FileChange(path, encoding, NO_FILE, NO_FILE);
    }

    public boolean isNew() {
        return before == NO_FILE;
    }

    /** This change, followed by an editor's edits. The editor sees the text without the byte order mark. */
    FileChange then(Function<String, List<Edit>> editor) {
        Charset charset = withFixedByteOrder(encoding, after);
        String decoded = decode(after, charset);
        String mark = decoded.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        String text = decoded.substring(mark.length());
        List<Edit> edits = editor.apply(text);

        byte[] edited = splice(after, charset, mark.length(), edits);
        if (!decode(edited, charset).equals(mark + Rewriter.apply(text, edits))) {
            throw new CommandException("the fix cannot be written in " + encoding);
        }
        return new FileChange(path, encoding, before, edited);
    }

    public Path path() {
        return path;
    }

    byte[] before() {
        return before;
    }

    byte[] after() {
        return after;
    }

    boolean differsFrom(FileChange other) {
        return !Arrays.equals(after, other.after);
    }

    void requireWritable() {
        if (!Files.isWritable(isNew() ? path.resolveSibling(".") : path)) {
            throw new CommandException("it is read-only");
        }
    }

    /** Replaces the file, or what it links to, in one step, keeping its permissions and owner. */
    void write() {
        try {
            AtomicFile.write(path, after, () -> {
                if (isNew() ? Files.exists(path) : !Arrays.equals(Files.readAllBytes(path), before)) {
                    throw new CommandException(CHANGED_SINCE_READ);
                }
            });
        } catch (IOException failure) {
            throw new CommandException("it cannot be replaced", failure);
        }
    }

    /** Works on the bytes, since some encodings spell one character in two ways and would not encode it back. */
    private static byte[] splice(byte[] bytes, Charset charset, int markLength, List<Edit> edits) {
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer unread = ByteBuffer.wrap(bytes);
        int offset = -markLength;
        for (Edit edit : edits) {
            int kept = unread.position();
            decoder.decode(unread, CharBuffer.allocate(edit.start() - offset), false);
            result.write(bytes, kept, unread.position() - kept);
            result.writeBytes(edit.replacement().getBytes(charset));
            decoder.decode(unread, CharBuffer.allocate(edit.end() - edit.start()), false);
            offset = edit.end();
        }
        result.write(bytes, unread.position(), unread.remaining());
        return result.toByteArray();
    }

    /** Plain UTF-16 would start each replacement with a byte order mark of its own. */
    private static Charset withFixedByteOrder(Charset encoding, byte[] bytes) {
        if (!encoding.equals(UTF_16)) {
            return encoding;
        }
        return bytes.length > 1 && bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE ? UTF_16LE : UTF_16BE;
    }

    private static String decode(byte[] bytes, Charset charset) {
        ByteBuffer unread = ByteBuffer.wrap(bytes);
        try {
            return charset.newDecoder().decode(unread).toString();
        } catch (CharacterCodingException malformed) {
            long line = (new String(bytes, 0, unread.position(), charset) + " ")
                    .lines()
                    .count();
            throw new CommandException(
                    "line %s is not valid %s; declare the file's real encoding".formatted(line, charset));
        }
    }

    private static byte[] read(Path path) {
        try {
            return Files.readAllBytes(path);
        } catch (IOException failure) {
            throw new CommandException("it cannot be read", failure);
        }
    }
}
