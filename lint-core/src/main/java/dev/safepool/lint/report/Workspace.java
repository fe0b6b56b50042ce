package dev.safepool.lint.report;

import dev.safepool.lint.finding.Finding;
import java.util.List;
import java.util.Optional;

/** What a report can learn of the place where its check ran. Answers may take work, so a format asks only for what it shows. */
public interface Workspace {
    /** Something that the reader may want to run next. */
    enum NextStep {
        CHECK_AGAIN,
        SHOW_ALL,
        APPLY_SAFE_FIXES,
        PREVIEW_UNSAFE_FIXES,
        RECORD_BASELINE,
        PRUNE_BASELINE
    }

    /** What is checked out, and whether tracked files differ from it. */
    record Commit(String id, boolean changed) {}

    String project();

    Optional<Commit> commit();

    /** With this run's options, in the syntax of the tool that ran, for a report of these findings. */
    String command(NextStep step, List<Finding> shown);

    /** For a finding that has edits. */
    FixPreview preview(Finding finding);

    /** Applies the preview, and names no path of this machine. */
    String commandToApply(Finding finding, FixPreview preview);

    /** The lines that apply these fixes and the like in all that was checked, or print them. They name no such path either. */
    List<String> commandsToApplyAll(List<Finding> fixes, boolean asPatch);
}
