package dev.safepool.lint.maven;

import dev.safepool.lint.launch.AnalysisJvm;
import dev.safepool.lint.launch.ForkedLinter;
import dev.safepool.lint.launch.Jdk17;
import dev.safepool.lint.launch.Request;
import dev.safepool.lint.launch.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.toolchain.Toolchain;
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

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        try {
            run();
        } catch (InvalidConfiguration mistake) {
            throw new MojoFailureException(mistake.getMessage(), mistake);
        }
    }

    abstract void run() throws MojoExecutionException, MojoFailureException;

    /** Adds what every request says, and fails the goal if the linter says so. */
    final void send(Request request, Optional<File> configuredHome)
            throws MojoExecutionException, MojoFailureException {
        StandardOutput output = new StandardOutput(session);
        request.command = execution.getGoal();
        request.terminal = output.isTerminal();
        request.charset = output.charset().name();
        request.typed = Settings.among(session.getUserProperties());
        spell(request.spelling);
        Replies replies = new Replies(session, execution.getVersion(), output, getLog());
        Optional<String> failure;
        try {
            failure = new ForkedLinter(new AnalysisJvm(jdk(chosenHome(configuredHome)), classPath(), cache()))
                    .send(request, replies);
        } catch (IOException broken) {
            throw new MojoExecutionException("The analysis could not run: " + broken.getMessage(), broken);
        }
        if (failure.isPresent()) {
            throw new MojoFailureException(failure.get());
        } else if (replies.wouldShadeWithoutSafePool()) {
            throw new MojoFailureException(
                    "The fix is written, but this run would shade a jar without safe-pool. Run the build again.");
        }
    }

    private void spell(Request.Spelling spelling) {
        boolean prefixResolves = ModuleConfiguration.declaration(session.getTopLevelProject(), execution)
                .isPresent();
        String plugin = prefixResolves
                ? "threadpool-lint"
                : String.join(":", execution.getGroupId(), execution.getArtifactId(), execution.getVersion());
        Stream.of("check", "fix", "baseline")
                .forEach(goal -> spelling.commands.put(goal, Arrays.asList("mvn", plugin + ":" + goal)));
        spelling.property = "-D";
        spelling.moreMemory = "MAVEN_OPTS=-Xmx2g";
    }

    private Jdk17 jdk(Optional<File> home) throws IOException {
        if (home.isPresent()) {
            return Jdk17.at(home.get().toPath());
        }
        Optional<Jdk17> own = Jdk17.running();
        if (own.isPresent()) {
            return own.get();
        }
        for (Toolchain toolchain : toolchains.getToolchains(
                session, "jdk", Collections.singletonMap("version", "[" + Jdk17.RELEASE + ",)"))) {
            String java = toolchain.findTool("java");
            if (java != null) {
                return Jdk17.at(Paths.get(java).resolve("../..").normalize());
            }
        }
        throw new IOException(
                "Maven runs on Java " + Jdk17.runningRelease() + " and the analysis needs a JDK from " + Jdk17.RELEASE
                        + " on, so list one in ~/.m2/toolchains.xml or name it with -Dthreadpool-lint.javaHome=PATH.");
    }

    /** The analysis does without one that cannot be made. */
    private Path cache() {
        File cache =
                new File(session.getRepositorySession().getLocalRepository().getBasedir(), ".cache/threadpool-lint");
        boolean unused = cache.mkdirs();
        return cache.toPath();
    }

    /** As for every other setting, the command line overrules the pom. */
    private Optional<File> chosenHome(Optional<File> configured) {
        String typed = session.getUserProperties().getProperty(Settings.PREFIX + Settings.JAVA_HOME, "");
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
