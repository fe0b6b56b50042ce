package dev.safepool.lint.maven;

import dev.safepool.lint.launch.BuildDescription;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Settings;
import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Describes the build that Maven has loaded. */
final class Reactor {
    private final MavenSession session;
    private final MojoExecution execution;
    private final MavenProject root;
    private final MavenProject lead;

    Reactor(MavenSession session, MojoExecution execution) {
        this.session = session;
        this.execution = execution;
        this.root = session.getAllProjects().stream()
                .filter(MavenProject::isExecutionRoot)
                .findFirst()
                .orElse(session.getTopLevelProject());
        this.lead = lead(session, execution, root);
    }

    /** Decided here, since a build that skips the check needs no JDK for it. */
    boolean isSkipped() {
        return session.getProjects().stream()
                .allMatch(module -> Boolean.parseBoolean(configurationOf(module).value(Settings.SKIP)));
    }

    Optional<File> javaHome() {
        String home = configurationOf(lead).value(Settings.JAVA_HOME);
        return home.isEmpty()
                ? Optional.empty()
                : Optional.of(LoadedModule.folderOf(lead).resolve(home).toFile());
    }

    /** Without its modules. */
    BuildDescription outline() {
        BuildDescription build = new BuildDescription();
        build.root = LoadedModule.folderOf(root).toString();
        build.top = outermostFolder(root).toString();
        build.recursive = session.getRequest().isRecursive();
        build.reportFolder = reportFolder().toString();
        build.lead = session.getAllProjects().indexOf(lead);
        return build;
    }

    BuildDescription describe() {
        BuildDescription build = outline();
        for (MavenProject module : session.getAllProjects()) {
            ModuleDescription described = new LoadedModule(module, configurationOf(module)).describe();
            described.selected = session.getProjects().contains(module);
            build.modules.add(described);
        }
        return build;
    }

    /** The arguments that choose this run's modules. */
    List<String> selection() {
        if (!session.getRequest().isRecursive()) {
            return Collections.singletonList("-N");
        } else if (session.getProjects().size() == session.getAllProjects().size()) {
            return Collections.emptyList();
        }
        return Arrays.asList(
                "-pl",
                session.getProjects().stream()
                        .map(module -> ":" + module.getArtifactId())
                        .collect(Collectors.joining(",")));
    }

    /** In the root's output, unless {@code clean} has yet to come to it. */
    private Path reportFolder() {
        List<MavenProject> order = session.getProjects();
        MavenProject current = session.getCurrentProject();
        boolean cleanedLater =
                session.getGoals().stream().anyMatch(goal -> goal.equals("clean") || goal.endsWith(":clean"))
                        && order.indexOf(root) > order.indexOf(current);
        return Paths.get((cleanedLater ? current : root).getBuild().getDirectory(), "threadpool-lint");
    }

    private ModuleConfiguration configurationOf(MavenProject module) {
        return new ModuleConfiguration(session, execution, module, lead);
    }

    /** The module whose settings hold for the run. It does not depend on which thread came first. */
    private static MavenProject lead(MavenSession session, MojoExecution execution, MavenProject root) {
        boolean bound = execution.getSource() != MojoExecution.Source.CLI;
        return session.getProjects().stream()
                .filter(project -> ModuleConfiguration.declaration(project, execution)
                        .filter(plugin -> !bound || plugin.getExecutionsAsMap().containsKey(execution.getExecutionId()))
                        .isPresent())
                .min(Comparator.comparing(project -> !project.equals(root)))
                .orElse(root);
    }

    /** A run inside one module still belongs to the build around it, and shares its baseline. */
    private static Path outermostFolder(MavenProject project) {
        MavenProject parent = project.getParent();
        Path folder = LoadedModule.folderOf(project);
        if (parent == null || parent.getBasedir() == null) {
            return folder;
        }
        Path parentFolder = LoadedModule.folderOf(parent);
        boolean listed = parent.getModules().stream()
                .anyMatch(module -> parentFolder.resolve(module).normalize().equals(folder));
        return listed || folder.startsWith(parentFolder) ? outermostFolder(parent) : folder;
    }
}
