package dev.safepool.lint.maven;

import dev.safepool.lint.command.CheckCommand;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Reports misused thread pools in the whole reactor, with one report and one verdict. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false, threadSafe = true)
public final class CheckMojo extends SuggestingMojo {
    private static final List<Format> ALWAYS_WRITTEN = List.of(Format.SARIF, Format.HTML, Format.MARKDOWN);

    /** A format beside the console, SARIF, HTML and Markdown: github, gitlab or checkstyle. */
    @Parameter(property = "threadpool-lint.format")
    @Nullable
    String format;

    /** Shows every finding in full on the console. */
    @Parameter(property = "threadpool-lint.verbose", defaultValue = "false")
    boolean verbose;

    public CheckMojo() {
        super(Command.CHECK);
    }

    /** A run that fails before it has a verdict must not leave an earlier one to be published. */
    @Override
    void prepare(MavenSession current) {
        for (Format each : current.getRequest().isProjectPresent() ? Format.values() : new Format[0]) {
            Path report = Reactor.reportFolder(current).resolve(fileName(each));
            try {
                Files.deleteIfExists(report);
            } catch (IOException failure) {
                throw new CommandException("cannot remove " + report, failure);
            }
        }
    }

    @Override
    void run(Reactor reactor, Console console) throws MojoFailureException {
        Options options = reactor.options();
        CheckCommand check = CheckCommand.run(reactor.project(), options, console);
        check.print(Format.CONSOLE);

        Path folder = reactor.reportFolder();
        ALWAYS_WRITTEN.forEach(each -> check.write(each, folder.resolve(fileName(each))));
        Format chosen = options.format()
                .or(() -> options.output().map(CheckCommand::formatOf))
                .orElse(Format.CONSOLE);
        if (options.output().isPresent()) {
            check.write(chosen, options.output().get());
            getLog().info("Wrote " + options.output().get());
        } else if (chosen == Format.GITHUB) {
            check.print(chosen);
        } else if (chosen == Format.GITLAB || chosen == Format.CHECKSTYLE) {
            check.write(chosen, folder.resolve(fileName(chosen)));
        }

        String page = "See " + folder.resolve(fileName(Format.HTML));
        if (check.report().failed()) {
            throw new MojoFailureException(check.report().summary() + ". " + page);
        }
        getLog().info(page);
    }

    private static String fileName(Format format) {
        return "report."
                + switch (format) {
                    case MARKDOWN -> "md";
                    case GITLAB -> "json";
                    case CHECKSTYLE -> "xml";
                    default -> format.label();
                };
    }
}
