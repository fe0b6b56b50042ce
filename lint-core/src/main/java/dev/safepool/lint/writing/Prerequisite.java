package dev.safepool.lint.writing;

import dev.safepool.lint.finding.Edit;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * Something that another file must hold before a fixed source compiles and runs.
 *
 * @param what in words for the summary
 * @param editor adds it to the file's text, and does nothing if it is there
 */
public record Prerequisite(Path file, Charset encoding, String what, Function<String, List<Edit>> editor) {
    public static final String GROUP = "dev.safepool";
    public static final String ARTIFACT = "safe-pool";
    public static final String COORDINATES = GROUP + ":" + ARTIFACT;
}
