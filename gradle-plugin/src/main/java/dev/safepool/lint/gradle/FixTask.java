package dev.safepool.lint.gradle;

import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Replaces risky pools with bounded ones, and says what each build script then needs. */
@UntrackedTask(because = "It changes the sources")
public abstract class FixTask extends LintTask {
    @Option(option = "unsafe", description = "Also applies the fixes that need review.")
    public void setUnsafe(boolean unsafe) {
        setSwitch("unsafe", unsafe);
    }

    @Option(option = "diff", description = "Prints a patch and changes no file.")
    public void setDiff(boolean diff) {
        setSwitch("diff", diff);
    }

    @TaskAction
    public void fix() {
        send(request(), (kind, text) -> {});
    }
}
