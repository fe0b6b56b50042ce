package dev.safepool.lint.maven;

import java.util.List;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that shows or writes replacements. */
abstract class SuggestingMojo extends AnalysingMojo {
    /** What suggestions and fixes are written in: jdk or safe-pool. By default safe-pool, but jdk for a plain fix. */
    @Parameter(property = "threadpool-lint.target")
    @Nullable
    String target;

    /** The queue bound that suggestions and fixes write. */
    @Parameter(property = "threadpool-lint.queueCapacity", defaultValue = "10000")
    @Nullable
    String queueCapacity;

    /** The thread limit that suggestions and fixes write. */
    @Parameter(property = "threadpool-lint.maxThreads", defaultValue = "256")
    @Nullable
    String maxThreads;

    /** How long a full pool, once fixed, makes a submitter wait. */
    @Parameter(property = "threadpool-lint.maxWait", defaultValue = "60s")
    @Nullable
    String maxWait;

    /** The agent's recordings, as files or folders. They confirm findings, and size fixes. */
    @Parameter(property = "threadpool-lint.observed")
    @Nullable
    List<String> observed;

    /** The file for the report in the chosen format, or for the patch. */
    @Parameter(property = "threadpool-lint.output")
    @Nullable
    String output;
}
