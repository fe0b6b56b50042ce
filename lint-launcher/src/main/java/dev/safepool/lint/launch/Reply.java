package dev.safepool.lint.launch;

import java.util.Base64;
import java.util.regex.Pattern;

/** What a plugin is told while its request is carried out. All but the output is text in UTF-8. */
public enum Reply {
    /** Bytes for the standard output. */
    OUTPUT,
    INFO,
    WARNING,
    /** The path of a pom that now declares safe-pool. */
    DEPENDENCY_ADDED,
    /** A pom now tells the shade plugin to pack safe-pool. */
    PACKAGING_CHANGED,
    /** A path beside the described ones on which the verdict rests. Nothing need be there. */
    ALSO_READ,
    /** The verdict rests on git's history too. */
    HISTORY_READ,
    /** Why the build fails. */
    FAILURE,
    /** The last of all. */
    DONE;

    static final Pattern LINE = Pattern.compile("threadpool-lint:(\\w+):(\\S*)");

    /** Marked and encoded, since the JVM may write to the same stream. */
    public String line(byte[] content) {
        return "threadpool-lint:" + name() + ":" + Base64.getEncoder().encodeToString(content);
    }
}
