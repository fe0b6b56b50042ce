package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Lombok;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.syntax.SizeLimits;
import dev.safepool.lint.syntax.SyntaxError;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Unit;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that is indexed at once, and outlined only if it is needed. */
public final class ProjectFile {
    /** Why a file can't be analysed. */
    public record Problem(Span span, String cause) {}

    private final SourceFile file;
    private int tokens;
    private String packageName = "";
    private List<String> types = List.of();
    private @Nullable Unit unit;
    private @Nullable Problem problem;

    public ProjectFile(SourceFile file) {
        this.file = file;
    }

    /** Returns the file's keys, and drops its text: a large project would not fit in memory. */
    public int[] index() {
        SourceText source = read();
        if (source == null) {
            return new int[0];
        }
        Code code = Code.of(source);
        try {
            FileIndex index = FileIndex.of(code);
            tokens = index.tokens();
            packageName = index.packageName();
            types = index.types();
            return index.keys().toArray();
        } catch (SyntaxError error) {
            fail(source, code, error);
            return new int[0];
        }
    }

    /** Null if the file can't be read. */
    public synchronized @Nullable Unit unit() {
        SourceText source = unit == null && problem == null ? read() : null;
        if (source != null) {
            Code code = Code.of(source);
            try {
                unit = Outliner.outline(source, code, new Lombok(), error -> fail(source, code, error));
                source.release();
            } catch (SyntaxError error) {
                fail(source, code, error);
            }
        }
        return unit;
    }

    /** Takes the file out of the analysis. */
    public synchronized void refuse(String cause) {
        problem = new Problem(new Span(new SourceText(file, ""), 0, 0), cause);
        unit = null;
    }

    /** A measure of its code that does not depend on comments, line ends or indentation. */
    public int tokens() {
        return tokens;
    }

    public SourceFile source() {
        return file;
    }

    public synchronized @Nullable Problem problem() {
        return problem;
    }

    String packageName() {
        return packageName;
    }

    List<String> types() {
        return types;
    }

    private @Nullable SourceText read() {
        String cause;
        try {
            if (file.draft() != null || Files.size(file.path()) <= SizeLimits.INDEXED_MEGABYTES * SizeLimits.MEGABYTE) {
                return SourceText.read(file);
            }
            cause = "the file is larger than the limit of " + SizeLimits.INDEXED_MEGABYTES + " MB";
        } catch (NoSuchFileException e) {
            cause = "the file does not exist, or is a broken link";
        } catch (AccessDeniedException e) {
            cause = "permission to read the file is denied";
        } catch (IOException e) {
            cause = "the file can't be read: " + e.getMessage();
        }
        refuse(cause);
        return null;
    }

    private synchronized void fail(SourceText source, Code code, SyntaxError error) {
        int at = code.writtenOffset(error.offset());
        if (problem == null || at < problem.span().start()) {
            int end = Math.min(at + 1, source.text().length());
            problem = new Problem(new Span(source, at, end), error.reason());
        }
    }
}
