package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.options.CommandException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a report or a patch where the user asked for it. */
public final class OutputFile {
    private OutputFile() {}

    public static void write(Path file, byte[] content) {
        if (SourceFinder.isJava(file)) {
            // "--output A.java B.java" is a forgotten file name.
            throw new CommandException("will not write a report over the source file " + file);
        }
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // A pipe or a device cannot be replaced, and neither can a file in a folder that is read-only.
            if (Files.exists(file) && !(Files.isRegularFile(file) && Files.isWritable(file) && isReplaceable(file))) {
                Files.write(file, content);
            } else {
                AtomicFile.write(file, content, () -> {});
            }
        } catch (IOException failure) {
            throw new CommandException("cannot write " + file, failure);
        }
    }

    /** A name such as {@code /dev/stdout} stands for a file that is open already. */
    private static boolean isReplaceable(Path file) throws IOException {
        return !file.startsWith("/dev")
                && !file.startsWith("/proc")
                && Files.isWritable(file.toRealPath().resolveSibling("."));
    }
}
