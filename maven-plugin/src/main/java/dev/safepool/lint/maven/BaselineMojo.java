package dev.safepool.lint.maven;

import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Records today's findings, so that check reports only new ones. */
@Mojo(name = "baseline", requiresProject = false, threadSafe = true)
public final class BaselineMojo extends AnalysingMojo {
    /** Only drops stale entries, and adds none. */
    @Parameter(property = "threadpool-lint.prune", defaultValue = "false")
    boolean prune;
}
