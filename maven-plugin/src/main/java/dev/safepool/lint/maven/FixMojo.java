package dev.safepool.lint.maven;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.command.FixCommand;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Replaces risky pools with bounded ones, and adds safe-pool to the modules that then need it. */
@Mojo(name = "fix", requiresProject = false, threadSafe = true)
public final class FixMojo extends SuggestingMojo {
    /** Also applies the fixes that need review. */
    @Parameter(property = "threadpool-lint.unsafe", defaultValue = "false")
    boolean unsafe;

    /** Prints a patch and changes no file. */
    @Parameter(property = "threadpool-lint.diff", defaultValue = "false")
    boolean diff;

    public FixMojo() {
        super(Command.FIX);
    }

    @Override
    void run(Reactor reactor, Console console) throws MojoFailureException {
        if (reactor.options().has(Option.DIFF)) {
            // Some launchers open their output with an escape code, which must not share a line with the patch.
            console.out().println();
        }
        failUnless(FixCommand.run(
                reactor.project(), reactor.options(), Optional.of(new Poms(reactor.modules())), console));
    }
}
