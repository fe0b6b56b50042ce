package dev.safepool.lint.finding;

import dev.safepool.lint.source.Span;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to do about a finding.
 *
 * @param advice one line of plain text
 * @param code the replacement to show, in unindented lines joined by LF; empty if the advice says it all
 * @param reason why the grade is what it is: the proof, what to check, or the hazard
 * @param hazard where the hazard is seen, if the grade is manual because of one
 * @param edits the changes to the finding's file, without those to its imports; empty if the grade is manual
 * @param imports the qualified names of the types that the edits need imported
 */
public record Suggestion(
        String advice,
        String code,
        Grade grade,
        String reason,
        @Nullable Span hazard,
        List<Edit> edits,
        List<String> imports,
        @Nullable Sharing sharing) {
    /** The same change through a new class, for a run in which several classes would each get a helper. */
    public record Sharing(Path file, String text, List<Edit> edits, List<String> imports) {}

    public Suggestion(
            String advice,
            String code,
            Grade grade,
            String reason,
            @Nullable Span hazard,
            List<Edit> edits,
            List<String> imports) {
        this(advice, code, grade, reason, hazard, edits, imports, null);
    }

    public Suggestion offering(Sharing other) {
        return new Suggestion(
                advice, code, grade, reason, hazard, edits, imports, grade == Grade.MANUAL ? null : other);
    }

    /** With the edits of its {@link Sharing}, if it has one. */
    public Suggestion shared() {
        return sharing == null
                ? this
                : new Suggestion(advice, code, grade, reason, hazard, sharing.edits, sharing.imports, sharing);
    }

    public static Suggestion manual(String advice, String code) {
        return new Suggestion(
                advice,
                code,
                Grade.MANUAL,
                "the right change depends on what the code is for",
                null,
                List.of(),
                List.of());
    }
}
