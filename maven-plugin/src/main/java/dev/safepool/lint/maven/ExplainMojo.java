package dev.safepool.lint.maven;

import dev.safepool.lint.launch.Request;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows how a rule's fault fails in production, or lists the rules. */
@Mojo(name = "explain", requiresProject = false, threadSafe = true)
public final class ExplainMojo extends LintMojo {
    /** The rule, such as UnboundedQueue. */
    @Parameter(property = "threadpool-lint.rule")
    @Nullable
    List<String> rule;

    @Override
    void run() throws MojoExecutionException, MojoFailureException {
        boolean inProject = session.getRequest().isProjectPresent();
        send(new Request(), inProject ? new Reactor(session, execution).javaHome() : Optional.empty());
    }
}
