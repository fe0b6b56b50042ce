package dev.safepool.lint.maven;

import dev.safepool.lint.launch.Request;
import java.util.List;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that reads sources. */
abstract class AnalysingMojo extends LintMojo {
    /** Leaves this module out. Its code still helps to resolve values in the others. */
    @Parameter(property = "threadpool-lint.skip", defaultValue = "false")
    boolean skip;

    /** Narrows the run to these files or folders. */
    @Parameter(property = "threadpool-lint.paths")
    @Nullable
    List<String> paths;

    /** Which rules run: recommended, alibaba or all. */
    @Parameter(property = "threadpool-lint.preset", defaultValue = "recommended")
    @Nullable
    String preset;

    /** Entries such as UnnamedThreads=off; a level is error, warning, note or off. A bare rule narrows a fix. */
    @Parameter(property = "threadpool-lint.rule", alias = "rules")
    @Nullable
    List<String> rule;

    /** What fails the build: error, warning, observed or never. */
    @Parameter(property = "threadpool-lint.failOn", defaultValue = "error")
    @Nullable
    String failOn;

    /** The encoding of this module's sources. By default the compiler's, or else UTF-8. */
    @Parameter(property = "threadpool-lint.encoding")
    @Nullable
    String encoding;

    /** Globs for this module's files and folders to leave out. */
    @Parameter(property = "threadpool-lint.exclude", alias = "excludes")
    @Nullable
    List<String> exclude;

    /** Also reads this module's test sources. */
    @Parameter(property = "threadpool-lint.includeTests", defaultValue = "false")
    boolean includeTests;

    /** The file of accepted findings. Except for fix, it is threadpool-lint-baseline.json by default. */
    @Parameter(property = "threadpool-lint.baseline")
    @Nullable
    String baseline;

    /** Runs before any setting is read, and so before any can fail the goal. */
    void prepare(Reactor reactor) throws MojoFailureException {}

    @Override
    final void run() throws MojoExecutionException, MojoFailureException {
        if (!isFirstInReactor()) {
            return;
        }
        if (!session.getRequest().isProjectPresent()) {
            throw new MojoFailureException("there is no pom.xml in " + session.getExecutionRootDirectory());
        }
        Reactor reactor = new Reactor(session, execution);
        prepare(reactor);
        if (reactor.isSkipped()) {
            getLog().info("Skipped.");
        } else {
            Request request = new Request();
            request.build = reactor.describe();
            request.spelling.selection = reactor.selection();
            send(request, reactor.javaHome());
        }
    }

    /** A bound goal is called for every module, and in a parallel build from several threads. */
    private boolean isFirstInReactor() {
        String key = String.join(":", LintMojo.class.getName(), execution.getGoal(), execution.getExecutionId());
        return execution.getSource() == MojoExecution.Source.CLI
                || session.getRepositorySession().getData().set(key, null, true);
    }
}
