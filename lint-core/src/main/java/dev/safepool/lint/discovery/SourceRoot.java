package dev.safepool.lint.discovery;

import dev.safepool.lint.options.ExcludeGlobs;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/**
 * A file or folder to read. Its paths are absolute.
 *
 * @param globOrigins the folders that excludes may be written from, beside this one and the project's base
 * @param reported false if its files only help to resolve names and values
 */
public record SourceRoot(
        Path path,
        FolderLayout layout,
        Charset encoding,
        ExcludeGlobs excludes,
        List<Path> globOrigins,
        boolean reported) {
    public SourceRoot unreported() {
        return new SourceRoot(path, layout, encoding, excludes, globOrigins, false);
    }
}
