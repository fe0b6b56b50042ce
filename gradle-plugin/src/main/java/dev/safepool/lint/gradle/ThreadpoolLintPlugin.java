package dev.safepool.lint.gradle;

import java.util.Arrays;
import java.util.Collections;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.testing.Test;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** The plugin {@code dev.safepool.threadpool-lint}. Wherever it is applied, it checks the whole build. */
public final class ThreadpoolLintPlugin implements Plugin<Project> {
    static final String CHECK = "threadpoolLint";
    static final String FIX = "threadpoolLintFix";
    static final String BASELINE = "threadpoolLintBaseline";

    @Override
    public void apply(Project applied) {
        Project root = applied.getRootProject();
        if (root.getExtensions().findByName(ThreadpoolLintExtension.NAME) != null) {
            return;
        }
        ThreadpoolLintExtension shared = ThreadpoolLintExtension.addTo(root);
        root.getSubprojects()
                .forEach(project -> ThreadpoolLintExtension.addTo(project).follow(shared));
        if (root.getState().getExecuted()) {
            addLifecycle(root);
        } else {
            root.afterEvaluate(ThreadpoolLintPlugin::addLifecycle);
        }

        LoadedBuild build = new LoadedBuild(root);
        TaskProvider<FixTask> fix = root.getTasks().register(FIX, FixTask.class, task -> {
            task.setDescription("Replaces risky thread pools with bounded ones.");
            task.serve("fix", build);
        });
        TaskProvider<BaselineTask> baseline = root.getTasks().register(BASELINE, BaselineTask.class, task -> {
            task.setDescription("Records today's findings, so that " + CHECK + " reports only new ones.");
            task.serve("baseline", build);
            task.mustRunAfter(fix);
        });
        TaskProvider<CheckTask> check = root.getTasks().register(CHECK, CheckTask.class, task -> {
            task.setDescription("Reports misused thread pools in all projects, with one verdict.");
            task.serve("check", build);
            task.getReportFolder().set(build.reportFolder());
            task.getSources().from(root.provider(build::sourceFiles));
            task.mustRunAfter(fix, baseline, root.provider(build::earlierTasks));
        });
        root.allprojects(project -> {
            project.getPlugins()
                    .withType(LifecycleBasePlugin.class)
                    .configureEach(base -> project.getTasks()
                            .named(LifecycleBasePlugin.CHECK_TASK_NAME, task -> task.dependsOn(check)));
            project.getTasks().withType(JavaCompile.class).configureEach(task -> task.mustRunAfter(fix));
            project.getTasks()
                    .withType(Test.class)
                    .configureEach(test -> new AgentArgument(
                                    build.attachesAgentTo(project), build.cache(), build.recordingFolder())
                            .addTo(test));
        });
    }

    /** So that the root has a check, and a clean for the reports. Some builds define such tasks themselves. */
    private static void addLifecycle(Project root) {
        if (Collections.disjoint(root.getTasks().getNames(), Arrays.asList("clean", "assemble", "check", "build"))) {
            root.getPluginManager().apply(LifecycleBasePlugin.class);
        }
    }
}
