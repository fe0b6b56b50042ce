package dev.safepool.lint.report;

import dev.safepool.lint.finding.Edit;
import java.util.List;

/**
 * All that fixing one finding would change.
 *
 * @param edits those to the finding's file, with its imports put right
 * @param additions what other files, such as the pom, must gain
 * @param remarks sentences on what is left to the user
 * @param refused whether {@code fix} would leave the file alone, for a cause among the remarks
 */
public record FixPreview(
        List<Edit> edits, boolean usesSafePool, List<OtherFile> additions, List<String> remarks, boolean refused) {
    public record OtherFile(String name, String text, List<Edit> edits) {}
}
