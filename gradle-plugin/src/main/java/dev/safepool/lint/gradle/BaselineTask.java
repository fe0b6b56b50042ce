package dev.safepool.lint.gradle;

import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Records today's findings, so that the check reports only new ones. */
@UntrackedTask(because = "It changes a file that the user commits")
public abstract class BaselineTask extends LintTask {
    @Option(option = "prune", description = "Only drops stale entries, and adds none.")
    public void setPrune(boolean prune) {
        setSwitch("prune", prune);
    }

    @TaskAction
    public void record() {
        send(request(), (kind, text) -> {});
    }
}
