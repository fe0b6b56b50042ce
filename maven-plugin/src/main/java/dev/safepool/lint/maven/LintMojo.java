package dev.safepool.lint.maven;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.Terminal;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that read sources share. */
abstract class LintMojo extends AbstractMojo {
    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @SuppressWarnings("NullAway.Init")
    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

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

    /** The least severity that fails the build: error, warning or never. */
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

    private final Command command;

    LintMojo(Command command) {
        this.command = command;
    }

    abstract void run(Reactor reactor, Console console) throws MojoFailureException;

    /** Runs before any setting is read, and so before any can fail the goal. */
    void prepare(MavenSession current) {}

    @Override
    public final void execute() throws MojoFailureException {
        if (!isFirstInReactor()) {
            return;
        }
        try {
            prepare(session);
            Reactor reactor = new Reactor(session, execution, command);
            if (reactor.isSkipped()) {
                getLog().info("Skipped.");
                return;
            }
            reactor.overruledSettings().forEach(warning -> getLog().warn(Terminal.plain(warning)));
            run(reactor, console(session, this));
        } catch (CommandException failure) {
            throw new MojoFailureException(Terminal.plain(failure.getMessage()));
        }
    }

    /** Results bypass the log, whose prefixes would spoil patches and annotations, and which {@code -q} silences. */
    static Console console(MavenSession session, AbstractMojo mojo) {
        boolean plain = !session.getRequest().isInteractiveMode()
                || "never".equals(session.getUserProperties().getProperty("style.color"));
        return new Console(System.out, mojo.getLog()::info, !plain && Console.isTerminal());
    }

    static void failUnless(boolean allSourcesWereRead) throws MojoFailureException {
        if (!allSourcesWereRead) {
            throw new MojoFailureException("Some sources could not be read (UnreadableSource); check names them.");
        }
    }

    /** A bound goal is called for every module, and in a parallel build from several threads. */
    private boolean isFirstInReactor() {
        String key = String.join(":", LintMojo.class.getName(), command.label(), execution.getExecutionId());
        return execution.getSource() == MojoExecution.Source.CLI
                || session.getRepositorySession().getData().set(key, null, true);
    }
}
