package dev.safepool.lint.resolve;

import dev.safepool.lint.library.Lombok;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.MemberTypes;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.syntax.SizeLimits;
import dev.safepool.lint.syntax.SyntaxError;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Processor;
import dev.safepool.lint.tree.Unit;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A file that is indexed at once, and outlined only if it is needed. */
public final class ProjectFile {
    /** Why a file can't be analysed. */
    public record Problem(Span span, String cause) {}

    private final SourceFile file;
    private final Outlines outlines;
    private int tokens;
    private boolean namesLombok;
    private boolean hasEscapes;
    private String packageName = "";
    private List<String> types = List.of();
    /** The same for each of its trees, so that spans in them can be compared. */
    private @Nullable SourceText text;

    private @Nullable SoftReference<SourceText> indexed;
    private @Nullable WeakReference<Unit> outline;
    private @Nullable WeakReference<Map<String, List<MemberTypes.TypedDeclaration>>> carriers;
    private @Nullable Problem problem;

    ProjectFile(SourceFile file, Outlines outlines) {
        this.outlines = outlines;
        this.file = file;
    }

    /** Returns the file's keys. */
    int[] index() {
        SourceText source = read();
        if (source == null) {
            return new int[0];
        }
        Code code = Code.of(source);
        try {
            FileIndex index = FileIndex.of(code);
            if (!index.isJava()) {
                boolean pointer = source.text().startsWith("version https://git-lfs.");
                refuse(
                        pointer
                                ? "it is a Git LFS pointer, whose content git lfs pull fetches"
                                : "it is not Java source");
                return new int[0];
            }
            tokens = index.tokens();
            hasEscapes = code.hasEscapes();
            namesLombok = index.keys().contains(Mention.ANY.key(Lombok.PACKAGE.hashCode()));
            packageName = index.packageName();
            types = List.copyOf(index.types());
            indexed = outlines.keepSpare(source);
            return index.keys().toArray();
        } catch (SyntaxError error) {
            fail(source, code, error);
            return new int[0];
        }
    }

    /** Null if the file can't be read. */
    public synchronized @Nullable Unit unit() {
        Unit unit = outline == null ? null : outline.get();
        if (unit != null || (outline == null && problem != null)) {
            return unit;
        }
        SourceText source = text();
        if (source == null) {
            return null;
        }
        Code code = codeOf(source);
        try {
            unit = Outliner.outline(
                    source,
                    code,
                    namesLombok ? new Lombok() : Processor.NONE,
                    outlines.shapes,
                    error -> fail(source, code, error));
        } catch (SyntaxError error) {
            fail(source, code, error);
            return null;
        }
        if (text == null) {
            source.release();
            text = source;
        }
        outline = new WeakReference<>(unit);
        outlines.keep(unit, unit.end);
        return unit;
    }

    /** Takes the file out of the analysis. */
    public synchronized void refuse(String cause) {
        problem = new Problem(new Span(new SourceText(file, ""), 0, 0), cause);
        outline = null;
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

    /** Its members that are declared with a type of this simple name. */
    synchronized List<MemberTypes.TypedDeclaration> carriersOf(String type) {
        Map<String, List<MemberTypes.TypedDeclaration>> known = carriers == null ? null : carriers.get();
        if (known == null) {
            SourceText source = text();
            known = source == null ? Map.of() : MemberTypes.of(codeOf(source), packageName, namesLombok);
            carriers = new WeakReference<>(known);
            outlines.keep(known, tokens);
        }
        return known.getOrDefault(type, List.of());
    }

    private @Nullable SourceText text() {
        SourceText known = text != null || indexed == null ? text : indexed.get();
        return known != null ? known : read();
    }

    private Code codeOf(SourceText source) {
        return hasEscapes ? Code.of(source) : Code.verbatim(source);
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
