package dev.safepool.lint.maven;

import dev.safepool.lint.command.ExplainCommand;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.Terminal;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Shows how a rule's fault fails in production, or lists the rules. */
@Mojo(name = "explain", requiresProject = false, threadSafe = true)
public final class ExplainMojo extends AbstractMojo {
    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    /** The rule, such as UnboundedQueue. */
    @Parameter(property = "threadpool-lint.rule")
    @Nullable
    List<String> rule;

    @Override
    public void execute() throws MojoFailureException {
        try {
            ModuleSettings.refuseUnknown(session.getUserProperties(), "on the command line");
            // A pom's own <rule> sets levels for the other goals, and Maven would let it hide the question.
            String asked = session.getUserProperties().getProperty("threadpool-lint.rule", "");
            ExplainCommand.run(ModuleSettings.split(asked), LintMojo.console(session, this));
        } catch (CommandException failure) {
            throw new MojoFailureException(Terminal.plain(failure.getMessage()));
        }
    }
}
