package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Grade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Applies suggestions to files, for tests. */
final class Fixer {
    private static final int MOST_PASSES = 6;

    private Fixer() {}

    /** With the target that the command line has for the grade. */
    static void fix(Path folder, Grade grade) throws IOException {
        fix(folder, grade, FixBounds.DEFAULT.with(grade == Grade.SAFE ? Target.JDK : Target.SAFE_POOL));
    }

    /** Applies all that are at least as safe as the grade, and checks that this converges and adds no finding. */
    static void fix(Path folder, Grade grade, FixBounds bounds) throws IOException {
        List<Finding> before = Lint.analyse(folder, bounds).findings();
        List<Finding> after = before;
        for (int pass = 0; pass < MOST_PASSES && !chosen(after, grade).isEmpty(); pass++) {
            for (Path file : Lint.list(folder)) {
                List<Finding> inFile = chosen(after, grade).stream()
                        .filter(finding -> finding.span().source().file().path().equals(file))
                        .toList();
                Files.writeString(file, Rewriter.apply(Files.readString(file), Rewriter.edits(inFile)));
            }
            after = Lint.analyse(folder, bounds).findings();
        }
        assertThat(Lint.places(chosen(after, grade))).as("left in %s", folder).isEmpty();
        assertThat(identities(after)).as("new in %s", folder).isSubsetOf(identities(before));
    }

    private static List<Finding> chosen(List<Finding> findings, Grade grade) {
        return findings.stream()
                .filter(finding -> finding.suggestion().grade().compareTo(grade) <= 0)
                .toList();
    }

    private static List<String> identities(List<Finding> findings) {
        return findings.stream()
                .map(finding -> finding.rule() + " " + finding.member())
                .toList();
    }
}
