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
            Files.write(file, content);
        } catch (IOException failure) {
            throw new CommandException("cannot write " + file, failure);
        }
    }
}
