package dev.safepool.lint.source;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file to analyse.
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
    private static final List<String> CONFIGURATION = List.of(".yml", ".yaml", ".properties", ".xml");

    public SourceFile(Path path, String name, Charset encoding, BuildModule module, boolean reported) {
        this(path, name, encoding, module, reported, null);
    }

    public SourceFile withDraft(@Nullable String text) {
        return Objects.equals(text, draft) ? this : new SourceFile(path, name, encoding, module, reported, text);
    }

    /** False for a file of configuration. */
    public boolean isJava() {
        return !isConfiguration(name);
    }

    public static boolean isConfiguration(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 && CONFIGURATION.contains(name.substring(dot));
    }
}
