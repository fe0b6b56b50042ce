package dev.safepool.lint.source;

import java.nio.charset.Charset;
import java.nio.file.Path;

/**
 * A Java file to analyse.
 *
 * @param name the path that reports show, with forward slashes
 * @param module the module that holds the file, or {@link BuildModule#NONE}
 * @param reported false for a file that only helps to resolve names and values, as one outside {@code -pl} does
 */
public record SourceFile(Path path, String name, Charset encoding, BuildModule module, boolean reported) {}
