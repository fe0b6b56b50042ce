package dev.safepool.lint.maven;

import dev.safepool.lint.command.BaselineCommand;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.Command;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Records today's findings, so that check reports only new ones. */
@Mojo(name = "baseline", requiresProject = false, threadSafe = true)
public final class BaselineMojo extends LintMojo {
    /** Only drops stale entries, and adds none. */
    @Parameter(property = "threadpool-lint.prune", defaultValue = "false")
    boolean prune;

    public BaselineMojo() {
        super(Command.BASELINE);
    }

    @Override
    void run(Reactor reactor, Console console) throws MojoFailureException {
        failUnless(BaselineCommand.run(reactor.project(), reactor.options(), console));
    }
}
