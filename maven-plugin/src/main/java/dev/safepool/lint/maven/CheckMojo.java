package dev.safepool.lint.maven;

import java.io.IOException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Reports misused thread pools in the whole reactor, with one report and one verdict. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false, threadSafe = true)
public final class CheckMojo extends SuggestingMojo {
    /** A format beside the console, SARIF, HTML and Markdown: github, gitlab or checkstyle. */
    @Parameter(property = "threadpool-lint.format")
    @Nullable
    String format;

    /** Shows every finding in full on the console. */
    @Parameter(property = "threadpool-lint.verbose", defaultValue = "false")
    boolean verbose;

    /** Reports only what the changes since the merge base with this git branch, tag or commit brought. */
    @Parameter(property = "threadpool-lint.since")
    @Nullable
    String since;

    @Override
    void prepare(Reactor reactor) throws MojoFailureException {
        try {
            reactor.outline().removeReports();
        } catch (IOException failure) {
            throw new MojoFailureException("cannot remove the earlier reports: " + failure, failure);
        }
    }
}
