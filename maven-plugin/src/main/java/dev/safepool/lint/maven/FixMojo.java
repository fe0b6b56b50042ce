package dev.safepool.lint.maven;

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
}
