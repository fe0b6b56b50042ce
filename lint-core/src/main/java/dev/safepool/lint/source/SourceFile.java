package dev.safepool.lint.source;

import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A Java file to analyse.
 *
 * @param name the path that reports show, with forward slashes
 * @param module the module that holds the file, or {@link BuildModule#NONE}
 * @param reported false for a file that only helps to resolve names and values, as one outside {@code -pl} does
 * @param draft the text that a fix would give the file, to be read in place of what is on disk
 */
public record SourceFile(
        Path path,
        String name,
        Charset encoding,
        BuildModule module,
        boolean reported,
        @Nullable String draft) {
    public SourceFile(Path path, String name, Charset encoding, BuildModule module, boolean reported) {
        this(path, name, encoding, module, reported, null);
    }

    public SourceFile withDraft(@Nullable String text) {
        return new SourceFile(path, name, encoding, module, reported, text);
    }
}
