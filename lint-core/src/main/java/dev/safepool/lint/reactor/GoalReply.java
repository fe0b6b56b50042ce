package dev.safepool.lint.reactor;

/** What the plugin is told while a goal runs. All but the output is text in UTF-8. */
enum GoalReply {
    /** Bytes for the standard output. */
    OUTPUT,
    INFO,
    WARNING,
    /** The path of a pom that now declares safe-pool. */
    DEPENDENCY_ADDED,
    /** Why the build fails. */
    FAILURE
}
