package dev.safepool.lint.maven;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** What all goals share: having the linter carry out a request. */
abstract class LintMojo extends AbstractMojo {
    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    MavenSession session;

    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    MojoExecution execution;

    /** A JDK from 17 on to run the analysis. By default Maven's own, or if that is older, one from toolchains.xml. */
    @Parameter(property = "threadpool-lint.javaHome")
    @Nullable
    File javaHome;

    @SuppressWarnings("NullAway.Init")
    @Inject
    private ToolchainManager toolchains;

    /** Adds what every request says, and fails the goal if the linter says so. */
    final void send(JsonObject request, Optional<File> configuredHome)
            throws MojoExecutionException, MojoFailureException {
        StandardOutput output = new StandardOutput(session);
        request.addProperty("goal", execution.getGoal());
        request.addProperty("terminal", output.isTerminal());
        request.addProperty("charset", output.charset().name());
        request.add("typed", BuildDescription.ours(session.getUserProperties()));
        request.add("system", BuildDescription.ours(session.getSystemProperties()));

        Optional<Jdk17> jdk = Jdk17.choose(chosenHome(configuredHome), toolchains, session);
        Replies replies = new Replies(session, execution.getVersion(), output, getLog());
        try {
            if (jdk.isPresent()) {
                Path repository = session.getRepositorySession()
                        .getLocalRepository()
                        .getBasedir()
                        .toPath();
                new ForkedLinter(jdk.get(), classPath(), repository.resolve(".cache/threadpool-lint"))
                        .run(request.toString(), execution.getGoal().equals("check"), replies);
            } else {
                EmbeddedLinter.run(classPath(), request.toString(), replies);
            }
        } catch (IOException failure) {
            throw new MojoExecutionException("The analysis could not run: " + failure.getMessage(), failure);
        }
        replies.failIfTold();
    }

    /** As for every other setting, the command line overrules the pom. */
    private Optional<File> chosenHome(Optional<File> configured) {
        String typed = session.getUserProperties().getProperty(BuildDescription.PREFIX + "javaHome", "");
        if (!typed.isEmpty()) {
            return Optional.of(Paths.get(session.getExecutionRootDirectory())
                    .resolve(typed)
                    .toFile());
        }
        return configured.isPresent() ? configured : Optional.ofNullable(javaHome);
    }

    private List<Path> classPath() {
        return execution.getMojoDescriptor().getPluginDescriptor().getArtifacts().stream()
                .map(artifact -> artifact.getFile().toPath().toAbsolutePath())
                .collect(Collectors.toList());
    }
}
