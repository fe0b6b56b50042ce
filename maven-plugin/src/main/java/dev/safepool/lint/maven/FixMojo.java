package dev.safepool.lint.maven;

import dev.safepool.lint.command.Console;
import dev.safepool.lint.command.FixCommand;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Replaces risky pools with bounded ones, and adds safe-pool to the modules that then need it. */
@Mojo(name = "fix", requiresProject = false, threadSafe = true)
public final class FixMojo extends SuggestingMojo {
    private static final Pattern PACKAGING = Pattern.compile("package|.*integration-test|verify|install|deploy");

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
        Poms poms = new Poms(reactor.modules());
        failUnless(FixCommand.run(reactor.project(), reactor.options(), Optional.of(poms), console));
        if (poms.shadingIsStale() && reactor.goals().stream().anyMatch(PACKAGING.asMatchPredicate())) {
            throw new MojoFailureException(
                    "The fix is written, but this run would shade a jar without safe-pool. Run the build again.");
        }
    }
}
