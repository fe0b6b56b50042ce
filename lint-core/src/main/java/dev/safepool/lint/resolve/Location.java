package dev.safepool.lint.resolve;

import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.Objects;

/**
 * Where the files of one package in one folder stand.
 *
 * @param sourceRoot the folder in which the package starts, or else their own folder if the two do not agree
 */
record Location(Path folder, Path sourceRoot) {
    static Location of(SourceFile file, String packageName) {
        Path folder = Objects.requireNonNullElse(file.path().getParent(), file.path());
        Path root = folder;
        String[] parts = packageName.isEmpty() ? new String[0] : packageName.split("\\.");
        for (int i = parts.length - 1; i >= 0; i--) {
            Path parent = root.getParent();
            if (parent == null || !parts[i].equals(String.valueOf(root.getFileName()))) {
                return new Location(folder, folder);
            }
            root = parent;
        }
        return new Location(folder, root);
    }
}
