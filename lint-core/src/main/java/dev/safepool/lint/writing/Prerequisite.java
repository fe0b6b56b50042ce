package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.Pom;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.Rewriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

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

    static Prerequisite inPom(Pom pom, String what, UnaryOperator<String> editor) {
        Charset encoding =
                Charset.forName(Objects.requireNonNullElse(pom.file().model().getModelEncoding(), "UTF-8"));
        return new Prerequisite(
                pom.file().path(), encoding, what, text -> Rewriter.difference(text, editor.apply(text)));
    }
}
