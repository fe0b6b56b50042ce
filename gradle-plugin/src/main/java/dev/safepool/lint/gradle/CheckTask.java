package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.Request;
import java.io.File;
import java.io.IOException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Reports misused thread pools in the whole build, with one report and one verdict. */
@DisableCachingByDefault(because = "Reports name the commit and the checkout")
public abstract class CheckTask extends LintTask {
    public CheckTask() {
        getOutputs().upToDateWhen(task -> ((CheckTask) task).otherInputs().areAsRecorded());
    }

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.ABSOLUTE)
    protected abstract ConfigurableFileCollection getSources();

    @OutputDirectory
    public abstract DirectoryProperty getReportFolder();

    @Option(option = "verbose", description = "Shows every finding in full.")
    public void setVerbose(boolean verbose) {
        setSwitch("verbose", verbose);
    }

    @TaskAction
    public void check() throws IOException {
        Request request = request();
        request.build.reportFolder =
                LoadedProject.pathOf(getReportFolder().get().getAsFile());
        request.build.removeReports();
        OtherInputs inputs = otherInputs();
        send(request, inputs);
        inputs.record();
    }

    private OtherInputs otherInputs() {
        return new OtherInputs(new File(getTemporaryDir(), "other-inputs.txt").toPath());
    }
}
