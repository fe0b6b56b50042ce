package dev.safepool.lint.maven;

import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/** Has Surefire and Failsafe run the tests under the agent, which records into target/threadpool-lint/observed of the top module. */
@Mojo(name = "prepare-agent", defaultPhase = LifecyclePhase.INITIALIZE, threadSafe = true)
public final class PrepareAgentMojo extends AbstractMojo {
    private static final String ARG_LINE = "argLine";

    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    private MavenProject project;

    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    /** Leaves this module's tests as they are. */
    @Parameter(property = "threadpool-lint.skip", defaultValue = "false")
    private boolean skip;

    @Override
    public void execute() {
        if (skip) {
            // Or an @{argLine} in the pom would reach the JVM as it stands.
            project.getProperties().putIfAbsent(ARG_LINE, "");
            return;
        }
        File jar = Objects.requireNonNull(execution
                        .getMojoDescriptor()
                        .getPluginDescriptor()
                        .getArtifactMap()
                        .get("dev.safepool:lint-agent"))
                .getFile();
        Path folder = Paths.get(session.getTopLevelProject().getBuild().getDirectory(), "threadpool-lint", "observed");
        String agent = "\"-javaagent:" + jar + "=output=" + folder + "\"";
        attach(agent, project.getProperties());
        // One on the command line overrules the module's.
        if (session.getUserProperties().containsKey(ARG_LINE)) {
            attach(agent, session.getUserProperties());
        }
        getLog().info("The tests record their pools in " + folder);
        project.getBuildPlugins().stream()
                .filter(PrepareAgentMojo::dropsArgLine)
                .forEach(plugin -> getLog().warn("The <argLine> of " + plugin.getArtifactId()
                        + " leaves the agent out. Add @{argLine} to it."));
    }

    private static void attach(String agent, Properties properties) {
        properties.merge(ARG_LINE, agent, (old, added) -> old.toString().contains(agent) ? old : old + " " + added);
    }

    private static boolean dropsArgLine(Plugin plugin) {
        return plugin.getArtifactId().matches("maven-(surefire|failsafe)-plugin")
                && Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
                        .flatMap(configured -> ModuleConfiguration.parametersOf(configured).stream())
                        .anyMatch(line -> line.getName().equals(ARG_LINE)
                                && !String.valueOf(line.getValue()).contains("{" + ARG_LINE + "}"));
    }
}
