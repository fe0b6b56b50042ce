package dev.safepool.lint.discovery;

import dev.safepool.lint.options.ExcludeGlobs;
import dev.safepool.lint.source.Omission;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file or folder to read. Its paths are absolute.
 *
 * @param globOrigins the folders that excludes may be written from, beside this one and the project's base
 * @param reported false if its files only help to resolve names and values
 * @param omission present if its files are only counted, unless another root has them checked
 */
public record SourceRoot(
        Path path,
        FolderLayout layout,
        Charset encoding,
        ExcludeGlobs excludes,
        List<Path> globOrigins,
        boolean reported,
        Optional<Omission> omission) {
    public SourceRoot(Path path, FolderLayout layout, Charset encoding, ExcludeGlobs excludes, List<Path> globOrigins) {
        this(path, layout, encoding, excludes, globOrigins, true, Optional.empty());
    }

    public SourceRoot unreported() {
        return new SourceRoot(path, layout, encoding, excludes, globOrigins, false, omission);
    }

    public SourceRoot leftOut(Omission reason) {
        return new SourceRoot(path, layout, encoding, excludes, globOrigins, reported, Optional.of(reason));
    }
}
